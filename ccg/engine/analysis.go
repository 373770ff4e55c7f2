package engine

import (
	"strconv"

	"ccgview/ccg"
	"ccgview/ccg/excerpt"
	"ccgview/ccg/explain"
	"ccgview/ccg/profile"
	"ccgview/ccg/replay"
	"ccgview/ccg/tune"
	"ccgview/ccg/view"
)

// analysis is a program, a plan and the fates of the contexts.
type analysis struct {
	*explain.Findings
	source  *source
	options options
	program *ccg.Program
	// pass is nil unless LLVM's pass made the plan.
	pass *pass
	// measured is nil for code alone.
	measured *profile.Matched
	evidence view.Evidence
	// prediction is what an audit is compared with, or nil.
	prediction *study
	// fitted says that the thresholds in options were found from the code.
	fitted  bool
	assumed []view.Obstacle
	change  *view.Change
	// fixes are the remedies that it assumes. Given are the options as they were asked for, and unfixed is the prediction for those alone, or nil.
	fixes   tune.Set
	given   view.Options
	unfixed *study
	// beforeFixes is what the build has without the fixes.
	beforeFixes replay.Totals
	// compared is set on the new side of a comparison.
	compared *comparison
	// planning is nil until [analysis.plans] is called.
	planning *planning

	obstacleNumbers map[string]int32
}

// study is an analysis with the helpers that answer questions about it.
type study struct {
	*analysis
	places   *namer
	rows     *rowMaker
	lists    *lister
	drawings *drawer
	// These are made at their first use.
	icicles     *icicles
	sourceCalls excerpt.Calls
}

func newStudy(a *analysis) *study {
	places := &namer{a}
	return &study{
		analysis: a, places: places, rows: &rowMaker{a, places},
		lists: &lister{analysis: a, places: places}, drawings: &drawer{analysis: a, places: places},
	}
}

func (a *analysis) changeSince(earlier *analysis) *view.Change {
	return new(changeFrom(earlier.Totals, a.Since(earlier.Replay)))
}

func changeFrom(before replay.Totals, change replay.Change) view.Change {
	return view.Change{Before: before, Gained: change.Gained, Lost: change.Lost, Reachable: change.Reachable}
}

// obstacleNumber is the rank of the obstacle with an id, or explain.NoObstacle.
func (a *analysis) obstacleNumber(id string) int32 {
	if a.obstacleNumbers == nil {
		a.obstacleNumbers = make(map[string]int32, len(a.Obstacles))
		for i := range a.Obstacles {
			a.obstacleNumbers[a.ID(a.Obstacles[i].Place)] = int32(i)
		}
	}
	if number, known := a.obstacleNumbers[id]; known {
		return number
	}
	return explain.NoObstacle
}

func (a *analysis) obstacle(id string) (*explain.Obstacle, error) {
	number := a.obstacleNumber(id)
	if number == explain.NoObstacle {
		return nil, badRequest("there is no obstacle %q with these options; the summary lists them", id)
	}
	return &a.Obstacles[number], nil
}

// stackID is a string because a JavaScript number cannot hold it.
func (a *analysis) stackID(frame ccg.Frame) string {
	return strconv.FormatUint(a.program.StackIDs[frame], 10)
}

func (a *analysis) allocation(call ccg.CallID) (*explain.Allocation, error) {
	if allocation := a.AllocationAt(call); allocation != nil {
		return allocation, nil
	}
	return nil, badRequest("call %d is no allocation", call)
}

// fate finds a context by the id of its row.
func (a *analysis) fate(row int) (replay.FateID, error) {
	if row < 1 || row > len(a.Fates) {
		return 0, badRequest("there is no context %d; they run from 1 to %d", row, len(a.Fates))
	}
	return replay.FateID(row - 1), nil
}

// allocationID is LLVM's id. Those that LLVM never numbers come after all that it could give.
func (a *analysis) allocationID(allocation *explain.Allocation) int {
	if allocation.Graph != nil {
		return int(allocation.Graph.First)
	}
	return len(a.program.Contexts) + int(allocation.Call)
}

func (a *analysis) hasSizes() bool { return a.Totals.Bytes > 0 }
