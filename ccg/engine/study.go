package engine

import (
	"strconv"
	"sync"

	"ccgview/ccg"
	"ccgview/ccg/analysis"
	"ccgview/ccg/excerpt"
	"ccgview/ccg/explain"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

// Study is an analysis, with the methods that answer questions about it. It is not safe for concurrent use.
type Study struct {
	*analysis.Analysis
	source *source
	names  *names
	// allocated is the study itself, unless that weighs by live bytes. The headline, plans and gates always go by it.
	allocated *Study
	// assumed are the obstacles that it takes as resolved.
	assumed []view.Obstacle
	// change is from the analysis before, or nil.
	change *view.Change
	// compared is set on the new side of a comparison.
	compared *Comparison

	lists    lists
	panes    map[pane]view.Drawing
	drawings func() *drawer
	frames   *frameTable
	alike    *distinctions

	whyNothingIsCold func() *view.NothingCold

	// These are made at their first use. Unfixed is the prediction for the options alone.
	unfixed     *analysis.Analysis
	icicles     *icicles
	sourceCalls excerpt.Calls
	ranked      []*explain.Allocation
	owners      []*owner
	onPaths     []ccg.FuncID
}

func (s *source) study(of *analysis.Analysis) *Study { return s.studyWith(of, s.names) }

func (s *source) studyWith(of *analysis.Analysis, names *names) *Study {
	a := &Study{Analysis: of, source: s, names: names, panes: map[pane]view.Drawing{}}
	a.allocated = a
	a.drawings, a.frames, a.alike = sync.OnceValue(a.newDrawer), &frameTable{Study: a}, &distinctions{Study: a}
	a.whyNothingIsCold = sync.OnceValue(a.WhyNothingIsCold)
	return a
}

// ByAllocatedBytes is the analysis that plans and gates go by, even if the rows show live bytes.
func (a *Study) ByAllocatedBytes() *analysis.Analysis { return a.allocated.Analysis }

// weighed is the study by the bytes that the options ask for.
func (a *Study) weighed() *Study {
	if !a.ShowsLiveBytes() {
		return a
	}
	live := a.source.study(a.ByLiveBytes())
	live.allocated, live.assumed, live.unfixed = a, a.assumed, a.unfixed
	return live
}

// stackID is a string because a JavaScript number cannot hold it.
func (a *Study) stackID(frame ccg.Frame) string {
	return strconv.FormatUint(a.Program.StackIDs[frame], 10)
}

func (a *Study) allocation(call ccg.CallID) (*explain.Allocation, error) {
	if allocation := a.AllocationAt(call); allocation != nil {
		return allocation, nil
	}
	return nil, badRequest("call %d is no allocation", call)
}

// fate finds a context by the id of its row.
func (a *Study) fate(row int) (replay.FateID, error) {
	if row < 1 || row > len(a.Fates) {
		return 0, badRequest("there is no context %d; they run from 1 to %d", row, len(a.Fates))
	}
	return replay.FateID(row - 1), nil
}

// allocationID is LLVM's id. Those that LLVM never numbers come after all that it could give.
func (a *Study) allocationID(allocation *explain.Allocation) int {
	if allocation.Graph != nil {
		return int(allocation.Graph.First)
	}
	return len(a.Program.Contexts) + int(allocation.Call)
}
