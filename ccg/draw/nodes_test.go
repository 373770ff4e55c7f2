package draw

import (
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/replay"
)

// The calls of this function have more copies together than there are node ids.
func TestEveryCopyOfACallHasANodeOfItsOwn(t *testing.T) {
	const count = 70_000
	program := &ccg.Program{Functions: []ccg.Function{{Name: "hub"}}, Calls: make([]ccg.Call, count)}
	var clones []ccg.FunctionCopy
	for number := range int32(count) {
		clones = append(clones, ccg.FunctionCopy{Copy: number + 1})
	}
	plan := ccg.NewPlanBuilder(program, clones).Plan
	nodes := NewNodes(explain.Explain(replay.Run(program, plan, nil, replay.Options{}), nil))

	for _, call := range []ccg.CallID{0, 1, count / 2, count - 1} {
		for _, number := range []int32{replay.SeveralCopies, 0, 1, count} {
			hop := replay.Hop{Step: replay.Step{Call: call}, Copy: number}
			original, id := nodes.Of(hop, false)
			if node := nodes.Node(id); !nodes.has(id) || node.Call != call || node.Copy != number || node.Original != original {
				t.Errorf("copy %d of call %d is node %d: %+v", number, call, id, node)
			}
			if _, again := nodes.Of(hop, false); again != id {
				t.Errorf("copy %d of call %d is node %d, and then %d", number, call, id, again)
			}
		}
	}
}
