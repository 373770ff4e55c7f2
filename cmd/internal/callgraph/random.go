package callgraph

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// Recipe describes a random module.
type Recipe struct {
	Seed uint64
	// Functions lie in Depth layers, each of which calls into lower ones. The lowest allocates.
	Functions, Depth int
	// Contexts is the number of stacks that are drawn. Repeats are dropped.
	Contexts int
	// Twins gives some calls a second one with the same frames, on which opt is apt to crash.
	Twins bool
}

// Random makes a module with inlined, indirect, recursive and tail calls, and with trimmed contexts.
func Random(recipe Recipe) *Module {
	g := generator{Module: &Module{}, random: rand.New(rand.NewPCG(recipe.Seed, 0)), callers: map[*Function][]arc{}}
	layers := make([][]*Function, recipe.Depth)
	for depth := range slices.Backward(layers) {
		for i := range max(1, recipe.Functions/recipe.Depth) {
			layers[depth] = append(layers[depth], g.define(fmt.Sprintf("f%d_%d", depth, i)))
		}
	}
	layered := slices.Clone(g.Functions)
	g.linkLayers(layers)
	g.allocateIn(layers[0], recipe)
	for _, f := range layered {
		g.inline(f)
	}
	for _, f := range g.Functions {
		for _, call := range f.Calls { // the twins are not ranged over
			if recipe.Twins && len(call.Stack) > 0 && len(call.Contexts) == 0 && g.chance(0.05) {
				f.add(&Call{Callee: call.Callee, Stack: call.Stack})
			}
		}
	}
	return g.Module
}

type generator struct {
	*Module
	random  *rand.Rand
	callers map[*Function][]arc
}

// arc is a call that enters a function.
type arc struct {
	caller *Function
	call   *Call
}

func (g *generator) chance(p float64) bool { return g.random.Float64() < p }
func (g *generator) newFrame() []uint64    { return []uint64{g.random.Uint64()} }

func pick[T any](g *generator, choices ...T) T { return choices[g.random.IntN(len(choices))] }

func (g *generator) linkLayers(layers [][]*Function) {
	top := len(layers) - 1
	for depth, layer := range layers[:top] {
		for _, f := range layer {
			for range pick(g, 1, 1, 1, 2, 2, 3) {
				g.link(pick(g, layers[min(top, depth+pick(g, 1, 1, 1, 2))]...), f)
			}
			if depth > 0 && g.chance(0.08) {
				g.link(f, pick(g, g.callers[f]...).caller)
			}
		}
	}
}

func (g *generator) link(caller, callee *Function) {
	call := caller.add(&Call{Callee: callee.Name, Stack: g.newFrame()})
	g.callers[callee] = append(g.callers[callee], arc{caller, call})
	switch {
	case g.chance(0.04):
		call.Callee = ""
	case g.chance(0.05): // the thunk's frame is missing from every context
		call.Callee = fmt.Sprint("thunk", len(g.Functions))
		g.define(call.Callee).add(&Call{Callee: callee.Name, Tail: true})
	}
}

func (g *generator) allocateIn(layer []*Function, recipe Recipe) {
	var allocations []arc
	for _, f := range layer {
		for range pick(g, 1, 1, 2) {
			allocations = append(allocations, arc{f, f.add(&Call{Callee: allocator, Stack: g.newFrame()})})
		}
	}
	for _, allocation := range allocations {
		stacks := make([][]uint64, max(2, recipe.Contexts/len(allocations)))
		for i := range stacks {
			stacks[i] = g.drawStack(allocation, 3*recipe.Depth)
		}
		slices.SortFunc(stacks, slices.Compare)
		var contexts []Context
		for _, stack := range slices.CompactFunc(stacks, slices.Equal) {
			// Coldness follows the outer frames, as in real programs, with some noise.
			cold := (stack[len(stack)-1]^stack[max(0, len(stack)-3)]^stack[0]&1)%3 == 0
			size := Size{g.random.Uint64(), 16 + g.random.Uint64N(1<<24)}
			contexts = append(contexts, Context{cold != g.chance(0.05), stack, []Size{size}})
		}
		allocation.call.Contexts = trimmed(contexts, 2)
	}
}

func (g *generator) drawStack(at arc, limit int) []uint64 {
	stack := slices.Clone(at.call.Stack)
	for len(g.callers[at.caller]) > 0 && len(stack) < limit {
		at = pick(g, g.callers[at.caller]...)
		stack = append(stack, at.call.Stack...)
	}
	return stack
}

// trimmed cuts each of the sorted contexts at the first frame, from length on, where all that share its prefix agree.
func trimmed(contexts []Context, length int) (result []Context) {
	prefix := func(c Context) []uint64 { return c.Stack[:min(length, len(c.Stack))] }
	for len(contexts) > 0 {
		cut, shared, agree := Context{Cold: contexts[0].Cold, Stack: prefix(contexts[0])}, 0, true
		for ; shared < len(contexts) && slices.Equal(prefix(contexts[shared]), cut.Stack); shared++ {
			agree = agree && contexts[shared].Cold == cut.Cold
			cut.Sizes = append(cut.Sizes, contexts[shared].Sizes...)
		}
		if agree {
			result = append(result, cut)
		} else {
			result = append(result, trimmed(contexts[:shared], length+1)...)
		}
		contexts = contexts[shared:]
	}
	return result
}

// inline puts f's calls in place of some calls of f, unless it allocates or calls itself.
func (g *generator) inline(f *Function) {
	if len(f.Calls) == 0 || slices.ContainsFunc(f.Calls, func(c *Call) bool { return len(c.Contexts) > 0 || c.Callee == f.Name }) {
		return
	}
	for _, entry := range g.callers[f] {
		if entry.call.Callee != f.Name || !g.chance(0.15) {
			continue
		}
		entry.caller.Calls = slices.DeleteFunc(entry.caller.Calls, func(c *Call) bool { return c == entry.call })
		for _, call := range f.Calls {
			entry.caller.add(&Call{Callee: call.Callee, Stack: slices.Concat(call.Stack, entry.call.Stack)})
		}
	}
}
