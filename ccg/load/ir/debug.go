package ir

import (
	"fmt"

	"ccgview/ccg"
	"ccgview/ccg/profile"
)

// maxDebugDepth bounds chains of scopes and of inlined calls, and so ends a cycle.
const maxDebugDepth = 100_000

// scope is the function that a piece of source belongs to.
type scope struct {
	function string
	// file is that of the piece itself, which may have been included into the function.
	file string
	// line is the function's first.
	line uint32
}

func (b *builder) fileOf(n node) string { return b.node(n.get(fileField)).get(nameField).data }

func (b *builder) subprogram(n node) scope {
	if n.kind() != subprogramNode {
		return scope{}
	}
	return scope{n.get(nameField).data, b.fileOf(n), uint32(n.get(lineField).value)}
}

// scopeOf walks out through the blocks around a location.
func (b *builder) scopeOf(o operand) scope {
	if o.tag == refTag {
		if s, ok := b.scopes[uint32(o.value)]; ok {
			return s
		}
	}
	innermost := b.node(o)
	n := innermost
	for depth := 0; n.kind() == blockNode && b.descend(depth); depth++ {
		n = b.node(n.get(scopeField))
	}
	s := b.subprogram(n)
	if innermost.kind() == blockNode {
		s.file = b.fileOf(innermost)
	}
	if o.tag == refTag {
		b.scopes[uint32(o.value)] = s
	}
	return s
}

// descend reports whether to follow a chain of debug nodes one step further.
func (b *builder) descend(depth int) bool {
	if depth >= maxDebugDepth {
		b.fail(fmt.Sprintf("this call's debug location is circular, or deeper than the limit of %d", maxDebugDepth), nextRewrite)
	}
	return b.spend(1)
}

// source follows a !dbg attachment out through the calls that it was inlined at.
func (b *builder) source(debug operand, caller string) []ccg.Location {
	for depth, n := 0, b.node(debug); n.kind() == locationNode && b.descend(depth); depth++ {
		var at ccg.Location
		var inlinedAt operand
		for rest := n.operands(); rest != ""; {
			switch o := rest.next(); o.field {
			case lineField:
				at.Line = uint32(o.value)
			case columnField:
				at.Column = uint32(o.value)
			case scopeField:
				s := b.scopeOf(o)
				at.Function, at.File = s.function, s.file
			case inlinedAtField:
				inlinedAt = o
			default:
			}
		}
		if n = b.node(inlinedAt); n == "" && at.Function == "" {
			at.Function = caller
		}
		b.locations.add(at)
	}
	return b.locations.take()
}

// stackFromSource computes the stack ids that the matcher saw at a call whose
// source is known. It returns nil if one of the functions has no name.
func (b *builder) stackFromSource(debug operand, source []ccg.Location) []ccg.Frame {
	for _, at := range source {
		if at.Function == "" {
			return nil
		}
	}
	for _, at := range source {
		n := b.node(debug)
		offset := (at.Line - b.scopeOf(n.get(scopeField)).line) & 0xffff // as LLVM's matcher has it
		b.frames.add(b.frameOf.intern(profile.StackID(profile.GUID(at.Function), offset, at.Column)))
		debug = n.get(inlinedAtField)
	}
	return b.frames.take()
}

// addNames lists every function that could appear in a profile of the module.
func (b *builder) addNames() {
	b.module.named = make([]profile.Symbol, 0, len(b.subprograms)+len(b.order))
	for _, n := range b.subprograms {
		if name := n.get(nameField).data; name != "" {
			// A file that is not defined is no fault here, where there is no line to blame.
			file, _ := b.follow(n.get(fileField))
			symbol := profile.Symbol{Name: name, File: file.get(nameField).data, Line: uint32(n.get(lineField).value)}
			b.module.named = append(b.module.named, symbol)
		}
	}
	for _, id := range b.order {
		if s := &b.symbols[id]; s.kind != variable {
			b.module.named = append(b.module.named, profile.Symbol{Name: s.name})
		}
	}
}
