//go:build parity

package parity_test

import (
	"encoding/json"
	"strings"
	"testing"

	"ccgview/ccg/view"
)

// The hints of the two programs suggest different thresholds, and only the tuned one records its own.
func TestABuildAndItsTunedOneCompareAlikeInBothOrders(t *testing.T) {
	stock := linked(t, "json")
	tuned, _, _ := stock.tuned(t)
	compare := func(old, now string, more ...string) (c view.Comparison) {
		args := append([]string{"diff", "--json", stock.Indexed, "--old", old, "--new", now}, more...)
		if err := json.Unmarshal([]byte(ccgview(t, "", args...)), &c); err != nil {
			t.Fatal(err)
		}
		return c
	}
	forward, backward := compare(stock.Binary, tuned.Binary), compare(tuned.Binary, stock.Binary)
	if forward.Old.Totals != backward.New.Totals || forward.New.Totals != backward.Old.Totals {
		t.Errorf("one order gives %+v, and the other %+v", forward.Figures, backward.Figures)
	}
	if totals := backward.Old.Totals; totals.HintedColdBytes != tuned.Cold || totals.WronglyHintedBytes > 0 {
		t.Errorf("the tuned program has %d right hints and no wrong one, but is given %+v", tuned.Cold, totals)
	}
	if known := compare(tuned.Binary, stock.Binary, "--new", stock.Objects); known.Old.Totals.WronglyHintedBytes > 0 {
		t.Errorf("with the objects, the tuned program is given %+v", known.Old.Totals)
	}
	if forward.Old.Title == forward.New.Title || !strings.HasPrefix(forward.Old.Title, "app") {
		t.Errorf("the sides are called %q and %q", forward.Old.Title, forward.New.Title)
	}
}
