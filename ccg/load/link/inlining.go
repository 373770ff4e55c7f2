package link

import (
	"ccgview/ccg/internal/cxxname"
	"ccgview/ccg/load/code"
	"ccgview/ccg/load/summary"
)

// This file estimates what a backend inlines. It works bottom-up as LLVM's inliner does, but knows only counts of instructions.

// These are LLVM's figures at -O2. A call is taken to have two arguments.
const (
	instructionCost, callCost     = 5, 35
	threshold, thresholdWithAHint = 225, 325
)

// grown is a function once it has inlined its own callees.
type grown struct {
	cost     int
	branches bool
	// isInlined says that its callers inline it in turn.
	isInlined bool
}

func (l *linker) isLikelyInlined(d definition) bool { return l.grow(d).isInlined }

func (l *linker) importsAndInlines(d definition) bool {
	mayImport := !d.module.Combined && !d.StaysHome && !d.Interposable && (d.Instructions <= l.ImportLimit || d.AlwaysInline)
	return mayImport && l.isLikelyInlined(d)
}

func (l *linker) grow(d definition) grown {
	if g, known := l.grown[d]; known || d.NoInline || d.Form != summary.Function {
		return g
	}
	l.grown[d] = grown{} // A recursion that comes back here stays a call.
	own := l.bodyOf(d)
	// The return is free, and so are most branches.
	g := grown{cost: instructionCost * (int(d.Instructions) - 1 - int(own.branches)), branches: own.branches > 0}
	calls := map[summary.SymbolID]int{}
	for _, callee := range own.callees {
		calls[callee]++
	}
	g.cost += calls[summary.NoSymbol] * callCost
	inlined := 0
	for _, edge := range d.Edges {
		count, inner := max(1, calls[edge.Callee]), l.inPlaceOf(d, edge)
		if inner.isInlined {
			inlined += count * inner.cost
		} else {
			g.cost += count * inner.cost
		}
		g.branches = g.branches || inner.branches
	}
	if cxxname.IsLibrary(d.symbol().Name, "") {
		g.cost /= 3 // Most of the library's wrappers and checks fold away once they are inlined.
	}
	g.cost += inlined
	limit := threshold
	if own.attributes&code.InlineHint != 0 {
		limit = thresholdWithAHint
	}
	if !g.branches {
		limit += limit / 2
	}
	// Inlining saves the call itself.
	g.isInlined = d.AlwaysInline || g.cost-callCost-instructionCost < limit
	l.grown[d] = g
	return g
}

// inPlaceOf is what a call adds to its function, beyond its one instruction.
func (l *linker) inPlaceOf(from definition, edge summary.Edge) grown {
	if l.isPromoted(from, edge) {
		const addedInstructions = 3 // to compare the pointer, branch and call
		return grown{cost: callCost + addedInstructions*instructionCost, branches: true}
	}
	callee, found := l.lookUp(from, edge.Callee)
	if !found || !l.isLikelyInlined(callee) {
		return grown{cost: callCost}
	}
	inner := l.grow(callee)
	inner.cost -= instructionCost
	return inner
}
