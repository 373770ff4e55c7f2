package code

import (
	"ccgview/ccg"
	"ccgview/ccg/internal/cores"
	"ccgview/ccg/load/code/meta"
	"ccgview/ccg/load/fault"
)

// FreeExpansion bounds what shared nodes can make of a short file: it may expand to
// this many frames, sizes and locations, plus one for each of its bytes.
const FreeExpansion = 1 << 22

// outline is a draft whose symbols have been resolved. It no longer changes.
type outline struct {
	Draft
	// meanings is indexed by SymbolID.
	meanings []meaning
}

// builder decodes what a draft's calls refer to. After a failure its methods
// return zero values, and the loop over the calls ends.
type builder struct {
	outline
	module  *Module
	program *ccg.Program

	frameOf   FrameTable
	frames    slab[ccg.Frame]
	sizes     slab[ccg.Size]
	locations slab[ccg.Location]
	scopes    map[uint64]scope // by the id of the node
	files     map[meta.Operand]string
	fileNames map[string]string

	budget int64
	at     int // the place of the call or function being built
	err    *fault.Error
}

func newBuilder(o *outline) *builder {
	return &builder{
		outline: *o, scopes: map[uint64]scope{}, files: map[meta.Operand]string{}, fileNames: map[string]string{},
		budget: FreeExpansion + o.Size,
	}
}

// Build gives a draft its meaning. Its errors are of type [*fault.Error].
func Build(d *Draft) (*Module, error) {
	b := newBuilder(&outline{Draft: *d})
	b.program = &ccg.Program{LLVM: d.LLVM, OldestLLVM: d.LLVM}
	b.module = &Module{SourceFile: d.SourceFile, FullLTO: d.FullLTO, Program: b.program}
	b.addFunctions()
	b.module.unbuilt = &outline{*d, b.meanings}
	calls, contexts := b.selectCalls()
	b.frameOf = NewFrameTable(len(calls)) // most calls have a frame of their own
	b.program.Calls = make([]ccg.Call, 0, len(calls))
	b.program.Contexts = make([]ccg.Context, 0, contexts)
	if err := b.addCalls(calls); err != nil {
		return nil, err
	}
	b.program.StackIDs = b.frameOf.IDs
	return b.module, nil
}

// addCalls has a second builder follow the debug info on another core.
// That saves 6% of the wait for a summary of a module with very many calls.
func (b *builder) addCalls(calls []*Call) *fault.Error {
	debug, sources := newBuilder(b.module.unbuilt), make([][]ccg.Location, len(calls))
	whole := debug.budget
	cores.Both(func() {
		for id := 0; id < len(calls) && b.err == nil; id++ {
			b.addCall(ccg.CallID(id), calls[id])
		}
	}, func() {
		for id := 0; id < len(calls) && debug.err == nil; id++ {
			c := calls[id]
			debug.at = c.At
			sources[id] = debug.source(b.attachedTo(c.Attachments).debug, b.Symbols[c.Caller].Name)
		}
		b.module.Named = debug.names()
	})
	if debug.err != nil && (b.err == nil || debug.at <= b.at) {
		return debug.err
	}
	b.spend(int(whole - debug.budget))
	for id := range b.program.Calls {
		b.program.Calls[id].Source = sources[id]
	}
	if len(debug.fileNames) > 0 {
		b.program.FileNames = debug.fileNames
	}
	return b.err
}

func (b *builder) fail(problem, next string) {
	if b.err == nil {
		b.err = b.fault(b.at, problem, next)
	}
}

// spend accounts for n more items, and reports whether to go on.
func (b *builder) spend(n int) bool {
	if b.budget -= int64(n); b.budget < 0 {
		b.fail("the metadata repeats so often that it would not fit in memory", NextRewrite)
	}
	return b.err == nil
}

// follow finds the node that an operand stands for. One that is no node gives the empty node.
func (b *builder) follow(o meta.Operand) (n meta.Node, defined bool) {
	switch o.Tag {
	case meta.RefTag:
		return b.Nodes.Find(uint32(o.Value))
	case meta.InlineTag:
		return meta.Node(o.Data), true
	default:
		return "", true
	}
}

