// Package analysis finds what becomes of the contexts of some inputs.
//
// Each kind of [Evidence] has a constructor, in predicted.go or built.go, and [Source.Analyse]
// chooses among them. An [Analysis] never changes. A what-if, a set of remedies or the best
// plan gives a new one.
package analysis

import (
	"errors"
	"fmt"

	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/profile"
	"ccgview/ccg/replay"
	"ccgview/ccg/tune"
	"ccgview/ccg/view"
)

// ErrBadRequest marks an error in what was asked, and not in the files.
var ErrBadRequest = errors.New("bad request")

type requestError string

func (e requestError) Error() string        { return string(e) }
func (e requestError) Is(target error) bool { return target == ErrBadRequest }

// BadRequest returns an error that is [ErrBadRequest].
func BadRequest(format string, args ...any) error { return requestError(fmt.Sprintf(format, args...)) }

// Premises are what an analysis starts from, and hands on to those that are derived from it.
type Premises struct {
	Evidence Evidence
	// Asked is the request. Options differ from it in thresholds that were found, and in what remedies change.
	Asked   Request
	Options Options
	// Fitted says that the thresholds were found from the code or the build.
	Fitted bool
	// Fixes are the remedies that are taken as applied.
	Fixes tune.Set

	source *Source
	// beforeFixes is what the build has without the fixes.
	beforeFixes replay.Totals
	// resolved has the ids of the obstacles that are taken as gone.
	resolved []string
	// quiet keeps the steps from the progress report.
	quiet bool
}

// Analysis is a program, a plan and the fates of the contexts. It is not safe for concurrent use.
type Analysis struct {
	Premises
	*explain.Findings
	// Pass is nil unless LLVM's pass made the plan.
	Pass *Pass
	// Prediction is what a plan that was read is compared with, or nil.
	Prediction *Analysis
	// isLive says that the bytes of the fates are the live ones.
	isLive bool

	// These are found at their first use.
	planning        *planning
	ties            *view.TieRange
	obstacleNumbers map[string]int32
}

func (p Premises) step(name string) {
	if !p.quiet {
		p.source.progress(view.Progress{Step: name})
	}
}

// run has LLVM's pass plan for a program, and replays the contexts through that plan.
func (p Premises) run(program *ccg.Program, measured *profile.Matched) (*Analysis, error) {
	pass, replayed, err := p.runUnexplained(program, measured)
	if err != nil {
		return nil, err
	}
	return &Analysis{Premises: p, Pass: pass, Findings: explain.Explain(replayed, pass.Result)}, nil
}

func (p Premises) runUnexplained(program *ccg.Program, measured *profile.Matched) (*Pass, *replay.Replay, error) {
	p.step("Cloning")
	replayUnder := replay.Start(program, measured, p.replayOptions())
	pass, err := runPass(program, p.Options.Options)
	if err != nil {
		return nil, nil, err
	}
	p.step("Replaying the contexts")
	return pass, replayUnder(pass.Plan), nil
}

func (p Premises) replayOptions() replay.Options {
	return replay.Options{TailCallDepth: p.Options.TailCallSearchDepth, InlineAtLink: p.Options.InlineAtLink}
}

// HasSizes reports whether contexts are weighed by their bytes, and not just counted.
func (a *Analysis) HasSizes() bool { return a.Totals.Bytes > 0 }

// Measure words the figures of the analysis.
func (a *Analysis) Measure() view.Measure { return view.Measure{Sized: a.HasSizes()} }

// ObstacleNumber is the rank of the obstacle with an id, or explain.NoObstacle.
func (a *Analysis) ObstacleNumber(id string) int32 {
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

// ChangeSince is nil unless an earlier analysis has the same contexts.
func (a *Analysis) ChangeSince(earlier *Analysis) *view.Change {
	if earlier.source != a.source || earlier.Evidence.HasProfile != a.Evidence.HasProfile {
		return nil
	}
	return new(changeFrom(earlier.Totals, a.Since(earlier.Replay)))
}

func changeFrom(before replay.Totals, change replay.Change) view.Change {
	return view.Change{Before: before, Gained: change.Gained, Lost: change.Lost, Reachable: change.Reachable}
}
