package analysis

import (
	"ccgview/ccg"
	"ccgview/ccg/explain"
)

// Pass is a run of LLVM's pass. A plan from elsewhere has none, so the methods
// that lists and rows call give nothing for a nil Pass.
type Pass struct {
	*ccg.Result
	graphs map[ccg.Stage]*ccg.Graph
}

func runPass(program *ccg.Program, options ccg.Options) (*Pass, error) {
	result, err := ccg.Run(program, options, ccg.Observer{})
	if err != nil {
		return nil, err
	}
	return &Pass{Result: result, graphs: map[ccg.Stage]*ccg.Graph{ccg.Assigned: result.Graph}}, nil
}

// GraphAt returns the graph at a stage, which it builds again if need be.
func (p *Pass) GraphAt(stage ccg.Stage) (*ccg.Graph, error) {
	if p.graphs[stage] == nil {
		g, err := ccg.GraphAt(p.Graph.Program, p.Graph.Options, stage)
		if err != nil {
			return nil, err
		}
		p.graphs[stage] = g
	}
	return p.graphs[stage], nil
}

// IDCount counts the context ids of the final graph.
func (p *Pass) IDCount() int {
	if p == nil {
		return 0
	}
	return p.Graph.IDCount()
}

// NodesOfCopy lists the nodes that one copy of an allocation has in the final graph.
func (p *Pass) NodesOfCopy(allocation *explain.Allocation, number int32) []ccg.NodeID {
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

// CloneCauses has one for each of the plan's clones.
func (p *Pass) CloneCauses() []ccg.Cause {
	if p == nil {
		return nil
	}
	return p.Causes
}
