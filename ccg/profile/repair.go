package profile

import (
	"cmp"
	"iter"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/contexts"
)

// This file is for a caller that repairs a profile, and asks what the compiler would make of the result.

// Place is the frame without its inline flag, which the compiler ignores.
func (f Frame) Place() Frame {
	f.Inline = false
	return f
}

// ComparePlaces orders frames by their functions, and then as they stand in the source.
func ComparePlaces(a, b Frame) int {
	return cmp.Or(cmp.Compare(a.Function, b.Function), cmp.Compare(a.LineOffset, b.LineOffset), cmp.Compare(a.Column, b.Column))
}

// Matchable is the frame as the compiler computes it, with 16 bits of the line offset.
func (f Frame) Matchable() Frame {
	f.LineOffset &= longestOffset
	return f
}

// MatchLines returns the model as if the lines above a function's first could
// be matched, and the frames that have such a line. Line 0 counts only in a thunk, whose call has it in every build.
func MatchLines(m *Model) (*Model, []ccg.Frame) {
	matched, known := *m, m.Frames()
	matched.frames = slices.Clone(m.frames)
	var frames []ccg.Frame
	for frame := range ccg.Frame(len(m.frames)) {
		place, _ := known.Place(frame)
		if place.LineOffset <= longestOffset || known.Gap(frame) != contexts.NoLine {
			continue
		}
		at, _ := known.Location(frame)
		isMerged := place.Column == 0 || at.Line == 0 && m.frames[frame].symbol.Line != 0
		if !isMerged || known.IsThunk(frame) {
			matched.frames[frame].gap, frames = contexts.NoGap, append(frames, frame)
		}
	}
	return &matched, frames
}

// HashOf is LLVM's full context hash of a stack, innermost first.
func HashOf(stack iter.Seq[Frame]) uint64 {
	var data []byte
	for frame := range stack {
		data = appendFrame(data, frame)
	}
	return digest(data)
}

// withheldMark is added to the density of a cold context that the compiler is to take as not cold. No
// program reaches it, it is above any threshold in use, and the measured density stays in the bits below.
const withheldMark = 1 << 62

// Withheld returns the counters that make a context not cold for the compiler, and leave it as it is for us.
func (c Counters) Withheld() Counters {
	c.Density |= withheldMark
	return c
}

// KindOf classifies a context as the compiler does.
func (t *Thresholds) KindOf(c Counters) ccg.Kind {
	m := Model{profile: &Profile{Contexts: []Context{{Counters: c}}}}
	if measured := m.measure(0); !measured.isWithheld {
		return t.classify(&measured)
	}
	return ccg.NotCold
}

// Adopt adds the stacks of p, and returns the builder's node for each of p's.
func (b *Builder) Adopt(p *Profile) []int32 {
	frames, nodes := make([]uint32, len(p.Frames)), make([]int32, len(p.Nodes))
	for i, frame := range p.Frames {
		frames[i] = b.Frame(frame)
	}
	for i, node := range p.Nodes {
		caller := NoNode
		if node.Caller != NoNode {
			caller = nodes[node.Caller]
		}
		nodes[i] = b.node(frames[node.Frame], caller)
	}
	return nodes
}

// GUIDOf is the number by which the profile knows a function of a program.
func GUIDOf(program *ccg.Program, f *ccg.Function) uint64 {
	if f.Name == "" || program.Origin == ccg.FromProfile {
		return f.GUID
	}
	return GUID(f.Name)
}

// IsWithheld reports whether context i was withheld by [Matched.Withholding], or when the profile was tuned.
func (m *Model) IsWithheld(i int) bool { return m.contexts[i].isWithheld || m.withheld[i] }

// Withheld has the contexts that [Matched.Withholding] has withheld. It must not be changed.
func (r *Matched) Withheld() map[int]bool { return r.Model.withheld }

// toldKinds are the kinds as the compiler sees them.
func (r *Matched) toldKinds() []ccg.Kind {
	told := slices.Clone(r.Kinds)
	for i := range told {
		if r.Model.contexts[i].isWithheld {
			told[i] = ccg.NotCold
		}
	}
	for i := range r.Model.withheld {
		told[i] = ccg.NotCold
	}
	return told
}
