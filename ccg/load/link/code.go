package link

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/internal/group"
	"ccgview/ccg/load/code"
	"ccgview/ccg/load/summary"
)

// moduleCode is the code of a module, arranged to be found from its summary. It is empty if there is only a summary.
type moduleCode struct {
	*code.Module
	measured *code.Measured
	// functionOf is indexed by summary.SymbolID.
	functionOf []ccg.FuncID
	byName     map[string]summary.SymbolID
	calls      group.Table[instruction] // by ccg.FuncID
	// contexts has an entry for each allocation with !memprof, which is empty if only the summary has them.
	contexts map[ccg.CallID][]ccg.Context
}

// instruction is a call in a function's body.
type instruction struct {
	*ccg.Call
	// id is ccg.NoCall for a plain call.
	id ccg.CallID
}

func newModuleCode(m *summary.Module, measured *code.Measured) (*moduleCode, error) {
	c := &moduleCode{Module: m.Code, measured: measured, functionOf: slices.Repeat([]ccg.FuncID{ccg.NoFunc}, len(m.Symbols))}
	if m.Code == nil {
		c.Module = &code.Module{Program: &ccg.Program{}}
		return c, nil
	}
	plain, err := m.Code.PlainCalls(measured)
	if err != nil {
		return nil, err
	}
	program := m.Code.Program
	c.contexts = contextsByCall(program)
	for _, id := range m.Code.Summarized {
		c.contexts[id] = nil
	}
	c.byName = make(map[string]summary.SymbolID, len(m.Symbols))
	for id, symbol := range slices.Backward(m.Symbols) { // of a split LTO unit, the code is that of the first half
		c.byName[symbol.Name] = summary.SymbolID(id)
	}
	for id := range program.Functions {
		if symbol := c.named(program.Functions[id].Name); symbol != summary.NoSymbol {
			c.functionOf[symbol] = ccg.FuncID(id)
		}
	}
	c.calls = group.By(len(program.Functions), func(yield func(int, instruction) bool) {
		for id := range program.Calls {
			yield(int(program.Calls[id].Func), instruction{&program.Calls[id], ccg.CallID(id)})
		}
		for i := range plain {
			yield(int(plain[i].Func), instruction{&plain[i], ccg.NoCall})
		}
	})
	return c, nil
}

func (c *moduleCode) named(name string) summary.SymbolID {
	if id, ok := c.byName[name]; ok && name != "" {
		return id
	}
	return summary.NoSymbol
}

// callee is the symbol that a call names.
func (c *moduleCode) callee(call *ccg.Call) summary.SymbolID {
	switch {
	case call.Callee == ccg.NoFunc:
		return summary.NoSymbol
	case call.Alias > 0:
		return c.named(c.Program.Functions[call.Callee].Aliases[call.Alias-1])
	}
	return c.named(c.Program.Functions[call.Callee].Name)
}

func (c *moduleCode) linked(in instruction) call {
	return call{Call: ccg.Call{Flags: in.Flags, Hint: in.Hint, Stack: in.Stack, Source: in.Source}, symbol: c.callee(in.Call)}
}

// isWanted is false for a call that matters only as a link in a chain of tail calls.
func (c *moduleCode) isWanted(in instruction) bool {
	isDirectTailCall := in.Flags&ccg.Tail != 0 && in.Callee != ccg.NoFunc
	allocates := in.Flags&(ccg.New|ccg.PassesHint|ccg.Ambiguous) != 0 || in.Hint != ccg.None
	return !isDirectTailCall || allocates || len(in.Stack) > 0 || c.measured.MayRunThrough(c.Program, in.Call)
}

func contextsByCall(p *ccg.Program) map[ccg.CallID][]ccg.Context {
	byCall := map[ccg.CallID][]ccg.Context{}
	for start, end := 0, 0; start < len(p.Contexts); start = end {
		alloc := p.Contexts[start].Alloc
		for end < len(p.Contexts) && p.Contexts[end].Alloc == alloc {
			end++
		}
		byCall[alloc] = p.Contexts[start:end]
	}
	return byCall
}
