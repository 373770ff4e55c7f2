package explain

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/replay"
)

// HintedThroughUnwound sums the hinted contexts that are cloned through a call
// that is likely to lose its metadata. Only the compiled code can say for sure.
func (f *Findings) HintedThroughUnwound() (sum replay.Tally) {
	isUnwound := func(call ccg.CallID) bool { return f.Program.Calls[call].Flags&ccg.Unwound != 0 }
	if f.Graph == nil || !slices.ContainsFunc(f.Program.Calls, func(call ccg.Call) bool { return call.Flags&ccg.Unwound != 0 }) {
		return sum
	}
	doubtful := make([]bool, len(f.Program.Contexts))
	for n := range f.Graph.Nodes() {
		if slices.ContainsFunc(f.Graph.Calls(n), isUnwound) {
			for id := range f.Graph.IDs(n).All() {
				doubtful[f.Graph.Context(id)] = true
			}
		}
	}
	for i := range f.Fates {
		if fate := &f.Fates[i]; fate.Trimmed != ccg.NoContext && doubtful[fate.Trimmed] && fate.Outcome() == replay.Hinted {
			sum.Add(fate.Tally)
		}
	}
	return sum
}
