package profile

import (
	"cmp"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/contexts"
)

// RunsDisagree reports whether context i is cold in the run that the compiler goes by, and not in another.
// A tuned profile no longer tells its runs apart, but has such a context as withheld.
func (r *Matched) RunsDisagree(i int) bool {
	m, kept := r.Model, &r.Model.contexts[i]
	if !kept.isRepeated || r.Kinds[i] != ccg.Cold {
		return false
	}
	// The repeats have the largest first, which decides for its run.
	decided := []int32{m.profile.Contexts[kept.context].Run}
	for _, repeat := range m.repeats[kept.context] {
		run := m.profile.Contexts[repeat.context].Run
		decides := !slices.Contains(decided, run)
		if (decides || kept.isWithheld) && r.Thresholds.classify(&repeat) == ccg.NotCold {
			return true
		}
		if decides {
			decided = append(decided, run)
		}
	}
	return false
}

// WithoutDisagreements withholds the contexts on which the runs disagree. Without any such context, it returns its receiver.
func (r *Matched) WithoutDisagreements() *Matched {
	var disputed []int
	for i := range r.Model.contexts {
		if r.RunsDisagree(i) && !r.Model.IsWithheld(i) {
			disputed = append(disputed, i)
		}
	}
	without, _ := r.Withholding(disputed)
	return without
}

// IsAnotherRun reports whether the code of a bound model was compiled with the profile of another run.
// The code then lists contexts that no stack here starts with. Inlining and loops account for a few.
func (m *Model) IsAnotherRun() bool {
	const oneIn = 10
	if !m.isCode || len(m.program.Contexts) == 0 {
		return false
	}
	isMet, isMeasured := make([]bool, len(m.program.Contexts)), make([]bool, len(m.program.Calls))
	for i, r := range m.records() {
		isMeasured[m.Allocation(i)] = true
		for _, id := range [...]ccg.ContextID{r.cold, r.notCold} {
			if id != ccg.NoContext {
				isMet[id] = true
			}
		}
	}
	var listed []ccg.ContextID
	for id := range ccg.ContextID(len(isMet)) {
		// An inlined allocation also has copies that never ran.
		if isMeasured[m.program.Contexts[id].Alloc] {
			listed = append(listed, id)
		}
	}
	return oneIn*countLacking(m.program.Contexts, listed, isMet) > len(listed)
}

// countLacking counts the listed contexts that are not the start of one that was met.
// Where a summary has collapsed a recursion, several start alike, and a stack has met only the longest.
func countLacking(all []ccg.Context, listed []ccg.ContextID, isMet []bool) (lacking int) {
	met := slices.DeleteFunc(slices.Clone(listed), func(id ccg.ContextID) bool { return !isMet[id] })
	compare := func(a, b ccg.ContextID) int {
		return cmp.Or(cmp.Compare(all[a].Alloc, all[b].Alloc), slices.Compare(all[a].Callers, all[b].Callers))
	}
	slices.SortFunc(met, compare)
	for _, id := range listed {
		if isMet[id] {
			continue
		}
		next, _ := slices.BinarySearchFunc(met, id, compare)
		own := &all[id]
		if next == len(met) || all[met[next]].Alloc != own.Alloc ||
			contexts.Shared(all[met[next]].Callers, own.Callers) < len(own.Callers) {
			lacking++
		}
	}
	return lacking
}

// IsAsCompiled reports whether the program has the contexts that the compiler gave it, and none that were matched anew.
func (r *Matched) IsAsCompiled() bool {
	own, compiled := r.Program.Contexts, r.Model.program.Contexts
	return len(own) > 0 && len(own) == len(compiled) && &own[0] == &compiled[0]
}

// ContradictsCode reports whether the thresholds give some contexts another kind than the code has for them.
func (r *Matched) ContradictsCode() bool { return r.contradictsCode }

// SharedWithNotCold has, for each cold context, the most callers that it shares with a not-cold one of its allocation, or -1.
func (r *Matched) SharedWithNotCold() []int {
	return r.sharedWithNotCold(func(i int) bool { return r.Kinds[i] != ccg.Cold })
}
