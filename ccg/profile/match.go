package profile

import (
	"slices"
	"sort"

	"ccgview/ccg"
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
}

func (m *Model) newMatched(program *ccg.Program, t Thresholds) *Matched {
	result := &Matched{m, program, make([]ccg.Kind, m.Len()), slices.Repeat([]ccg.ContextID{ccg.NoContext}, m.Len()), t}
	for i := range m.contexts {
		result.Kinds[i] = t.classify(&m.contexts[i])
	}
	return result
}

// NotColdRepeats returns the bytes of each not-cold context that has the stack
// of context i, as in an unrolled loop. The matcher drops it for being smaller.
func (r *Matched) NotColdRepeats(i int) (bytes []uint64) {
	for _, repeat := range r.Model.repeats[r.Model.contexts[i].context] {
		if r.Thresholds.classify(&repeat) == ccg.NotCold {
			bytes = append(bytes, repeat.bytes)
		}
	}
	return bytes
}

// Match classifies and trims the contexts, in time linear in their number. It
// replaces what code has recorded. It fills in the hashes of the sizes only if asked.
func (m *Model) Match(t Thresholds, hashes bool) *Matched {
	program := m.program
	program.Calls, program.Contexts = slices.Clone(program.Calls), nil
	mt := matcher{Matched: m.newMatched(&program, t), trimmer: trimmer{thresholds: t}, hashes: hashes}
	for from, to := 0, 0; from < m.Len(); from = to {
		for to < m.Len() && m.contexts[to].alloc == m.contexts[from].alloc {
			to++
		}
		mt.matchAllocation(from, to)
	}
	return mt.Matched
}

// Onto returns the same contexts for an edited program, in which some
// allocations that have no contexts are matched anew.
func (r *Matched) Onto(program *ccg.Program, allocations []ccg.CallID) *Matched {
	mt := matcher{Matched: &Matched{r.Model, program, r.Kinds, r.Trimmed, r.Thresholds}, trimmer: trimmer{thresholds: r.Thresholds}}
	if len(allocations) > 0 {
		mt.Trimmed, program.Contexts = slices.Clone(r.Trimmed), slices.Clip(program.Contexts)
	}
	startOf := func(allocation ccg.CallID) int {
		return sort.Search(r.Model.Len(), func(i int) bool { return r.Model.Allocation(i) >= allocation })
	}
	for _, allocation := range allocations {
		mt.matchAllocation(startOf(allocation), startOf(allocation+1))
	}
	return mt.Matched
}

type matcher struct {
	*Matched
	trimmer trimmer
	hashes  bool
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
		kinds |= mt.Kinds[i]
		bytes.add(m.contexts[i].share(mt.Kinds[i]))
	}
	// Inlining tells contexts apart only as long as it keeps the metadata.
	lostAtInvoke := call.Flags&ccg.Invoke != 0 && len(frames) > 1 && (len(call.Stack) == 0 || call.Hint != ccg.None)
	lost := lostAtInvoke || m.lacksLine(frames)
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
		before := len(mt.Program.Contexts)
		for _, c := range mt.trimmer.trim(m.contexts[from:to], mt.Kinds[from:to]) {
			if c.kept {
				m.addContext(mt.Matched, from+c.from, from+c.to, c.branch+1, mt.hashes)
			}
		}
		// Discarding can leave a mixed allocation with nothing to clone for.
		if len(mt.Program.Contexts) == before {
			call.Hint = ccg.NotCold
		} else {
			call.Flags |= ccg.Ambiguous
		}
	}
}

func isExact(c measured) bool { return !c.loose }

func (mt *matcher) kindsAtLeaf(leaf ccg.Frame) ccg.Kind {
	if m := mt.Model; mt.leafKinds == nil {
		mt.leafKinds = make([]ccg.Kind, len(m.frames))
		for i := range m.contexts {
			mt.leafKinds[m.leafOf(i)] |= mt.Kinds[i]
		}
	}
	return mt.leafKinds[leaf]
}

// leafOf is the innermost frame of context i.
func (m *Model) leafOf(i int) ccg.Frame {
	if c := &m.contexts[i]; !c.loose {
		return m.program.Calls[c.alloc].Frames()[0]
	}
	frame, _ := m.spliced.next(m.spliced.innermost(m.contexts[i].context))
	return m.frameOf[frame]
}

func (c *measured) share(kind ccg.Kind) share {
	if kind == ccg.Cold {
		return share{cold: c.bytes, all: c.bytes}
	}
	return share{all: c.bytes}
}

// addContext adds the context that stands for a range of measured ones.
func (m *Model) addContext(result *Matched, from, to int, length int32, hashes bool) {
	context := ccg.Context{
		Alloc:   m.contexts[from].alloc,
		Kind:    result.Kinds[from],
		Callers: make([]ccg.Frame, length),
		Sizes:   make([]ccg.Size, to-from),
	}
	cursor := m.Callers(from)
	for i := range context.Callers {
		context.Callers[i], _ = cursor.Next()
	}
	if m.program.Origin == ccg.FromSummaries {
		context.Callers = slices.Compact(context.Callers) // A summary lists the rounds of a direct recursion as one frame.
	}
	for i := from; i < to; i++ {
		result.Trimmed[i] = ccg.ContextID(len(result.Program.Contexts))
		context.Sizes[i-from].Bytes = m.contexts[i].bytes
		if hashes {
			context.Sizes[i-from].Hash = m.Hash(i)
		}
	}
	result.Program.Contexts = append(result.Program.Contexts, context)
}
