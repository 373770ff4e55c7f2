package backend

import "ccgview/ccg"

// RecordedBy gives the calls that have a record once LLVM's pass has run: those
// with MemProf metadata, and the tail calls that it has restored. A backend looks up no other call.
func RecordedBy(pass *ccg.Result) func(ccg.CallID) bool {
	g := pass.Graph
	recorded := make([]bool, len(g.Program.Calls))
	for id := range recorded {
		recorded[id] = len(g.Program.Calls[id].Stack) > 0
	}
	for _, allocation := range g.Allocations {
		recorded[allocation.Call] = true
	}
	for n := range g.Nodes() {
		if g.Node(n).Role == ccg.TailCallRole && len(g.Calls(n)) > 0 {
			recorded[g.Calls(n)[0]] = true
		}
	}
	return func(id ccg.CallID) bool { return recorded[id] }
}
