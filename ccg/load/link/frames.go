package link

import (
	"ccgview/ccg"
	"ccgview/ccg/load/summary"
)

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

// translate gives the program's numbers to a stack whose frames index some stack ids.
func (e *emitter) translate(stack []ccg.Frame, ids []uint64) []ccg.Frame {
	if len(stack) == 0 {
		return nil
	}
	translated := make([]ccg.Frame, len(stack))
	for i, frame := range stack {
		translated[i] = e.frames.Intern(ids[frame])
	}
	return translated
}
