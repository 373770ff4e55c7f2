package explain

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/replay"
)

// partedTwins is for a measured context whose hint varies, although all of its callers are known. Its stack
// then fits several calls of one function, as after a loop was peeled, and the plan sends those different ways.
func (d *diagnosis) partedTwins(id replay.FateID) (verdict, bool) {
	if d.Contexts.IsTrimmed() || d.Fates[id].Hint != ccg.Varies || d.Fates[id].Repeat {
		return verdict{}, false
	}
	for _, hop := range slices.Backward(d.route(id)) {
		if hop.Call != ccg.NoCall && hop.Enters && d.hasPartedTwin(hop) {
			return d.at(SwappedTwin, hop.Call), true
		}
	}
	return verdict{}, false
}

func (d *diagnosis) hasPartedTwin(hop replay.Hop) bool {
	call := &d.Program.Calls[hop.Call]
	// In a stack that may be cut, the unknown callers decide the copy.
	if len(call.Frames()) == 0 || hop.Copy == replay.SeveralCopies {
		return false
	}
	target := d.Plan.Decision(hop.Call, hop.Copy).Target
	return slices.ContainsFunc(d.Sites().At(call.Frames()[0]), func(id ccg.CallID) bool {
		other := &d.Program.Calls[id]
		isTwin := other.Func == call.Func && other.Callee == call.Callee && slices.Equal(other.Stack, call.Stack)
		return isTwin && d.Plan.Decision(id, hop.Copy).Target != target
	})
}
