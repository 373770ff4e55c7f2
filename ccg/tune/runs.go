package tune

import (
	"iter"
	"maps"
	"math"
	"slices"
	"sync"

	"ccgview/ccg/explain"
	"ccgview/ccg/replay"
)

// Runner plans for a draft, and replays it.
type Runner interface {
	// Run leaves the reasons to a function, as few trials need them.
	Run(*Draft) (*replay.Replay, func() *explain.Findings, error)
	// Alternatives are what may come in place of a replay, if LLVM breaks its ties or inlines in other ways.
	Alternatives(*replay.Replay) iter.Seq[*replay.Replay]
}

// run is a draft with its fates, which are too large to keep for long.
type run struct {
	draft *Draft
	// asked are the contexts that the search had withheld.
	asked map[int]bool
	// replay is nil once a run has failed.
	replay   *replay.Replay
	findings func() *explain.Findings
}

// keptRuns lets the search without permission for wrong hints take over the runs of the one with it.
const keptRuns = 2

// runOf returns nil once a run has failed.
func (t *Tuner) runOf(set Set, withheld map[int]bool) *run {
	if t.err != nil {
		return nil
	}
	isSame := func(r *run) bool {
		return t.beforeWithholding(r.draft.Set) == t.beforeWithholding(set) && maps.Equal(r.asked, withheld)
	}
	if at := slices.IndexFunc(t.recent, isSame); at >= 0 {
		return t.recent[at]
	}
	if len(t.recent) == keptRuns {
		t.recent = slices.Delete(t.recent, 0, 1)
	}
	d := t.draft(set, withheld)
	replayed, findings, err := t.runner.Run(d)
	if err != nil {
		t.err = err
		return nil
	}
	r := &run{draft: d, asked: withheld, replay: replayed, findings: sync.OnceValue(findings)}
	t.recent = append(t.recent, r)
	return r
}

// forgetRuns frees their memory when a search is over.
func (t *Tuner) forgetRuns() { t.recent, t.prepared = nil, nil }

// outcome is a trial with its fates.
type outcome struct {
	*trial
	run
	worstReplay *replay.Replay
}

// anyHarm is the limit for an outcome whose worst case is needed however bad it is.
const anyHarm = math.MaxInt64

// outcomeOf stops looking for a worse case once one has as much harm as a limit.
func (t *Tuner) outcomeOf(set Set, withheld map[int]bool, limit int64) outcome {
	r := t.runOf(set, withheld)
	if r == nil {
		return outcome{trial: &trial{}}
	}
	d, worst, isEstimate := r.draft, r.replay, r.draft.isEstimate()
	// The least difference in the real code can turn a tie, and with it which clones are folded.
	if isEstimate && set&Named(wrongHintsID) == 0 && harm(worst.Totals) < limit {
		for other := range t.runner.Alternatives(r.replay) {
			if harm(other.Totals) > harm(worst.Totals) {
				worst = other
			}
			if harm(worst.Totals) >= limit {
				break
			}
		}
	}
	tried := &trial{
		totals: r.replay.Totals, worst: worst.Totals, effective: d.Effective, idle: d.idle, withheld: withheld,
		isUnsure: d.isUnsure, isEstimate: isEstimate,
	}
	return outcome{tried, *r, worst}
}
