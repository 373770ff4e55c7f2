package ccg

import "ccgview/ccg/internal/group"

// buildGraph makes a node for each allocation and each frame, and threads every context's id through the edges
// between its frames. In LLVM the graph's constructor does that, with addAllocNode and addStackNodesForMIB.
func buildGraph(p *pass) {
	program := p.Program
	p.numbering = newNumbering(program.Contexts, nil)
	p.addNode(Node{})
	p.edges.add(Edge{})
	p.history.note(step{})
	p.ties.pass, p.ties.kept = p, map[version]*idTable{}
	p.frameNode = make([]NodeID, len(program.StackIDs))
	p.callNode = make([]NodeID, len(program.Calls))

	for i := range program.Contexts {
		context := &program.Contexts[i]
		if p.callNode[context.Alloc] == 0 {
			p.addAllocation(context.Alloc, ContextID(i))
		}
		allocation := &p.Allocations[len(p.Allocations)-1]
		allocation.End++
		p.hasSizes = p.hasSizes || len(context.Sizes) > 0
		p.Node(allocation.Node).Believed |= context.Kind
		if len(context.Callers) == 0 {
			p.Node(allocation.Node).bare |= context.Kind
		}

		callee := allocation.Node
		for _, frame := range context.Callers {
			caller := p.frameNode[frame]
			if caller == 0 {
				caller = p.addFrame(frame)
			}
			edge := p.Edge(p.connect(caller, callee))
			edge.ids = edge.ids.push(ID(i))
			callee = caller
		}
	}
	for e := range p.Edges() {
		edge := p.Edge(e)
		edge.kindCounts = p.count(edge.ids)
		p.history.noteBuilt(edge, edge.ids)
		p.refreshEdge(edge)
		p.Node(edge.Caller).Believed |= edge.Believed
	}
	p.callsOf = group.Indexes(len(program.Functions), len(program.Calls), func(id CallID) int {
		if call := &program.Calls[id]; p.callNode[id] != 0 || (len(call.Stack) > 0 && call.Hint == None) {
			return int(call.Func)
		}
		return -1
	})
	p.findRepeatedFrames()
}

// addAllocation is LLVM's addAllocNode.
func (p *pass) addAllocation(call CallID, first ContextID) {
	n := p.addNode(Node{Role: AllocationRole})
	p.setCalls(n, call)
	p.callNode[call] = n
	p.Allocations = append(p.Allocations, Allocation{Call: call, Node: n, First: first, End: first})
}

func (p *pass) addFrame(frame Frame) NodeID {
	p.frameNode[frame] = p.addNode(Node{Role: FrameRole, Frame: frame, Func: NoFunc, Block: Unmatched})
	return p.frameNode[frame]
}

// findRepeatedFrames finds every frame that some context has twice, and rules it out if the options say so.
func (p *pass) findRepeatedFrames() {
	p.repeated = make([]bool, len(p.frameNode))
	lastSeenIn := make([]ContextID, len(p.frameNode))
	for i := range ContextID(len(p.Program.Contexts)) {
		for _, frame := range p.Program.Contexts[i].Callers {
			if lastSeenIn[frame] == i+1 {
				p.repeated[frame] = true
				if !p.Options.AllowRecursiveCallsites {
					p.Node(p.frameNode[frame]).Block = Recursive
				}
			}
			lastSeenIn[frame] = i + 1
		}
	}
}
