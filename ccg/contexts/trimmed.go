package contexts

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/backend"
)

// Trimmed is the [Set] of a program's own contexts.
//
// When LLVM inlines an allocation, the new call gets the contexts that go through it, and the old one
// keeps them all. Those are then listed twice, but run only through the new call, and count only there.
type Trimmed struct {
	noFacts
	// PartlySized says that the program has the sizes of only some contexts, and that none is counted.
	PartlySized bool

	program *ccg.Program
	all     []Context
}

// NewTrimmed gives each full context of an index's program to the one trimmed context that it really takes.
func NewTrimmed(x *Index) *Trimmed {
	listed := x.program.Contexts
	t := &Trimmed{program: x.program, all: make([]Context, len(listed))}
	t.PartlySized = slices.ContainsFunc(listed, func(c ccg.Context) bool { return (len(c.Sizes) == 0) != (len(listed[0].Sizes) == 0) })
	owners := x.ownersOfRepeatedHashes()
	allocations := NewTable(x.program, func(id ccg.CallID) bool { return x.Allocates[id] })
	for id := range ccg.ContextID(len(listed)) {
		c := &t.all[id]
		*c = Context{Alloc: listed[id].Alloc, Trimmed: id, Kind: listed[id].Kind}
		if len(listed[id].Sizes) == 0 {
			c.Count = 1
		}
		for _, size := range listed[id].Sizes {
			owner, repeated := owners[size.Hash]
			if !repeated || owner == id {
				c.Count, c.Bytes = c.Count+1, c.Bytes+size.Bytes
			}
			if repeated && owner == id {
				owners[size.Hash] = ccg.NoContext
			}
		}
		if t.PartlySized {
			c.Bytes = 0
		}
		x.followInlining(&allocations, c, &listed[id])
	}
	return t
}

// ownersOfRepeatedHashes finds the full contexts that are listed more than once, and the likeliest home of each.
func (x *Index) ownersOfRepeatedHashes() map[uint64]ccg.ContextID {
	listed := x.program.Contexts
	homes, owners := make(map[uint64]ccg.ContextID, len(listed)), map[uint64]ccg.ContextID{}
	for id := range ccg.ContextID(len(listed)) {
		for _, size := range listed[id].Sizes {
			earlier, isRepeated := homes[size.Hash]
			if !isRepeated || size.Hash == 0 {
				homes[size.Hash] = id
				continue
			}
			if x.isLikelierHome(&listed[id], &listed[earlier]) {
				homes[size.Hash] = id
			}
			owners[size.Hash] = homes[size.Hash]
		}
	}
	return owners
}

func (x *Index) isLikelierHome(a, b *ccg.Context) bool {
	if isCalled := x.isCalled(a); isCalled != x.isCalled(b) {
		return isCalled
	}
	return len(x.program.Calls[a.Alloc].Stack) > len(x.program.Calls[b.Alloc].Stack)
}

// isCalled reports whether the context's first caller is a call, and so was not inlined.
func (x *Index) isCalled(context *ccg.Context) bool {
	return len(context.Callers) == 0 || x.anyStep(&Stack{Frames: context.Callers}, 0).Call != ccg.NoCall
}

// followInlining sends a context to an inlined copy of its allocation that
// lists no contexts, because it needed no cloning or has lost its metadata.
func (x *Index) followInlining(allocations *Table, c *Context, listed *ccg.Context) {
	own := x.program.Calls[listed.Alloc].Stack
	if len(own) == 0 || len(allocations.At(own[0])) < 2 || x.isCalled(listed) {
		return
	}
	for calls, end := range allocations.Matching(&Stack{Frames: slices.Concat(own, listed.Callers)}, 0) {
		switch inlined := &x.program.Calls[calls[0]]; {
		case end <= len(own):
		case inlined.Hint != ccg.None || len(inlined.Stack) == 0:
			c.Alloc, c.Inlined = calls[0], true
		case len(listed.Sizes) == 0 || listed.Sizes[0].Hash == 0:
			c.Count, c.Bytes = 0, 0 // the copy lists it too, and no hash tells
		}
	}
}

// callers leaves out those that have become frames of an inlined allocation.
func (t *Trimmed) callers(i int) []ccg.Frame {
	listed, calls := &t.program.Contexts[i], t.program.Calls
	if !t.all[i].Inlined {
		return listed.Callers
	}
	inlined := len(calls[t.all[i].Alloc].Frames()) - len(calls[listed.Alloc].Frames())
	return listed.Callers[min(max(inlined, 0), len(listed.Callers)):]
}

// Len implements [Set].
func (t *Trimmed) Len() int { return len(t.all) }

// At implements [Set].
func (t *Trimmed) At(i int) Context { return t.all[i] }

// IsTrimmed implements [Set].
func (*Trimmed) IsTrimmed() bool { return true }

// IsWhole implements [Set].
func (*Trimmed) IsWhole(int) bool { return false }

// Open implements [Set].
func (t *Trimmed) Open(i int, s *Stack) { *s = Stack{Frames: t.callers(i)} }

// AppendCallers implements [Set].
func (t *Trimmed) AppendCallers(frames []ccg.Frame, i int) []ccg.Frame {
	return append(frames, t.callers(i)...)
}

// Compare implements [Set].
func (t *Trimmed) Compare(i, j int) int { return slices.Compare(t.callers(i), t.callers(j)) }

// Shared implements [Set].
func (t *Trimmed) Shared(i, j int) int { return Shared(t.callers(i), t.callers(j)) }

// Kept implements [Set].
func (t *Trimmed) Kept(i int) int { return len(t.callers(i)) }

// Hashes implements [Set].
func (t *Trimmed) Hashes(i int) (hashes []uint64) {
	for _, size := range t.program.Contexts[i].Sizes {
		if size.Hash != 0 {
			hashes = append(hashes, size.Hash)
		}
	}
	return hashes
}

// Passing implements [Set].
func (t *Trimmed) Passing(frames []bool) func(i int) bool {
	return func(i int) bool {
		return slices.ContainsFunc(t.program.Contexts[i].Callers, func(frame ccg.Frame) bool { return frames[frame] })
	}
}

// Uncopyable implements [Set].
func (t *Trimmed) Uncopyable() map[int]ccg.CallID {
	found, calls := map[int]ccg.CallID{}, backend.FindUncopyableCalls(t.program)
	for i := 0; calls != nil && i < len(t.program.Contexts); i++ {
		// A trimmed context ends at the first frame that tells its kind.
		if c := &t.program.Contexts[i]; c.Kind == ccg.Cold {
			if call := calls.Among(c.Alloc, c.Callers, len(c.Callers)-1); call != ccg.NoCall {
				found[i] = call
			}
		}
	}
	return found
}

// NotColdRepeats implements [Set].
func (*Trimmed) NotColdRepeats(int) []Context { return nil }
