package code

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/load/code/meta"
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

// fileOf is the path of a node's file. One that is not defined has none.
func (b *builder) fileOf(n meta.Node) string {
	o := n.Get(meta.FileField)
	if known, ok := b.files[o]; ok {
		return known
	}
	file, _ := b.follow(o)
	name, directory := file.Get(meta.NameField).Data, file.Get(meta.DirectoryField).Data
	if name != "" && directory != "" && !isAbsolute(name) {
		if joined := path.Join(directory, name); joined != name {
			b.fileNames[joined], name = name, joined
		}
	}
	b.files[o] = name
	return name
}

// isAbsolute knows the paths of Windows too, since a file may have been compiled anywhere.
func isAbsolute(name string) bool {
	return name[0] == '/' || name[0] == '\\' || strings.HasPrefix(name[1:], ":")
}

func (b *builder) subprogram(n meta.Node) scope {
	if n.Kind() != meta.Subprogram {
		return scope{}
	}
	return scope{n.Get(meta.NameField).Data, b.fileOf(n), uint32(n.Get(meta.LineField).Value)}
}

// scopeOf walks out through the blocks around a location.
func (b *builder) scopeOf(o meta.Operand) scope {
	if s, ok := b.scopes[o.Value]; ok && o.Tag == meta.RefTag {
		return s
	}
	innermost := b.node(o)
	n := innermost
	for depth := 0; n.Kind() == meta.Block && b.descend(depth); depth++ {
		n = b.node(n.Get(meta.ScopeField))
	}
	s := b.subprogram(n)
	if innermost.Kind() == meta.Block {
		s.file = b.fileOf(innermost)
	}
	if o.Tag == meta.RefTag {
		b.scopes[o.Value] = s
	}
	return s
}

// descend reports whether to follow a chain of debug nodes one step further.
func (b *builder) descend(depth int) bool {
	if depth >= maxDebugDepth {
		b.fail(fmt.Sprintf("this call's debug location is circular, or deeper than the limit of %d", maxDebugDepth), NextRewrite)
	}
	return b.spend(1)
}

// source follows a !dbg attachment out through the calls that it was inlined at.
func (b *builder) source(debug meta.Operand, caller string) []ccg.Location {
	for depth, n := 0, b.node(debug); n.Kind() == meta.Location && b.descend(depth); depth++ {
		at, inlinedAt := b.location(n)
		n = b.node(inlinedAt)
		if n == "" && at.Function == "" {
			at.Function = caller
		}
		b.locations.add(at)
	}
	return b.locations.take()
}

func (b *builder) location(n meta.Node) (at ccg.Location, inlinedAt meta.Operand) {
	for rest := n.Operands(); rest != ""; {
		switch o := rest.Next(); o.Field {
		case meta.LineField:
			at.Line = uint32(o.Value)
		case meta.ColumnField:
			at.Column = uint32(o.Value)
		case meta.ScopeField:
			s := b.scopeOf(o)
			at.Function, at.File, at.FunctionLine = s.function, s.file, s.line
		case meta.InlinedAtField:
			inlinedAt = o
		default:
		}
	}
	return at, inlinedAt
}

// innermostFunction is the Function that a source would start with.
func (b *builder) innermostFunction(debug meta.Operand, caller string) string {
	return cmp.Or(b.scopeOf(b.node(debug).Get(meta.ScopeField)).function, caller)
}

// stackFromSource computes the stack ids that the matcher saw at a call whose
// source is known. It returns nil if one of the functions has no name.
func (b *builder) stackFromSource(source []ccg.Location) []ccg.Frame {
	for _, at := range source {
		if at.Function == "" {
			return nil
		}
	}
	for _, at := range source {
		offset := (at.Line - at.FunctionLine) & 0xffff // as LLVM's matcher has it
		b.frames.add(b.frameOf.Intern(profile.StackID(profile.GUID(at.Function), offset, at.Column)))
	}
	return b.frames.take()
}

// names lists every function that could appear in a profile of the module.
func (b *builder) names() []profile.Symbol {
	named := make([]profile.Symbol, 0, len(b.Subprograms)+len(b.Order))
	for _, n := range b.Subprograms {
		if s := b.subprogram(n); s.function != "" {
			named = append(named, profile.Symbol{Name: s.function, File: s.file, Line: s.line})
		}
	}
	for _, id := range b.Order {
		if s := &b.Symbols[id]; s.Kind != Variable {
			named = append(named, profile.Symbol{Name: s.Name})
		}
	}
	return named
}
