package ccgtest

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"ccgview/ccg"
)

// Shape says what a generated program has besides plain calls and full contexts.
type Shape struct {
	// Layers of Width functions each call into lower ones, and the lowest allocates.
	Layers, Width int
	// Contexts is the number of stacks drawn for each allocation.
	Contexts int

	Inlining, Twins, TailCalls, Indirect, Missing, Recursion, Trimming bool
}

// Generate makes a random program, the same for the same seed and shape.
func Generate(seed uint64, shape Shape) *ccg.Program {
	g := generator{builder: newBuilder(), shape: shape, random: rand.New(rand.NewPCG(seed, 0)), callers: map[string][]arc{}}
	for layer := range shape.Layers - 1 {
		for i := range shape.Width {
			name := functionName(layer, i)
			for range 1 + g.random.IntN(3) {
				g.link(functionName(min(shape.Layers-1, layer+1+g.random.IntN(2)), g.random.IntN(shape.Width)), name)
			}
			if layer > 0 && g.sometimes(shape.Recursion) {
				g.link(name, g.pick(append(g.callers[name], arc{caller: name})).caller)
			}
		}
	}
	for i := range shape.Width {
		for range 1 + g.random.IntN(2) {
			g.allocate(functionName(0, i))
		}
	}
	return g.program
}

type generator struct {
	*builder
	shape   Shape
	random  *rand.Rand
	callers map[string][]arc
}

// arc is a call that enters a function.
type arc struct {
	caller string
	stack  []ccg.Frame
}

func functionName(layer, i int) string { return fmt.Sprintf("f%d_%d", layer, i) }

func (g *generator) sometimes(enabled bool) bool { return enabled && g.random.IntN(8) == 0 }
func (g *generator) pick(arcs []arc) arc         { return arcs[g.random.IntN(len(arcs))] }
func (g *generator) newFrame() []ccg.Frame       { return g.stack(fmt.Sprint(len(g.frames))) }

func (g *generator) link(caller, callee string) {
	stack, target := g.newFrame(), callee
	if g.sometimes(g.shape.Inlining) {
		// Two calls of one wrapper were inlined, and share its frame.
		other := append(slices.Clone(stack), g.newFrame()...)
		stack = append(stack, g.newFrame()...)
		g.call(caller, callee, 0, other)
		g.callers[callee] = append(g.callers[callee], arc{caller, other})
	}
	g.callers[callee] = append(g.callers[callee], arc{caller, stack})
	switch {
	case g.sometimes(g.shape.Missing):
		return
	case g.sometimes(g.shape.Indirect):
		target = "*"
	case g.sometimes(g.shape.TailCalls):
		target = fmt.Sprint("thunk", len(g.functions))
		g.call(target, callee, ccg.Tail, nil)
	}
	g.call(caller, target, 0, stack)
	if g.sometimes(g.shape.Twins) {
		g.call(caller, target, 0, stack)
	}
}

func (g *generator) allocate(function string) {
	allocation := g.call(function, "new", 0, g.newFrame())
	var stacks [][]ccg.Frame
	for range g.shape.Contexts {
		var stack []ccg.Frame
		for at := function; len(g.callers[at]) > 0 && len(stack) < 4*g.shape.Layers; {
			entry := g.pick(g.callers[at])
			at, stack = entry.caller, append(stack, entry.stack...)
		}
		stacks = append(stacks, stack)
	}
	slices.SortFunc(stacks, slices.Compare)
	stacks = slices.CompactFunc(stacks, slices.Equal)
	kinds := make([]ccg.Kind, len(stacks))
	for i := range kinds {
		kinds[i] = []ccg.Kind{ccg.Cold, ccg.NotCold, ccg.NotCold}[g.random.IntN(3)]
	}
	for i, stack := range stacks {
		if g.shape.Trimming {
			stack = stack[:min(len(stack), telling(stacks, kinds, i))]
		}
		g.context(allocation, kinds[i], 1+g.random.Uint64N(1<<20), stack)
	}
}

// telling is the number of frames that set stack i apart from all of the other kind.
func telling(stacks [][]ccg.Frame, kinds []ccg.Kind, i int) int {
	shared := 0
	for j, other := range stacks {
		for kinds[j] != kinds[i] && shared < min(len(other), len(stacks[i])) && slices.Equal(other[:shared+1], stacks[i][:shared+1]) {
			shared++
		}
	}
	return shared + 1
}
