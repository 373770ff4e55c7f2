package planner

import (
	"maps"
	"slices"

	"ccgview/ccg"
)

// guide is a solved outline. It says what a stack should get where the measured ones leave that open.
// A copy of one of its functions is a layer: a copy of each function of a recursion, which call one another.
type guide struct {
	*outline
	solved *automaton
}

// newGuide makes a path of the outline cold if the goals have most of its contexts, and nearly all of its bytes.
func (p *problem) newGuide(goals []pathID) *guide {
	const coldForWrong = 9 // A wrong hint does more harm than a right one gains.
	o := p.outline
	coldAt := tallies{}
	for _, goal := range goals {
		coldAt.add(o.pathOf[goal], p.cold[goal])
	}
	cold := slices.DeleteFunc(slices.Sorted(maps.Keys(coldAt)), func(id pathID) bool {
		isMostlyCold := coldAt[id].Contexts > o.notColdAt[id].Contexts && coldAt[id].Bytes >= coldForWrong*o.notColdAt[id].Bytes
		return !isMostlyCold || o.facts[id].isInner && o.all[id].kinds != ccg.Cold
	})
	solved := o.newAutomaton(cold)
	solved.widen = o.widen
	return &guide{o, solved.run(Unlimited)}
}

// next is the layer that a call leads to. The originals are layer 0, and without a guide there is no other.
func (g *guide) next(layer int32, id ccg.CallID) int32 {
	if g == nil {
		return 0
	}
	call := &g.program.Calls[id]
	if call.Func == call.Callee {
		return layer
	}
	copies := g.solved.functions[call.Func].copies
	if len(copies) == 0 || len(g.linksOf.Of(int(id))) == 0 {
		return 0
	}
	return copies[layer].calls[g.position[id]].targetNumber()
}

// isCold reports whether a layer leads to a cold hint by a measured path.
func (g *guide) isCold(layer int32, measured pathID) bool {
	return g != nil && g.solved.owed(layer, g.pathOf[measured]) == ccg.Cold
}

// agrees reports whether a layer gives a path the kind that a constraint asks for.
func (g *guide) agrees(layer int32, c constraint) bool {
	return g.isCold(layer, c.path) == (c.kind == ccg.Cold)
}
