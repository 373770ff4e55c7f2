package link

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/internal/group"
	"ccgview/ccg/load/code"
	"ccgview/ccg/load/summary"
)

// bodies is the code of a module, arranged to be found from its summary.
type bodies struct {
	*code.Module
	// symbolOf is indexed by ccg.FuncID, and functionOf by summary.SymbolID.
	symbolOf   []summary.SymbolID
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

func newBodies(m *summary.Module, measured *code.Measured) (*bodies, error) {
	program := m.Code.Program
	plain, err := m.Code.PlainCalls(measured)
	if err != nil {
		return nil, err
	}
	b := &bodies{
		Module:     m.Code,
		symbolOf:   make([]summary.SymbolID, len(program.Functions)),
		functionOf: slices.Repeat([]ccg.FuncID{ccg.NoFunc}, len(m.Symbols)),
		byName:     make(map[string]summary.SymbolID, len(m.Symbols)),
		contexts:   contextsByCall(program),
	}
	for _, id := range m.Code.Summarized {
		b.contexts[id] = nil
	}
	for id, symbol := range slices.Backward(m.Symbols) { // of a split LTO unit, the code is that of the first half
		if symbol.Name != "" {
			b.byName[symbol.Name] = summary.SymbolID(id)
		}
	}
	for id := range program.Functions {
		if b.symbolOf[id] = b.named(program.Functions[id].Name); b.symbolOf[id] != summary.NoSymbol {
			b.functionOf[b.symbolOf[id]] = ccg.FuncID(id)
		}
	}
	b.calls = group.By(len(program.Functions), func(yield func(int, instruction) bool) {
		for id := range program.Calls {
			yield(int(program.Calls[id].Func), instruction{&program.Calls[id], ccg.CallID(id)})
		}
		for i := range plain {
			yield(int(plain[i].Func), instruction{&plain[i], ccg.NoCall})
		}
	})
	return b, nil
}

func (b *bodies) named(name string) summary.SymbolID {
	if id, ok := b.byName[name]; ok {
		return id
	}
	return summary.NoSymbol
}

// function is the function that a symbol names, or ccg.NoFunc, also if there is no code.
func (b *bodies) function(id summary.SymbolID) ccg.FuncID {
	if b == nil {
		return ccg.NoFunc
	}
	return b.functionOf[id]
}

func (b *bodies) instructionsOf(d definition) []instruction {
	if f := b.function(d.Symbol); f != ccg.NoFunc {
		return b.calls.Of(int(f))
	}
	return nil
}

// callee is the symbol that a call names.
func (b *bodies) callee(call *ccg.Call) summary.SymbolID {
	switch {
	case call.Callee == ccg.NoFunc:
		return summary.NoSymbol
	case call.Alias > 0:
		return b.named(b.Program.Functions[call.Callee].Aliases[call.Alias-1])
	}
	return b.symbolOf[call.Callee]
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
