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
	// The tuned program has no wrong hint. Only the estimate can give it one, and must then say so.
	const doubt = "may be right"
	if backward.Old.Totals.WronglyHintedBytes > 0 && !strings.Contains(strings.Join(backward.Caveats, " "), doubt) {
		t.Errorf("wrong hints are shown with the caveats %q", backward.Caveats)
	}
	if known := compare(tuned.Binary, stock.Binary, "--new", stock.Objects); known.Old.Totals.WronglyHintedBytes > 0 {
		t.Errorf("with the objects, the tuned program is given %+v", known.Old.Totals)
	}
	if forward.Old.Title == forward.New.Title || !strings.HasPrefix(forward.Old.Title, "app") {
		t.Errorf("the sides are called %q and %q", forward.Old.Title, forward.New.Title)
	}
}
