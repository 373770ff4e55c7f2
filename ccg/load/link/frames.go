package link

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/load/code"
	"ccgview/ccg/load/summary"
)

// translator gives the frames of one table of stack ids the program's numbers.
type translator struct {
	own []uint64
	// isShared says that the stacks belong to an input, and must not change.
	isShared bool
}

// firstUses lists each frame of a summary's sites once.
func firstUses(m *summary.Module) (frames []ccg.Frame) {
	if m.FirstUses != nil {
		return m.FirstUses
	}
	isUsed := make([]bool, len(m.StackIDs))
	use := func(stack []ccg.Frame) {
		for _, frame := range stack {
			if !isUsed[frame] {
				isUsed[frame] = true
				frames = append(frames, frame)
			}
		}
	}
	for d := range definitionsOf(m) {
		for _, site := range d.Callsites {
			use(site.Stack)
		}
		for _, site := range d.Allocations {
			for _, c := range site.Contexts {
				use(c.Callers)
			}
		}
	}
	return frames
}

// translate returns a stack in the program's numbers. The stacks of contexts are much of
// the memory, so one that is not shared is overwritten.
func (t *translator) translate(to *code.FrameTable, stack []ccg.Frame) []ccg.Frame {
	if len(stack) == 0 {
		return nil
	}
	if t.isShared {
		stack = slices.Clone(stack)
	}
	for i, frame := range stack {
		stack[i] = to.Intern(t.own[frame])
	}
	return stack
}
