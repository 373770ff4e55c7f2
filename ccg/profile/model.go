package profile

import (
	"math"
	"slices"

	"ccgview/ccg"
)

// Model is a profile prepared for matching at any thresholds. Nothing in it
// depends on the order of the file, and only its labels depend on the names.
type Model struct {
	profile *Profile
	// frameOf gives the program's frame for each frame of the profile. The
	// program's frames are in the order of their stack ids.
	frameOf []ccg.Frame
	// program has no hints and no contexts.
	program ccg.Program
	// contexts are sorted by allocation, and then by their frames, innermost first.
	contexts []measured
}

// measured is one distinct stack.
type measured struct {
	bytes, count uint64
	// milliseconds and density are averages, rounded as LLVM rounds them.
	milliseconds, density float32
	// leaf is the node of the innermost frame, and caller that of the first
	// frame above the allocation call.
	leaf, caller int32
	alloc        ccg.CallID
	// depth is the number of frames above the allocation call, and shared is
	// how many of them the context before has too.
	depth, shared int32
}

// NewModel prepares a valid profile, which must not change afterwards. Names may be nil.
func NewModel(p *Profile, names Symbols) *Model {
	m := &Model{profile: p}
	ids := m.numberFrames()
	m.contexts = m.distinctContexts()
	sites := m.findSites()
	m.dropUnusedFrames(ids, sites)
	m.buildProgram(sites, names)
	m.groupByAllocation(sites)
	return m
}

// numberFrames fills frameOf, and returns the stack ids.
func (m *Model) numberFrames() []uint64 {
	idOf := make([]uint64, len(m.profile.Frames))
	for i, f := range m.profile.Frames {
		idOf[i] = StackID(f.Function, f.LineOffset, f.Column)
	}
	ids := slices.Compact(slices.Sorted(slices.Values(idOf)))
	m.frameOf = make([]ccg.Frame, len(idOf))
	for i, id := range idOf {
		rank, _ := slices.BinarySearch(ids, id)
		m.frameOf[i] = ccg.Frame(rank)
	}
	return ids
}

// dropUnusedFrames keeps only the frames of some context, since files differ in what else they list.
func (m *Model) dropUnusedFrames(ids []uint64, sites *sites) {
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

// groupByAllocation puts the contexts of each allocation together, keeping
// their order, and makes their lengths count from above the allocation call.
func (m *Model) groupByAllocation(sites *sites) {
	next := make([]int32, len(m.program.Calls)+1)
	for _, c := range m.contexts {
		next[sites.at(c.leaf).alloc+1]++
	}
	for call := range m.program.Calls {
		next[call+1] += next[call]
	}
	first := slices.Clone(next)
	grouped := make([]measured, len(m.contexts))
	previous := ccg.NoCall
	for _, c := range m.contexts {
		c.alloc = sites.at(c.leaf).alloc
		own := int32(len(m.program.Calls[c.alloc].Stack))
		c.caller = c.leaf
		for range own {
			c.caller = m.profile.Nodes[c.caller].Caller
		}
		c.depth -= own
		at := next[c.alloc]
		switch {
		case c.alloc == previous:
			c.shared -= own
		case at > first[c.alloc]:
			c.shared = m.sharedFrames(grouped[at-1].caller, c.caller)
		default:
			c.shared = 0
		}
		grouped[at] = c
		next[c.alloc]++
		previous = c.alloc
	}
	m.contexts = grouped
}

// sharedFrames counts the frames that two stacks have in common, from the innermost.
func (m *Model) sharedFrames(a, b int32) int32 {
	nodes, shared := m.profile.Nodes, int32(0)
	for a != NoNode && b != NoNode && m.frameOf[nodes[a].Frame] == m.frameOf[nodes[b].Frame] {
		a, b = nodes[a].Caller, nodes[b].Caller
		shared++
	}
	return shared
}

// measure averages in float32, because a context near a threshold must fall on LLVM's side of it.
func measure(c Context) measured {
	result := measured{leaf: c.Stack, bytes: c.Bytes, count: c.Count, density: math.MaxFloat32}
	if c.Count > 0 {
		result.milliseconds = float32(c.Lifetime) / float32(c.Count)
		result.density = float32(float32(c.Density)/float32(c.Count)) / 100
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
}

// Measure returns the figures of context i.
func (m *Model) Measure(i int) Measure {
	c := &m.contexts[i]
	return Measure{Bytes: c.bytes, Count: c.count, Lifetime: c.milliseconds / 1000, Density: c.density}
}

// Cursor walks up a stack.
type Cursor struct {
	model *Model
	node  int32
}

// Callers walks the frames above the allocation call of context i.
func (m *Model) Callers(i int) Cursor { return Cursor{m, m.contexts[i].caller} }

// Shared is how many callers, from the innermost, context i has in common with
// the one before. It is 0 for the first of an allocation.
func (m *Model) Shared(i int) int { return int(m.contexts[i].shared) }

// Next returns the next frame outward, or false past the outermost.
func (c *Cursor) Next() (ccg.Frame, bool) {
	if c.node == NoNode {
		return 0, false
	}
	node := c.model.profile.Nodes[c.node]
	c.node = node.Caller
	return c.model.frameOf[node.Frame], true
}

// Hash computes LLVM's full context hash of context i.
func (m *Model) Hash(i int) uint64 {
	const usualDepth = 128
	data := make([]byte, 0, usualDepth*frameBytes)
	for at := m.contexts[i].leaf; at != NoNode; at = m.profile.Nodes[at].Caller {
		data = appendFrame(data, m.profile.Frames[m.profile.Nodes[at].Frame])
	}
	return digest(data)
}