// node is follow for a node that is needed.
func (b *builder) node(o meta.Operand) meta.Node {
	n, defined := b.follow(o)
	if !defined && b.err == nil {
		b.err = b.UndefinedNode(b.at, uint32(o.Value))
	}
	return n
}

// attached is what a call or a function carries.
type attached struct {
	debug, callsite, memprof, prof meta.Operand
	attributes                     Attributes
	text                           string
}

func (b *builder) attachedTo(attachments meta.Node) (a attached) {
	for rest := attachments.Operands(); rest != ""; {
		switch o := rest.Next(); o.Field {
		case meta.DebugField:
			a.debug = o
		case meta.CallsiteField:
			a.callsite = o
		case meta.MemProfField:
			a.memprof = o
		case meta.ProfField:
			a.prof = o
		case meta.GroupField:
			a.attributes |= b.Groups[uint32(o.Value)]
		case meta.AttributesField:
			a.attributes |= Attributes(o.Value)
		case meta.TextField:
			a.text = o.Data
		default:
		}
	}
	return a
}

func (a *attached) isMatched() bool {
	hasMetadata := a.callsite.Field != meta.NoField || a.memprof.Field != meta.NoField
	return hasMetadata || a.attributes.IsFromProfile() || a.attributes&Summarized != 0
}

// isEssential reports whether a call matters even without a profile.
func (b *builder) isEssential(c *Call, a *attached) bool {
	callee, located := b.meaningOf(c.Callee), a.debug.Field != meta.NoField
	if callee.function == ccg.NoFunc {
		return located || a.isMatched()
	}
	if c.Flags == ccg.Tail || a.isMatched() || located && (callee.isNew || callee.takesHint) {
		return true
	}
	// Inlining may have taken the metadata of such a call.
	return c.Flags == ccg.Invoke && b.node(a.debug).Get(meta.InlinedAtField).Field != meta.NoField
}

// selectCalls lists the essential calls, and counts their contexts.
func (b *builder) selectCalls() (calls []*Call, contexts int) {
	for c := range b.eachCall {
		a := b.attachedTo(c.Attachments)
		b.at = c.At
		if !b.isEssential(c, &a) {
			continue
		}
		calls = append(calls, c)
		b.module.matched = b.module.matched || a.isMatched()
		const weight = 8 // a context is that much larger than a frame
		for rest := b.node(a.memprof).Operands(); rest != "" && b.spend(weight); rest.Next() {
			contexts++
		}
	}
	return calls, contexts
}

// call is what a call says without its metadata.
func (b *builder) call(c *Call, a *attached) ccg.Call {
	callee := b.meaningOf(c.Callee)
	return ccg.Call{Func: b.meanings[c.Caller].function, Callee: callee.function, Alias: callee.alias, Flags: b.flagsOf(c, a.attributes)}
}

func (b *builder) addCall(id ccg.CallID, c *Call) {
	b.at = c.At
	a := b.attachedTo(c.Attachments)
	made, hint := b.call(c, &a), a.attributes.hint()
	if a.callsite.Field != meta.NoField {
		made.Stack = b.stack(a.callsite, 0)
	} else if hint != ccg.None {
		made.Stack = b.stackFromSource(b.source(a.debug, b.Symbols[c.Caller].Name))
	}
	switch {
	case a.attributes&Summarized != 0:
		b.module.Summarized = append(b.module.Summarized, id)
	case a.memprof.Field == meta.NoField:
		made.Hint = hint
	case a.callsite.Field == meta.NoField:
		b.fail("this allocation has !memprof but no !callsite",
			"LLVM needs both: add the !callsite, or compile again with -fmemory-profile-use.")
	default:
		b.addContexts(id, a.memprof, len(made.Stack))
	}
	if c.Callee == NoSymbol && a.callsite.Field != meta.NoField {
		b.addTargets(id, b.node(a.prof))
	}
	if b.HasText {
		b.module.CallText = append(b.module.CallText, a.text)
	}
	b.program.Calls = append(b.program.Calls, made)
}
