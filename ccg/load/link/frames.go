package link

import (
	"ccgview/ccg"
	"ccgview/ccg/load/summary"
)

// frameTable numbers the stack ids of all modules. It takes those of the summaries
// first, by first use as LLVM's index does, because LLVM's dump shows these numbers.
type frameTable struct {
	stackIDs          []uint64
	byID              map[uint64]ccg.Frame
	ofSummary, ofCode map[*summary.Module]translator
}

// translator gives the frames of one table of stack ids the program's numbers.
type translator struct {
	*frameTable
	own []uint64
	// numbers has one more than the program's number, or 0 before a frame's first use.
	numbers []ccg.Frame
}

func newFrameTable(modules []*summary.Module) *frameTable {
	t := &frameTable{byID: map[uint64]ccg.Frame{}, ofSummary: map[*summary.Module]translator{}, ofCode: map[*summary.Module]translator{}}
	for _, m := range modules {
		if m.Code != nil {
			t.ofCode[m] = t.translatorFor(m.Code.Program.StackIDs)
		}
		frames := t.translatorFor(m.StackIDs)
		t.ofSummary[m] = frames
		for i := range m.Definitions {
			for _, site := range m.Definitions[i].Callsites {
				frames.number(site.Stack)
			}
			for _, site := range m.Definitions[i].Allocations {
				for _, c := range site.Contexts {
					frames.number(c.Callers)
				}
			}
		}
	}
	return t
}

func (t *frameTable) translatorFor(own []uint64) translator {
	return translator{t, own, make([]ccg.Frame, len(own))}
}

func (t translator) number(stack []ccg.Frame) {
	for _, frame := range stack {
		if t.numbers[frame] != 0 {
			continue
		}
		id := t.own[frame]
		if _, known := t.byID[id]; !known {
			t.byID[id] = ccg.Frame(len(t.stackIDs))
			t.stackIDs = append(t.stackIDs, id)
		}
		t.numbers[frame] = t.byID[id] + 1
	}
}

// translate copies a stack in the program's numbers.
func (t translator) translate(own []ccg.Frame) []ccg.Frame {
	if len(own) == 0 {
		return nil
	}
	t.number(own)
	stack := make([]ccg.Frame, len(own))
	for i, frame := range own {
		stack[i] = t.numbers[frame] - 1
	}
	return stack
}
