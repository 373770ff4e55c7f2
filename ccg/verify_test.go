package ccg

import (
	"strings"
	"testing"
)

// forked has the allocation as node 1, its caller as node 2, and their callers as nodes 3 (cold) and 4.
func forked() *Program {
	return &Program{
		Functions: []Function{{Name: "main"}, {Name: "f"}, {Name: "g"}},
		StackIDs:  []uint64{10, 11, 12},
		Calls: []Call{
			{Func: 0, Callee: 1, Stack: []Frame{1}}, {Func: 0, Callee: 1, Stack: []Frame{2}},
			{Func: 1, Callee: 2, Stack: []Frame{0}}, {Func: 2, Callee: NoFunc},
		},
		Contexts: []Context{{Alloc: 3, Kind: Cold, Callers: []Frame{0, 1}}, {Alloc: 3, Kind: NotCold, Callers: []Frame{0, 2}}},
	}
}

func TestVerifierFindsEachFault(t *testing.T) {
	cold := IDRange(0, 1)
	for want, damage := range map[string]func(*Graph){
		"two edges join":        func(g *Graph) { g.addIDs(g.Edge(g.addEdge(3, 2)), g.batchOf(cold)) },
		"empty after the sweep": func(g *Graph) { g.Stage = Cloned; g.addEdge(3, 1) },
		"its ids are cold":      func(g *Graph) { g.Edge(g.EdgeBetween(3, 2)).kindCounts = kindCounts{notCold: 1} },
		"enters it and is lost": func(g *Graph) { g.takeIDs(g.Edge(g.EdgeBetween(2, 1)), cold, &batch{}) },
		"reaches it 0 times": func(g *Graph) {
			g.takeIDs(g.Edge(g.EdgeBetween(2, 1)), cold, &batch{})
			g.removeEdge(g.EdgeBetween(3, 2))
		},
		"the call does not name":   func(g *Graph) { g.Node(2).Func = 0 },
		"disagrees with its edges": func(g *Graph) { g.Edge(g.EdgeBetween(3, 2)).Believed = NotCold },
	} {
		g, err := GraphAt(forked(), DefaultOptions(), Resolved)
		if err != nil || g.Verify() != nil {
			t.Fatal(err, g.Verify())
		}
		damage(g)
		if err := g.Verify(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestRunRefusesTablesThatDoNotFit(t *testing.T) {
	for want, damage := range map[string]func(*Program){
		"call 0 names a function": func(p *Program) { p.Calls[0].Callee = 9 },
		"call 1 names an alias":   func(p *Program) { p.Calls[1].Alias = 1 },
		"call 2 has a frame":      func(p *Program) { p.Calls[2].Stack[0] = 9 },
		"context 0 names a call":  func(p *Program) { p.Contexts[0].Alloc = 9 },
		"context 1 is neither":    func(p *Program) { p.Contexts[1].Kind = Mixed },
		"context 3 stands apart":  func(p *Program) { p.Contexts = append(p.Contexts, Context{Kind: Cold}, p.Contexts[0]) },
	} {
		program := forked()
		damage(program)
		if _, err := Run(program, DefaultOptions(), Observer{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
