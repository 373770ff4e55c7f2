package profile

import (
	"slices"
	"sort"

	"ccgview/ccg"
	"ccgview/ccg/internal/cores"
)

// Matched is a profile at some thresholds.
type Matched struct {
	Model *Model
	// Program has the same functions, call ids and frames at all thresholds.
	// Only the hints of its calls and its contexts vary.
	Program *ccg.Program
	// Kinds has the kind of each measured context.
	Kinds []ccg.Kind
	// Trimmed has, for each measured context, the context that stands for it,
	// or NoContext if it was dropped or its allocation has no contexts.
	Trimmed []ccg.ContextID
	// Thresholds are those that gave the kinds.
	Thresholds Thresholds
	// contradictsCode says that the program was compiled at other thresholds, or with another profile.
	contradictsCode bool
}

func (m *Model) newMatched(program *ccg.Program, t Thresholds) *Matched {
	result := &Matched{
		Model: m, Program: program, Thresholds: t,
		Kinds: make([]ccg.Kind, m.Len()), Trimmed: noneTrimmed(m.Len()),
	}
	for i := range m.contexts {
		result.Kinds[i] = t.classify(&m.contexts[i])
	}
	return result
}

// Match classifies and trims the contexts, in time linear in their number. It
// replaces what code has recorded. It fills in the hashes of the sizes only if asked.
func (m *Model) Match(t Thresholds, hashes bool) *Matched {
	program := m.program
	program.Calls, program.Contexts = slices.Clone(program.Calls), nil
	result := m.newMatched(&program, t)
	mt := result.newMatcher()
	mt.hashes = hashes
	mt.matchOrKeep(nil, slices.Repeat([]bool{true}, len(program.Calls)))
	return result
}

// startOf is the first context of an allocation, or else of the next that has any.
func (m *Model) startOf(allocation ccg.CallID) int {
	return sort.Search(m.Len(), func(i int) bool { return m.contexts[i].alloc >= allocation })
}

// Onto returns the same contexts for an edited program, in which some
// allocations that have no contexts are matched anew.
func (r *Matched) Onto(program *ccg.Program, allocations []ccg.CallID) *Matched {
	result := new(*r)
	result.Program = program
	if len(allocations) == 0 {
		return result
	}
	result.Trimmed, program.Contexts = slices.Clone(r.Trimmed), slices.Clip(program.Contexts)
	mt := result.newMatcher()
	for _, allocation := range allocations {
		mt.matchAllocation(r.Model.startOf(allocation), r.Model.startOf(allocation+1))
	}
	mt.addContexts()
	return result
}

func (r *Matched) newMatcher() *matcher {
	return &matcher{Matched: r, told: r.toldKinds(), trimmer: trimmer{thresholds: r.Thresholds}}
}

type matcher struct {
	*Matched
	// told has the kind of each measured context as the compiler sees it.
	told    []ccg.Kind
	trimmer trimmer
	hashes  bool
	kept    []standFor
	// leafKinds has the kinds of all contexts by their innermost frame, once that is needed.
	leafKinds []ccg.Kind
}

