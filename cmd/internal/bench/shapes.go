package main

import (
	"bytes"
	"fmt"
	"io"
	"strings"
)

// shape is a kind of graph on which a careless algorithm is quadratic.
type shape struct {
	name, title string
	// size is the middle one of the three that are measured.
	size  int
	build func(m *moduleWriter, size int)
}

var shapes = []shape{
	{"callers", "One wrapper with N callers", 100_000, manyCallers},
	{"allocations", "N allocations under one `main`", 50_000, manyAllocations},
	{"cycle", "One cycle of N functions", 20_000, hugeCycle},
}

func manyCallers(m *moduleWriter, size int) {
	const allocation, wrapper, firstCaller = 1, 2, 3
	var contexts []int
	for i := range size {
		contexts = append(contexts, m.context(i%2 == 0, allocation, wrapper, firstCaller+i))
		m.define(fmt.Sprint("caller", i), m.call("wrapper", firstCaller+i))
	}
	m.define("wrapper", m.call("allocate", wrapper))
	m.define("allocate", m.allocation(allocation, contexts...))
}

// manyAllocations sends every context through one of two calls in main.
func manyAllocations(m *moduleWriter, size int) {
	const first, second = 1, 2
	var calls []string
	for i := range size {
		name, allocation, call := fmt.Sprint("make", i), 3+2*i, 4+2*i
		m.define(name, m.allocation(allocation,
			m.context(i%2 == 0, allocation, call, first), m.context(i%2 == 1, allocation, call, second)))
		calls = append(calls, m.call(name, call))
	}
	m.define("makeAll", calls...)
	m.define("main", m.call("makeAll", first), m.call("makeAll", second))
}

// hugeCycle has a short context from each function of the cycle, and a cold
// and a not-cold one that go all the way round.
func hugeCycle(m *moduleWriter, size int) {
	const allocation = 1
	name := func(i int) string { return fmt.Sprint("step", i%size) }
	leave := func(i int) int { return 2 + 3*(i%size) }
	next := func(i int) int { return leave(i) + 1 }
	enter := func(i int) int { return leave(i) + 2 }

	var contexts []int
	addContext := func(entry, length int) {
		stack := []int{allocation, leave(entry + length)}
		for i := entry + length - 1; i >= entry; i-- {
			stack = append(stack, next(i))
		}
		contexts = append(contexts, m.context(entry%2 == 0, append(stack, enter(entry))...))
	}
	for i := range size {
		m.define(name(i), m.call("allocate", leave(i)), m.call(name(i+1), next(i)))
		m.define(fmt.Sprint("entry", i), m.call(name(i), enter(i)))
		addContext(i, 3)
	}
	addContext(0, size+2)
	addContext(1, size+1)
	m.define("allocate", m.allocation(allocation, contexts...))
}

// moduleWriter builds IR text with MemProf metadata.
type moduleWriter struct {
	code, metadata bytes.Buffer
	nodes          int
}

func (s shape) write(w io.Writer, size int) error {
	var m moduleWriter
	m.code.WriteString("declare ptr @_Znwm(i64)\n")
	s.build(&m, size)
	_, err := io.Copy(w, io.MultiReader(&m.code, &m.metadata))
	return err
}

func (m *moduleWriter) define(name string, calls ...string) {
	fmt.Fprintf(&m.code, "define void @%s() {\n%s  ret void\n}\n", name, strings.Join(calls, ""))
}

func (m *moduleWriter) call(callee string, stackID int) string {
	return fmt.Sprintf("  call void @%s(), !callsite !%d\n", callee, m.list("i64 ", stackID))
}

func (m *moduleWriter) allocation(stackID int, contexts ...int) string {
	return fmt.Sprintf("  call ptr @_Znwm(i64 8), !memprof !%d, !callsite !%d\n", m.list("!", contexts...), m.list("i64 ", stackID))
}

func (m *moduleWriter) context(cold bool, stack ...int) int {
	kind := "notcold"
	if cold {
		kind = "cold"
	}
	frames := m.list("i64 ", stack...)
	const size = 1000
	return m.node(fmt.Sprintf("!%d, !%q, !%d", frames, kind, m.list("i64 ", frames, size)))
}

// list is a node of numbers, each after the prefix.
func (m *moduleWriter) list(prefix string, numbers ...int) int {
	operands := make([]string, len(numbers))
	for i, number := range numbers {
		operands[i] = fmt.Sprint(prefix, number)
	}
	return m.node(strings.Join(operands, ", "))
}

func (m *moduleWriter) node(operands string) int {
	m.nodes++
	fmt.Fprintf(&m.metadata, "!%d = !{%s}\n", m.nodes, operands)
	return m.nodes
}
