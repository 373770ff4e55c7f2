package diff

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"ccgview/ccg/internal/wording"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/view"
)

// Baseline is what a comparison needs of a saved summary.
type Baseline struct {
	view.Overview
	Allocations []view.Allocation `json:"allocations"`
}

// ReadBaseline reads what summary --json has printed.
func ReadBaseline(name string, r io.Reader) (*Baseline, error) {
	refuse := func(problem string) error {
		return &fault.Error{File: name, Problem: problem, Next: "Save a baseline with ccgview summary --json FILE... > OLD.json."}
	}
	text, err := io.ReadAll(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, refuse(fmt.Sprintf("the baseline cannot be read (%v)", err))
	}
	var b Baseline
	var needed struct {
		Totals struct{ HintedColdBytes *uint64 }
	}
	err = cmp.Or(json.Unmarshal(text, &b), json.Unmarshal(text, &needed))
	syntax, isSyntax := errors.AsType[*json.SyntaxError](err)
	mistyped, isMistyped := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case len(text) == 0:
		return nil, refuse("the baseline is empty")
	case isSyntax:
		return nil, refuse(fmt.Sprintf("the baseline is not JSON on line %d (%v)", 1+bytes.Count(text[:syntax.Offset], []byte("\n")), err))
	case b.Version > view.Version:
		return nil, refuse(fmt.Sprintf("the baseline has version %d, and this ccgview reads up to %d", b.Version, view.Version))
	case b.Options[view.LiveOption] == true:
		return nil, refuse("the baseline was saved with --live, and baselines are compared by allocated bytes")
	case isMistyped && mistyped.Field != "":
		field := strings.TrimPrefix(mistyped.Field, "Overview.")
		return nil, refuse(fmt.Sprintf("this JSON is not a summary: its %s is a %s", field, mistyped.Value))
	case err != nil || b.Version == 0 || needed.Totals.HintedColdBytes == nil:
		return nil, refuse("this JSON is not a summary")
	}
	// A summary without a claim was made from a profile or from code, never from both.
	if b.Claim.Evidence == "" && b.Prediction {
		b.Claim.Evidence = view.Forecast
	} else if b.Claim.Evidence == "" {
		b.Claim.Evidence = view.CodeAlone
	}
	return &b, nil
}

// Since compares a summary that has all its rows with the baseline.
func (b *Baseline) Since(now view.Summary) view.SinceBaseline {
	old, m := b.Overview, MeasureOf(b.Overview, now.Overview)
	old.Origin = now.Origin // Obstacles are not compared, so their origin does not matter.
	since := view.SinceBaseline{
		HasSizes: m.Sized, Totals: b.Totals, Ties: b.Ties,
		Headline: m.ChangeOfHinted(b.Totals, now.Totals) + view.ChangeOfLive(b.Live, now.Live),
		Caveats:  Caveats(old, now.Overview, "the baseline", "this run"), Losers: []view.AllocationChange{},
	}
	saved := b.Allocations
	where := func(a *view.Allocation) place {
		p := placeOf(a.Key, "", a.Site)
		p.callee, p.holder = a.Via, a.InlinedInto
		return p
	}
	add := func(sum, other *view.Allocation) { sum.Totals.AddAll(other.Totals) }
	var unpaired view.Tally
	for _, p := range pairPlaces(placesOf(saved, where), placesOf(now.Allocations, where)) {
		change := view.AllocationChange{Old: merged(saved, p.old, add), New: merged(now.Allocations, p.now, add)}
		before, after := change.Totals()
		if change.Lost = excess(hinted(before), hinted(after)); m.Weight(change.Lost) == 0 {
			continue
		}
		if change.New == nil {
			unpaired.Add(change.Lost)
		}
		change.Text, change.Worse = m.Difference(hinted(before), hinted(after)), true
		since.Losers = append(since.Losers, change)
	}
	slices.SortStableFunc(since.Losers, func(a, b view.AllocationChange) int { return cmp.Compare(m.Weight(b.Lost), m.Weight(a.Lost)) })
	if len(saved) < b.AllocationCount {
		caveat := fmt.Sprintf("The baseline lists %s of its %s, so only those can be named. Its totals count all.",
			wording.Number(len(saved)), wording.Count(b.AllocationCount, "allocation"))
		since.Caveats = append(since.Caveats, caveat)
	}
	if m.Weight(unpaired) > 0 {
		caveat := "Of what the baseline had hinted, " + m.Amount(unpaired) + " is at allocations that have no counterpart " +
			"in this run."
		since.Caveats = append(since.Caveats, caveat)
	}
	return since
}
