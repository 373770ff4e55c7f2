package engine

import (
	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/view"
)

// pass is a run of LLVM's pass. A plan from elsewhere has none, so the methods
// that lists and rows call give nothing for a nil pass.
type pass struct {
	*ccg.Result
	graphs map[ccg.Stage]*ccg.Graph
	// ties is nil until [analysis.tieRange] has found it.
	ties *view.TieRange
}

func runPass(program *ccg.Program, options ccg.Options) (*pass, error) {
	result, err := ccg.Run(program, options, ccg.Observer{})
	if err != nil {
		return nil, err
	}
	return &pass{Result: result, graphs: map[ccg.Stage]*ccg.Graph{ccg.Assigned: result.Graph}}, nil
}

// graphAt returns the graph at a stage, which it builds again if need be.
func (p *pass) graphAt(stage ccg.Stage) (*ccg.Graph, error) {
	if p.graphs[stage] == nil {
		g, err := ccg.GraphAt(p.Graph.Program, p.Graph.Options, stage)
		if err != nil {
			return nil, err
		}
		p.graphs[stage] = g
	}
	return p.graphs[stage], nil
}

func (p *pass) idCount() int {
	if p == nil {
		return 0
	}
	return p.Graph.IDCount()
}

// nodesOfCopy lists the nodes that one copy of an allocation has in the final graph.
func (p *pass) nodesOfCopy(allocation *explain.Allocation, number int32) []ccg.NodeID {
	nodes := []ccg.NodeID{}
	if p == nil || allocation.Graph == nil {
		return nodes
	}
	for n := range p.Graph.Family(allocation.Graph.Node) {
		if p.Graph.Node(n).Copy == number && p.Graph.Kind(n) != ccg.None {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// causes has one for each of the plan's clones.
func (p *pass) causes() []ccg.Cause {
	if p == nil {
		return nil
	}
	return p.Causes
}
