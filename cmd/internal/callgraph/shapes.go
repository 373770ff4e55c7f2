package callgraph

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// Shape is a kind of module on which a careless algorithm grows faster than its input.
type Shape struct {
	Name, Title string
	// Size is an N at which a run takes long enough to be measured.
	Size  int
	build func(b *shaper, n int)
}

// Shapes are all that there are.
var Shapes = []Shape{
	{"callers", "One wrapper with N callers", 100_000, manyCallers},
	{"allocations", "N allocations under one `main`", 50_000, manyAllocations},
	{"cycle", "One cycle of N functions", 20_000, hugeCycle},
	{"sparse-hub", "One function with N allocations, of which each of N callers reaches four", 10_000, sparseHub},
	{"dense-hub", "Thirty allocations under one function, all reached by each of N callers", 1_000, denseHub},
	{"obstacles", "N allocations, each behind an indirect call of its own", 10_000, obstacles},
	{"targets", "One indirect call with N targets", 10_000, targets},
}

// Module makes the shape at a size.
func (s Shape) Module(n int) *Module {
	b := &shaper{Module: &Module{}, random: rand.New(rand.NewPCG(1, 0))}
	s.build(b, n)
	return b.Module
}

type shaper struct {
	*Module
	random *rand.Rand
	ids    uint64
}

func (b *shaper) newID() uint64 {
	b.ids++
	return b.ids
}

func (b *shaper) call(caller, callee string) *Call {
	return b.define(caller).add(&Call{Callee: callee, Stack: []uint64{b.newID()}})
}

// context adds a context to the first of the calls, which it runs through from the inside out.
func (b *shaper) context(cold bool, calls ...*Call) {
	c := Context{Cold: cold, Sizes: []Size{{b.newID(), 100 + b.random.Uint64N(100_000)}}}
	for _, call := range calls {
		c.Stack = append(c.Stack, call.Stack...)
	}
	calls[0].Contexts = append(calls[0].Contexts, c)
}

func (b *shaper) toss() bool { return b.random.IntN(2) == 0 }

func manyCallers(b *shaper, n int) {
	allocation, wrapper := b.call("allocate", allocator), b.call("wrapper", "allocate")
	for i := range n {
		b.context(i%2 == 0, allocation, wrapper, b.call(fmt.Sprint("caller", i), "wrapper"))
	}
}

func manyAllocations(b *shaper, n int) {
	first, second := b.call("main", "makeAll"), b.call("main", "makeAll")
	for i := range n {
		name := fmt.Sprint("make", i)
		allocation, call := b.call(name, allocator), b.call("makeAll", name)
		b.context(i%2 == 0, allocation, call, first)
		b.context(i%2 == 1, allocation, call, second)
	}
}

// hugeCycle has a short context from each function of the cycle, and a cold
// and a not-cold one that go all the way round.
func hugeCycle(b *shaper, n int) {
	var leave, next, enter []*Call
	for i := range n {
		name := fmt.Sprint("step", i)
		leave = append(leave, b.call(name, "allocate"))
		next = append(next, b.call(name, fmt.Sprint("step", (i+1)%n)))
		enter = append(enter, b.call(fmt.Sprint("entry", i), name))
	}
	allocation := b.call("allocate", allocator)
	addContext := func(entry, length int) {
		calls := []*Call{allocation, leave[(entry+length)%n]}
		for i := entry + length - 1; i >= entry; i-- {
			calls = append(calls, next[i%n])
		}
		b.context(entry%2 == 0, append(calls, enter[entry%n])...)
	}
	for i := range n {
		addContext(i, 3)
	}
	addContext(0, n+2)
	addContext(1, n+1)
}

func sparseHub(b *shaper, n int) {
	for range n {
		b.call("hub", allocator)
	}
	allocations := b.define("hub").Calls
	for i := range n {
		caller := b.call(fmt.Sprint("c", i), "hub")
		for reached := []*Call{}; len(reached) < min(4, n); {
			if allocation := allocations[b.random.IntN(n)]; !slices.Contains(reached, allocation) {
				reached = append(reached, allocation)
				b.context(b.toss(), allocation, caller)
			}
		}
	}
}

func denseHub(b *shaper, n int) {
	var allocations, through [30]*Call
	for i := range allocations {
		name := fmt.Sprint("a", i)
		allocations[i], through[i] = b.call(name, allocator), b.call("hub", name)
	}
	for i := range n {
		caller := b.call(fmt.Sprint("c", i), "hub")
		for j, allocation := range allocations {
			b.context(b.toss(), allocation, through[j], caller)
		}
	}
}

func obstacles(b *shaper, n int) {
	for i := range n {
		dispatcher := fmt.Sprint("v", i)
		allocation, indirect := b.call(fmt.Sprint("a", i), allocator), b.call(dispatcher, "")
		for _, cold := range []bool{false, true} {
			b.context(cold, allocation, indirect, b.call(fmt.Sprint("c", i), dispatcher))
		}
	}
}

func targets(b *shaper, n int) {
	indirect, warm, cold := b.call("v", ""), b.call("main", "v"), b.call("main", "v")
	for i := range n {
		allocation := b.call(fmt.Sprint("a", i), allocator)
		b.context(false, allocation, indirect, warm)
		b.context(true, allocation, indirect, cold)
	}
}