func (mt *matcher) matchAllocation(from, to int) {
	m := mt.Model
	call := &mt.Program.Calls[m.contexts[from].alloc]
	frames := call.Frames()
	if call.Flags&ccg.New == 0 || len(frames) == 0 || m.lacksLine(frames[:1]) || !slices.ContainsFunc(m.contexts[from:to], isExact) {
		return
	}
	if m.isCode && call.Hint == ccg.None && call.Flags&ccg.Ambiguous == 0 && len(call.Stack) < len(frames) {
		return // the compiler did not find the call in the profile, and would not at other thresholds
	}
	var kinds ccg.Kind
	var bytes share
	for i := from; i < to; i++ {
		kinds |= mt.told[i]
		bytes.add(m.contexts[i].share(mt.told[i]))
	}
	// Inlining tells contexts apart only as long as it keeps the metadata.
	lostAtInvoke := call.Flags&ccg.Invoke != 0 && (len(call.Stack) == 0 || call.Hint != ccg.None)
	// An invoke may have become a plain call again since.
	lostEarlier := m.isCode && call.Flags&ccg.Ambiguous != 0 && len(call.Stack) == 0
	lost := len(frames) > 1 && (lostAtInvoke || lostEarlier) || m.lacksLine(frames)
	if lost {
		kinds = mt.kindsAtLeaf(frames[0])
	}
	call.Hint, call.Flags = ccg.None, call.Flags&^ccg.Ambiguous
	switch {
	case !lost && bytes.cold < bytes.all && bytes.reaches(mt.Thresholds.MatchingColdThreshold):
		call.Hint = ccg.Cold // at 0, even if nothing is cold
	case kinds != ccg.Mixed:
		call.Hint = kinds
	case lost:
		call.Flags |= ccg.Ambiguous
	default:
		before := len(mt.kept)
		for _, c := range mt.trimmer.trim(m.contexts[from:to], mt.told[from:to]) {
			if c.kept {
				mt.kept = append(mt.kept, standFor{int32(from + c.from), int32(from + c.to), c.branch + 1})
			}
		}
		// Discarding can leave a mixed allocation with nothing to clone for.
		if len(mt.kept) == before {
			call.Hint = ccg.NotCold
		} else {
			call.Flags |= ccg.Ambiguous
		}
	}
}

func isExact(c measured) bool { return !c.loose }

func (mt *matcher) kindsAtLeaf(leaf ccg.Frame) ccg.Kind {
	m := mt.Model
	if mt.leafKinds == nil {
		mt.leafKinds = make([]ccg.Kind, len(m.frames))
		for i := range m.contexts {
			mt.leafKinds[m.Stacks().Leaf(i)] |= mt.told[i]
		}
	}
	return mt.leafKinds[leaf]
}

func (c *measured) share(kind ccg.Kind) share {
	if kind == ccg.Cold {
		return share{cold: c.bytes, all: c.bytes}
	}
	return share{all: c.bytes}
}

// standFor is a range of measured contexts that are equal in so many callers.
type standFor struct{ from, to, callers int32 }

// addContexts adds one for each range that was kept since the last time.
func (mt *matcher) addContexts() {
	first := len(mt.Program.Contexts)
	mt.Program.Contexts = slices.Grow(mt.Program.Contexts, len(mt.kept))[:first+len(mt.kept)]
	cores.Share(len(mt.kept), func(from, to int) {
		var callers, sizes int
		for _, s := range mt.kept[from:to] {
			callers, sizes = callers+int(s.callers), sizes+int(s.to-s.from)
		}
		frames, measures := make([]ccg.Frame, callers), make([]ccg.Size, sizes)
		var reader Reader
		var read []ccg.Frame
		for i, s := range mt.kept[from:to] {
			read = reader.Append(read[:reader.Open(mt.Model, int(s.from))], int(s.callers))
			// Only loose contexts can be equal to the end, and so have fewer callers.
			length := copy(frames[:s.callers], read)
			mt.fill(ccg.ContextID(first+from+i), s, frames[:length:length], slices.Clip(measures[:s.to-s.from]))
			frames, measures = frames[s.callers:], measures[s.to-s.from:]
		}
	})
	mt.kept = mt.kept[:0]
}

func (mt *matcher) fill(id ccg.ContextID, s standFor, callers []ccg.Frame, sizes []ccg.Size) {
	m := mt.Model
	if m.program.Origin == ccg.FromSummaries {
		callers = slices.Compact(callers) // A summary lists the rounds of a direct recursion as one frame.
	}
	for i := range sizes {
		at := int(s.from) + i
		mt.Trimmed[at], sizes[i].Bytes = id, m.contexts[at].bytes
		if mt.hashes {
			sizes[i].Hash = m.Stacks().Hash(at)
		}
	}
	mt.Program.Contexts[id] = ccg.Context{Alloc: m.contexts[s.from].alloc, Kind: mt.told[s.from], Callers: callers, Sizes: sizes}
}
