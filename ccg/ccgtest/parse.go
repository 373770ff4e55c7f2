// Package ccgtest makes programs for tests: small ones from a few lines of
// text, and seeded random ones.
package ccgtest

import (
	"fmt"
	"strconv"
	"strings"

	"ccgview/ccg"
)

// Parse reads a module, one call or context to a line, and panics on anything else:
//
//	main calls f at a b    a call whose frame a is inlined into frame b
//	main calls * at c      an indirect call
//	thunk tail-calls f     a tail call without a frame
//	f allocates at n       an allocation; its contexts follow
//	  cold 300 via a b     a context of 300 bytes, with its callers from the inside out
//	  notcold 100 via c
//
// A call's line is its position in its function, from 1.
func Parse(text string) *ccg.Program {
	b := newBuilder()
	allocation := ccg.NoCall
	for line := range strings.Lines(text) {
		words := strings.Fields(line)
		switch {
		case len(words) == 0:
		case words[0] == "cold" || words[0] == "notcold":
			bytes, err := strconv.ParseUint(words[1], 10, 64)
			if err != nil {
				panic(err)
			}
			kind := map[string]ccg.Kind{"cold": ccg.Cold, "notcold": ccg.NotCold}[words[0]]
			b.context(allocation, kind, bytes, b.stack(words[min(3, len(words)):]...))
		case words[1] == "allocates":
			allocation = b.call(words[0], "new", 0, b.stack(words[3:]...))
		case words[1] == "calls":
			b.call(words[0], words[2], 0, b.stack(words[4:]...))
		case words[1] == "tail-calls":
			b.call(words[0], words[2], ccg.Tail, nil)
		default:
			panic(fmt.Sprintf("ccgtest: cannot read %q", line))
		}
	}
	return b.program
}

type builder struct {
	program   *ccg.Program
	functions map[string]ccg.FuncID
	frames    map[string]ccg.Frame
	lines     map[string]uint32
}

func newBuilder() *builder {
	return &builder{&ccg.Program{}, map[string]ccg.FuncID{"*": ccg.NoFunc}, map[string]ccg.Frame{}, map[string]uint32{}}
}

func (b *builder) function(name string) ccg.FuncID {
	if _, known := b.functions[name]; !known {
		b.functions[name] = ccg.FuncID(len(b.program.Functions))
		b.program.Functions = append(b.program.Functions, ccg.Function{Name: name, Copying: ccg.Copyable})
	}
	return b.functions[name]
}

func (b *builder) stack(names ...string) (stack []ccg.Frame) {
	for _, name := range names {
		if _, known := b.frames[name]; !known {
			b.frames[name] = ccg.Frame(len(b.program.StackIDs))
			b.program.StackIDs = append(b.program.StackIDs, uint64(len(b.program.StackIDs)+1))
		}
		stack = append(stack, b.frames[name])
	}
	return stack
}

func (b *builder) call(caller, callee string, flags ccg.CallFlags, stack []ccg.Frame) ccg.CallID {
	b.lines[caller]++
	source := []ccg.Location{{Function: caller, File: "test.cpp", Line: b.lines[caller], Column: 1}}
	call := ccg.Call{Func: b.function(caller), Callee: b.function(callee), Flags: flags, Stack: stack, Source: source}
	b.program.Calls = append(b.program.Calls, call)
	return ccg.CallID(len(b.program.Calls) - 1)
}

func (b *builder) context(allocation ccg.CallID, kind ccg.Kind, bytes uint64, callers []ccg.Frame) {
	sizes := []ccg.Size{{Hash: uint64(len(b.program.Contexts) + 1), Bytes: bytes}}
	b.program.Contexts = append(b.program.Contexts, ccg.Context{Alloc: allocation, Kind: kind, Callers: callers, Sizes: sizes})
}
