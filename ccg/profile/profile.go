// Package profile holds measured allocation contexts, and turns them into a
// [ccg.Program] as LLVM's profile matcher would: classify, deduplicate, trim.
//
// A [Profile] is what a reader found in a file, and a [Spliced] is the same in
// the form that raw profiles have. A [Model] is either with all work done that
// no threshold changes, and [Model.Match] does the rest.
package profile

import "slices"

// Profile is the contexts of one or more runs, with their stacks as a tree.
// Equal stacks may appear several times, and need not share nodes.
type Profile struct {
	Frames   []Frame
	Nodes    []Node
	Contexts []Context
	// Instructions are known only of a raw profile.
	Instructions Instructions
}

// Frame is a place in a function's text.
type Frame struct {
	// Function is a GUID.
	Function uint64
	// LineOffset counts from the function's first line.
	LineOffset, Column uint32
	// Inline says that the function was inlined into the next frame's.
	Inline bool
}

// Node is a frame together with all the frames above it.
type Node struct {
	// Frame indexes Profile.Frames.
	Frame uint32
	// Caller is the index of an earlier node, or NoNode.
	Caller int32
}

// NoNode is the caller of an outermost frame.
const NoNode int32 = -1

// Context is what was measured for one stack.
type Context struct {
	// Stack is the node of the innermost frame.
	Stack int32
	// Run numbers the process that it was measured in, or else the file that it is from.
	Run int32
	Counters
}

// Only a raw profile tells its runs apart. The other files of a merge count down from UnknownRun.
const (
	UnknownRun int32 = iota
	FirstRun
)

// IsOfOneRun reports whether the contexts with the same Run are known to be from one process.
func (c *Context) IsOfOneRun() bool { return c.Run >= FirstRun }

// Counters are sums over a context's allocations.
type Counters struct {
	Count, Bytes uint64
	// Lifetime is in milliseconds.
	Lifetime uint64
	// Density is in hundredths of an access per byte and second.
	Density uint64
	// Accesses is 0 where a profile leaves them out, as an indexed one does by default.
	Accesses uint64
}

// Deciding has only the counters that decide a context's kind, which every form of a profile keeps.
func (c Counters) Deciding() Counters {
	c.Accesses = 0
	return c
}

// Functions returns the distinct GUIDs in the frames, sorted.
func (p *Profile) Functions() []uint64 {
	guids := make([]uint64, len(p.Frames))
	for i, frame := range p.Frames {
		guids[i] = frame.Function
	}
	slices.Sort(guids)
	return slices.Compact(guids)
}

// Merge joins runs as llvm-profdata does: it keeps all their contexts and adds
// no counters up. Of equal stacks, the run with the most bytes then counts.
func Merge(profiles ...*Profile) (*Profile, error) {
	if len(profiles) == 1 {
		return profiles[0], nil
	}
	var b Builder
	var instructions []Instruction
	var runs, files int32
	for _, p := range profiles {
		instructions = append(instructions, p.Instructions...)
		nodes, earlierRuns, earlierFiles := b.Adopt(p), runs, files
		for _, c := range p.Contexts {
			if c.IsOfOneRun() {
				c.Run += earlierRuns
				runs = max(runs, c.Run)
			} else {
				c.Run -= earlierFiles
				files = max(files, 1-c.Run)
			}
			b.contexts.append(Context{nodes[c.Stack], c.Run, c.Counters})
		}
	}
	merged, err := b.Profile()
	if err == nil {
		merged.Instructions = SortInstructions(instructions)
	}
	return merged, err
}
