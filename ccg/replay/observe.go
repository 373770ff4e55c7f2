package replay

import (
	"ccgview/ccg"
	"ccgview/ccg/contexts"
	"ccgview/ccg/profile"
)

// Observe is [Run] for a plan that was read from a build, where the end of each measured
// context was seen too. A build can do what no plan says, such as treat two inlined copies of one clone differently.
func Observe(plan *ccg.Plan, measured *profile.Matched, ends []End) *Replay {
	r := &Replay{Program: measured.Program, Plan: plan, Contexts: measured.Contexts(), Measured: measured}
	r.index, r.observed = contexts.NewIndex(r.Program, 0), map[allocationCopy]ccg.Hint{}
	r.listFates()
	for i, end := range ends {
		r.Fates[i].End = end
		if i == 0 || end != ends[i-1] || r.Fates[i].Alloc != r.Fates[i-1].Alloc {
			r.observed[allocationCopy{r.Fates[i].Alloc, end.Copy}] = end.Hint
		}
	}
	r.addRepeats()
	r.sum()
	return r
}

type allocationCopy struct {
	allocation ccg.CallID
	number     int32
}

// IsObserved reports whether the ends were seen in a build.
func (r *Replay) IsObserved() bool { return r.observed != nil }
