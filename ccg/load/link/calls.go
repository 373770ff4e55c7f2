package link

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/load/summary"
)

// call is a call of the linked program whose functions have no ids yet, and whose frames have its module's numbers.
type call struct {
	ccg.Call
	symbol   summary.SymbolID
	callee   *function
	contexts []ccg.Context
	// isBare says that only the summary has the call, and so its Stack.
	isBare bool
}

// joiner lists the calls of one function. Its summary says what the thin link
// sees, and in which order; its body, if there is one, says all the rest.
type joiner struct {
	*linker
	definition
	code *moduleCode
	// waiting has the summary's sites that no instruction has claimed yet.
	waiting struct{ allocations, callsites []summary.Site }
	// tailOf finds the call that stands for the edge to a callee.
	tailOf                                map[summary.SymbolID]int
	allocations, callsites, tails, others []call
}

// thinCalls lists a function's allocations, its callsites, a tail call for each
// such edge, and then the calls that the thin link has no record of.
func (l *linker) thinCalls(d definition, own *moduleCode, instructions []instruction) []call {
	j := joiner{linker: l, definition: d, code: own, tailOf: map[summary.SymbolID]int{}}
	j.waiting.allocations, j.waiting.callsites = d.Allocations, d.Callsites
	for _, edge := range d.Edges {
		if edge.Tail {
			j.tailOf[edge.Callee] = len(j.tails)
			j.tails = append(j.tails, call{Call: ccg.Call{Flags: ccg.Tail}, symbol: edge.Callee})
		}
	}
	for _, in := range instructions {
		j.addInstruction(in)
	}
	j.addBareSites()
	return slices.Concat(j.allocations, j.callsites, j.tails, j.others)
}

func (j *joiner) addInstruction(in instruction) {
	c := j.code.linked(in)
	c.Flags &^= ccg.Tail
	switch contexts, allocates := j.code.contexts[in.id]; {
	case allocates && len(j.waiting.allocations) > 0:
		j.addAllocation(c, j.waiting.allocations[0], contexts)
		j.waiting.allocations = j.waiting.allocations[1:]
	case in.Callee == ccg.NoFunc:
		j.addIndirect(c, in)
	case j.isNextCallsite(in) && j.waiting.callsites[0].Callee == c.symbol:
		j.callsites, j.waiting.callsites = append(j.callsites, c), j.waiting.callsites[1:]
	case in.Hint != ccg.None:
		j.allocations = append(j.allocations, c)
	default:
		c.Stack = nil // the pass must not see what the summary lacks
		if at, isEdge := j.tailOf[c.symbol]; isEdge && in.Flags&ccg.Tail != 0 {
			c.Flags |= ccg.Tail
			j.tails[at] = c
			delete(j.tailOf, c.symbol)
		} else if j.code.isWanted(in) {
			j.others = append(j.others, c)
		}
	}
}

func (j *joiner) isNextCallsite(in instruction) bool {
	return len(j.waiting.callsites) > 0 && len(in.Stack) > 0 &&
		slices.EqualFunc(j.waiting.callsites[0].Stack, in.Stack, func(summarized, own ccg.Frame) bool {
			return j.module.StackIDs[summarized] == j.code.Program.StackIDs[own]
		})
}

// addAllocation takes the contexts from the summary, and any sizes that its text lacks from the body.
func (j *joiner) addAllocation(c call, site summary.Site, own []ccg.Context) {
	c.Hint, c.contexts = ccg.None, make([]ccg.Context, len(site.Contexts))
	for i, context := range site.Contexts {
		c.contexts[i] = ccg.Context{Kind: context.Kind, Callers: context.Callers, Sizes: context.Sizes}
		if len(context.Sizes) == 0 && len(own) == len(site.Contexts) {
			c.contexts[i].Sizes = own[i].Sizes
		}
	}
	j.allocations = append(j.allocations, c)
}

// addIndirect adds a call for each target that the summary lists, and the one that remains.
func (j *joiner) addIndirect(c call, in instruction) {
	for _, guid := range j.code.Targets[in.id] {
		if !j.isNextCallsite(in) || j.module.Symbols[j.waiting.callsites[0].Callee].GUID != guid {
			break
		}
		j.addPromoted(c, j.waiting.callsites[0].Callee)
		j.waiting.callsites = j.waiting.callsites[1:]
	}
	j.callsites = append(j.callsites, c)
}

func (j *joiner) addPromoted(c call, target summary.SymbolID) {
	c.symbol, c.Flags = target, c.Flags|ccg.Promoted
	j.callsites = append(j.callsites, c)
}

// addBareSites adds the sites of which only the summary is known.
func (j *joiner) addBareSites() {
	for _, site := range j.waiting.allocations {
		if len(site.Contexts) > 0 {
			// The matcher annotates nothing but operator new.
			j.addAllocation(call{Call: ccg.Call{Flags: ccg.New}, symbol: summary.NoSymbol}, site, nil)
		}
	}
	if len(j.waiting.callsites) == 0 {
		return
	}
	promoted := map[summary.SymbolID]bool{}
	for _, edge := range j.Edges {
		promoted[edge.Callee] = j.isPromoted(j.definition, edge)
	}
	for _, site := range j.waiting.callsites {
		c := call{Call: ccg.Call{Stack: site.Stack}, symbol: site.Callee, isBare: true}
		switch {
		case len(site.Stack) == 0: // a tail call that an earlier link restored
		case promoted[site.Callee]:
			j.addPromoted(c, site.Callee)
		default:
			j.callsites = append(j.callsites, c)
		}
	}
}

// mergedCalls lists the calls of a function for full LTO, which sees them as they are.
func mergedCalls(own *moduleCode, instructions []instruction) (calls []call) {
	for _, in := range instructions {
		c := own.linked(in)
		c.contexts = slices.Clone(own.contexts[in.id])
		calls = append(calls, c)
	}
	return calls
}
