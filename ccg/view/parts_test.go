package view

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"
)

// The page reads a part by its Field, and the reports by Of.
func TestFieldNamesTheCountsOfItsPart(t *testing.T) {
	for _, set := range Parts {
		var totals Totals
		if err := json.Unmarshal(fmt.Appendf(nil, `{"%sContexts":2,"%[1]sBytes":30}`, set.Field), &totals); err != nil {
			t.Fatal(err)
		}
		for _, read := range Parts {
			var want Tally
			if read == set {
				want = Tally{Contexts: 2, Bytes: 30}
			}
			if got := read.Of(totals); got != want {
				t.Errorf("with %s set, %s is %+v", set.Field, read.Name, got)
			}
		}
	}
}

func TestRarePartsAreShownOnlyWhereTheyOccur(t *testing.T) {
	check := func(parts []Part, want ...string) {
		t.Helper()
		if !slices.EqualFunc(parts, want, func(p Part, name string) bool { return p.Name == name }) {
			t.Errorf("got %v, want %v", parts, want)
		}
	}
	check(PartsShown(Totals{}), "hinted", "missed", "wrong")
	check(PartsShown(Totals{}, Totals{UnknownColdContexts: 1}), "hinted", "missed", "unknown", "wrong")
	check(CostsShown([]Obstacle{{}, {MaybeWrong: Tally{Contexts: 1}}}), "missed", "maybe-wrong")
}
