package ir

import (
	"fmt"
	"math"

	"ccgview/ccg"
	"ccgview/ccg/load/fault"
)

// Nodes can be shared, so a short text could stand for a vast program. It may
// expand to this many frames, sizes and locations, plus one for each of its bytes.
const freeExpansion = 1 << 22

// builder turns the tables into a Module. After a failure its methods return
// zero values, and the loop over the calls ends.
type builder struct {
	*tables
	module  *Module
	program *ccg.Program
	// funcOf and aliasOf are indexed by symbolID.
	funcOf  []ccg.FuncID
	aliasOf []uint16

	frameOf   frameTable
	frames    slab[ccg.Frame]
	sizes     slab[ccg.Size]
	locations slab[ccg.Location]
	scopes    map[uint32]scope

	budget int64
	line   int // of the call or function being built
	err    *fault.Error
}

func build(t *tables, o Options) (*Module, error) {
	b := &builder{tables: t, program: &ccg.Program{}, scopes: map[uint32]scope{}, budget: freeExpansion + t.size}
	b.module = &Module{SourceFile: t.sourceFile, Program: b.program}
	calls, contexts := b.selectCalls()
	b.addFunctions()
	b.program.Calls = make([]ccg.Call, 0, calls)
	b.program.Contexts = make([]ccg.Context, 0, contexts)
	for _, calls := range t.calls {
		for i := 0; i < len(calls) && b.err == nil; i++ {
			b.addCall(&calls[i], o)
		}
	}
	b.program.StackIDs = b.frameOf.ids
	b.addNames()
	if b.err != nil {
		return nil, b.err
	}
	return b.module, nil
}

func (b *builder) fail(problem, next string) {
	if b.err == nil {
		b.err = fault.AtLine(b.line, problem, next)
	}
}

// spend accounts for n more items, and reports whether to go on.
func (b *builder) spend(n int) bool {
	if b.budget -= int64(n); b.budget < 0 {
		b.fail("the metadata repeats so often that it would not fit in memory", nextRewrite)
	}
	return b.err == nil
}

// follow finds the node that an operand stands for. One that is no node gives the empty node.
func (b *builder) follow(o operand) (n node, defined bool) {
	switch o.tag {
	case refTag:
		return b.nodes.find(uint32(o.value))
	case inlineTag:
		return node(o.data), true
	default:
		return "", true
	}
}

// node is follow for a node that is needed.
func (b *builder) node(o operand) node {
	n, defined := b.follow(o)
	if !defined && b.err == nil {
		b.err = undefinedNode(b.line, uint32(o.value))
	}
	return n
}

// attached is what a call carries.
type attached struct {
	debug, callsite, memprof, prof operand
	hint                           ccg.Kind
	text                           string
}

func (b *builder) attachedTo(c *call) (a attached) {
	for rest := c.attachments.operands(); rest != ""; {
		switch o := rest.next(); o.field {
		case debugField:
			a.debug = o
		case callsiteField:
			a.callsite = o
		case memprofField:
			a.memprof = o
		case profField:
			a.prof = o
		case groupField:
			a.hint = max(a.hint, b.hints[uint32(o.value)])
		case hintField:
			a.hint = ccg.Kind(o.value)
		case textField:
			a.text = o.data
		default:
		}
	}
	return a
}

func (a *attached) isMatched() bool {
	return a.callsite.field != noField || a.memprof.field != noField || a.hint != ccg.None
}

// selectCalls drops the calls whose attribute groups held no hint after all,
// and counts what is left.
func (b *builder) selectCalls() (calls, contexts int) {
	for i, all := range b.calls {
		kept := all[:0]
		for _, c := range all {
			a := b.attachedTo(&c)
			if !a.isMatched() && (c.flags != ccg.Tail || b.function(c.callee) == noSymbol) {
				continue
			}
			kept = append(kept, c)
			b.line = c.line
			b.module.matched = b.module.matched || a.isMatched()
			const weight = 8 // a context is that much larger than a frame
			for rest := b.node(a.memprof).operands(); rest != "" && b.spend(weight); rest.next() {
				contexts++
			}
		}
		b.calls[i] = kept
		calls += len(kept)
	}
	return calls, contexts
}

