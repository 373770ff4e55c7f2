package profile

import (
	"math"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/internal/lookup"
)

// Model is a profile prepared for matching at any thresholds. Nothing in it
// depends on the order of the file, and only its labels depend on the names.
// Its own methods say what was measured for each context. [Stacks] reads their stacks, [Frames] knows
// the frames, [Matched] has the contexts at some thresholds, and package fit finds those.
type Model struct {
	spliced *Spliced
	// profile is the tree in spliced.
	profile *Profile
	// frameOf gives the program's frame for each frame of the profile.
	frameOf []ccg.Frame
	frames  []frameFacts // by the program's frame
	// program is the code, if the model is bound to some. Otherwise it has the
	// profiled calls, no hints, no contexts, and frames in the order of their stack ids.
	program ccg.Program
	isCode  bool
	// forecast is nil unless the model was made by Bind, or from one that was.
	forecast *Model
	// codeCalls is the number of the code's own calls. Stand-ins follow them.
	codeCalls int
	// contexts are sorted by allocation, and then by their frames, innermost first.
	contexts []measured
	// usages is shared with the copies of the model that keep the order of its contexts.
	usages func() *usages
	// listing is empty until it is needed, and is shared with the copies that keep the calls too.
	listing *listing
	// repeats are the contexts that gave way to a larger one with the same stack, by that one's index in the profile.
	repeats map[int32][]measured
	// recorded is nil until the contexts are looked up in the code.
	recorded []record
	// withheld are cold contexts that the compiler is told are not.
	withheld map[int]bool
}

// measured is one distinct stack.
type measured struct {
	bytes, count uint64
	// milliseconds and density are averages, rounded as LLVM rounds them.
	milliseconds, density float32
	// context indexes the profile's, and caller is the first frame above its allocation call.
	context int32
	caller  position
	alloc   ccg.CallID
	// shared is how many of the frames above that call the context before has too.
	shared int32
	// isPrefix says that the next context has all of them, and more.
	isPrefix bool
	// loose says that no call of the code has exactly the frames of its allocation.
	loose bool
	// isRepeated spares most contexts the search among the model's repeats.
	isRepeated bool
	// isWithheld says that a tuned profile has it as not cold, whatever was measured.
	isWithheld bool
}

// Model prepares a valid profile, which must not change afterwards. Names may be nil.
func (s *Spliced) Model(names Symbols) *Model {
	m := &Model{spliced: s, profile: s.tree}
	ids := m.numberFrames()
	sites := m.findSites()
	m.dropUnusedFrames(ids, sites)
	m.describeFrames(sites, names)
	m.buildProgram(sites, names)
	m.setContexts(m.sortedByAllocation(sites))
	return m
}

// numberFrames fills frameOf, and returns the stack ids.
func (m *Model) numberFrames() []uint64 {
	idOf := make([]uint64, len(m.profile.Frames))
	for i, f := range m.profile.Frames {
		idOf[i] = StackID(f.Function, f.LineOffset, f.Column)
	}
	ids := slices.Compact(slices.Sorted(slices.Values(idOf)))
	ranks := lookup.New(len(ids))
	for rank, id := range ids {
		ranks.Put(id, int32(rank))
	}
	m.frameOf = make([]ccg.Frame, len(idOf))
	for i, id := range idOf {
		m.frameOf[i] = ccg.Frame(ranks.Get(id))
	}
	return ids
}

// dropUnusedFrames keeps only the frames of some context, since files differ in what else they list.
func (m *Model) dropUnusedFrames(ids []uint64, sites *siteList) {
	used := make([]bool, len(ids))
	for _, s := range sites.all {
		used[m.frameOf[s.frame]] = true
	}
	renumbered := make([]ccg.Frame, len(ids))
	for frame, id := range ids {
		if used[frame] {
			renumbered[frame] = ccg.Frame(len(m.program.StackIDs))
			m.program.StackIDs = append(m.program.StackIDs, id)
		}
	}
	for i, frame := range m.frameOf {
		m.frameOf[i] = renumbered[frame]
	}
}

// measure averages in float32, because a context near a threshold must fall on LLVM's side of it.
func (m *Model) measure(context int32) measured {
	c := &m.profile.Contexts[context]
	result := measured{context: context, bytes: c.Bytes, count: c.Count, density: math.MaxFloat32, isWithheld: c.Density&withheldMark != 0}
	if c.Count > 0 {
		result.milliseconds = float32(c.Lifetime) / float32(c.Count)
		result.density = float32(float32(c.Density&^withheldMark)/float32(c.Count)) / 100
	}
	return result
}

// Len is the number of measured contexts, once per full context hash. Those
// of one allocation are consecutive.
func (m *Model) Len() int { return len(m.contexts) }

// Allocation is the call that context i ends at. It ascends with i.
func (m *Model) Allocation(i int) ccg.CallID { return m.contexts[i].alloc }

// Measure is what was measured for one context.
type Measure struct {
	Bytes, Count uint64
	// Lifetime is the average in seconds, and Density the average number of
	// accesses per byte and second.
	Lifetime, Density float32
	// Milliseconds is the lifetime as LLVM rounds it for its threshold.
	Milliseconds float32
}

// Measure returns the figures of context i.
func (m *Model) Measure(i int) Measure {
	c := &m.contexts[i]
	return Measure{Bytes: c.bytes, Count: c.count, Lifetime: c.milliseconds / 1000, Density: c.density, Milliseconds: c.milliseconds}
}

// IsLoose reports that the code has no call at exactly the place where context i
// allocates, so that its allocation is the nearest one, or a stand-in.
func (m *Model) IsLoose(i int) bool { return m.contexts[i].loose }
