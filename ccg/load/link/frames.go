package link

import (
	"ccgview/ccg"
	"ccgview/ccg/load/summary"
)

// frameTable numbers the stack ids of all modules. It does so by first use,
// as LLVM's index does, because LLVM's dump shows these numbers.
type frameTable struct {
	stackIDs []uint64
	byID     map[uint64]ccg.Frame
	// ofModule maps a module's frames to one more than the program's.
	ofModule map[*summary.Module][]ccg.Frame
}

func newFrameTable(modules []*summary.Module) *frameTable {
	t := &frameTable{byID: map[uint64]ccg.Frame{}, ofModule: map[*summary.Module][]ccg.Frame{}}
	for _, m := range modules {
		t.ofModule[m] = make([]ccg.Frame, len(m.StackIDs))
		for _, d := range m.Definitions {
			for _, site := range d.Callsites {
				t.number(m, site.Stack)
			}
			for _, site := range d.Allocations {
				t.number(m, site.Stack)
				for _, c := range site.Contexts {
					t.number(m, c.Callers)
				}
			}
		}
	}
	return t
}

func (t *frameTable) number(m *summary.Module, stack []ccg.Frame) {
	frames := t.ofModule[m]
	for _, own := range stack {
		if frames[own] != 0 {
			continue
		}
		id := m.StackIDs[own]
		if _, known := t.byID[id]; !known {
			t.byID[id] = ccg.Frame(len(t.stackIDs))
			t.stackIDs = append(t.stackIDs, id)
		}
		frames[own] = t.byID[id] + 1
	}
}

// translate copies a module's stack in the program's numbers.
func (t *frameTable) translate(m *summary.Module, own []ccg.Frame) []ccg.Frame {
	if len(own) == 0 {
		return nil
	}
	frames, stack := t.ofModule[m], make([]ccg.Frame, len(own))
	for i, frame := range own {
		stack[i] = frames[frame] - 1
	}
	return stack
}