// function follows aliases to a function, if they lead to one.
func (b *builder) function(id symbolID) symbolID {
	const maxAliases = 100 // in a chain; this also ends a cycle
	for range maxAliases {
		if id == noSymbol {
			break
		}
		switch s := &b.symbols[id]; s.kind {
		case declaration, definition:
			return id
		case alias:
			id = s.aliasee
		default:
			return noSymbol
		}
	}
	return noSymbol
}

func (b *builder) addFunctions() {
	called := make([]bool, len(b.symbols))
	for _, calls := range b.calls {
		for _, c := range calls {
			if f := b.function(c.callee); f != noSymbol {
				called[f] = true
			}
		}
	}
	b.funcOf, b.aliasOf = make([]ccg.FuncID, len(b.symbols)), make([]uint16, len(b.symbols))
	for i := range b.funcOf {
		b.funcOf[i] = ccg.NoFunc
	}
	b.program.Functions = make([]ccg.Function, 0, len(b.order))
	b.module.Globals = make([]Global, 0, len(b.order))
	for _, id := range b.order {
		s := &b.symbols[id]
		if s.kind != definition && !called[id] {
			continue
		}
		b.line = s.line
		b.funcOf[id] = ccg.FuncID(len(b.program.Functions))
		at := b.subprogram(b.node(s.attachments.get(debugField)))
		b.program.Functions = append(b.program.Functions, ccg.Function{Name: s.name, File: at.file, Line: at.line})
		b.module.Globals = append(b.module.Globals, Global{Linkage: s.linkage, Defined: s.kind == definition})
	}
	for _, id := range b.order {
		if f := b.function(id); f != id && f != noSymbol && b.funcOf[f] != ccg.NoFunc {
			b.addAlias(id, b.funcOf[f])
		}
	}
}

func (b *builder) addAlias(id symbolID, to ccg.FuncID) {
	s, f, g := &b.symbols[id], &b.program.Functions[to], &b.module.Globals[to]
	if len(f.Aliases) == math.MaxUint16 {
		b.line = s.line
		b.fail(fmt.Sprintf("%s has more than the limit of %d aliases", shown(f.Name), math.MaxUint16), "Remove those that no call uses.")
		return
	}
	f.Aliases, g.AliasLinkages = append(f.Aliases, s.name), append(g.AliasLinkages, s.linkage)
	b.funcOf[id], b.aliasOf[id] = to, uint16(len(f.Aliases))
}

func (b *builder) addCall(c *call, o Options) {
	b.line = c.line
	a := b.attachedTo(c)
	id := ccg.CallID(len(b.program.Calls))
	made := ccg.Call{Func: b.funcOf[c.caller], Callee: ccg.NoFunc, Flags: c.flags}
	if c.callee != noSymbol {
		made.Callee, made.Alias = b.funcOf[c.callee], b.aliasOf[c.callee]
	}
	made.Source = b.source(a.debug, b.symbols[c.caller].name)
	if a.callsite.field != noField {
		made.Stack = b.stack(a.callsite, 0)
	} else if a.hint != ccg.None {
		made.Stack = b.stackFromSource(a.debug, made.Source)
	}
	switch {
	case a.memprof.field == noField:
		made.Hint = a.hint
	case a.callsite.field == noField:
		b.fail("this allocation has !memprof but no !callsite",
			"LLVM needs both: add the !callsite, or compile again with -fmemory-profile-use.")
	default:
		b.addContexts(id, a.memprof, len(made.Stack))
	}
	if c.callee == noSymbol && a.callsite.field != noField {
		b.addTargets(id, b.node(a.prof))
	}
	b.program.Calls = append(b.program.Calls, made)
	if o.CallText {
		b.module.CallText = append(b.module.CallText, a.text)
	}
}

// slab hands out small slices from large arrays.
type slab[T any] struct {
	items []T
	start int // of the slice being filled
}

func (s *slab[T]) add(item T) {
	if len(s.items) == cap(s.items) {
		const least, most = 64, 1 << 15
		open := s.items[s.start:]
		size := max(least, min(2*cap(s.items), most), 2*len(open))
		s.items, s.start = append(make([]T, 0, size), open...), 0
	}
	s.items = append(s.items, item)
}

// take returns what was added since the last take, or nil.
func (s *slab[T]) take() []T {
	start, end := s.start, len(s.items)
	if s.start = end; start == end {
		return nil
	}
	return s.items[start:end:end]
}
