//go:build parity

package parity_test

import (
	"encoding/json"
	"strings"
	"testing"

	"ccgview/ccg/view"
)

// Neither program records its thresholds, and their hints suggest different ones.
func TestABuildAndItsTunedOneCompareAlikeInBothOrders(t *testing.T) {
	stock := linked(t, "json")
	tuned, _, _ := stock.tuned(t)
	compare := func(old, now string) (c view.Comparison) {
		if err := json.Unmarshal([]byte(ccgview(t, "", "diff", "--json", stock.Indexed, "--old", old, "--new", now)), &c); err != nil {
			t.Fatal(err)
		}
		return c
	}
	forward, backward := compare(stock.Binary, tuned.Binary), compare(tuned.Binary, stock.Binary)
	if forward.Old.Totals != backward.New.Totals || forward.New.Totals != backward.Old.Totals {
		t.Errorf("one order gives %+v, and the other %+v", forward.Figures, backward.Figures)
	}
	if totals := backward.Old.Totals; totals.WronglyHintedBytes != 0 {
		t.Errorf("the tuned program has no wrong hint, and is given %+v", totals)
	}
	if forward.Old.Title == forward.New.Title || !strings.HasPrefix(forward.Old.Title, "app") {
		t.Errorf("the sides are called %q and %q", forward.Old.Title, forward.New.Title)
	}
}
