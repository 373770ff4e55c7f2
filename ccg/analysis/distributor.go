package analysis

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/load/thinindex"
	"ccgview/ccg/profile"
	"ccgview/ccg/view"
)

// PlannedLink is the best plan for a link that is under way.
type PlannedLink struct {
	Indexes []thinindex.File
	// BackendOptions are those of LLVM's that the backends need for it, beside the link's.
	BackendOptions []string
	// Headline says what it hints.
	Headline string
	// IsOfAnotherProgram says that the link only shares code with the program that was profiled.
	IsOfAnotherProgram bool
}

// PlanLink is [Analysis.Replan] for a link that waits. It does no more than the plan needs:
// it runs no pass of LLVM's, and explains nothing.
func (s *Source) PlanLink(r Request, indexes []thinindex.File) (*PlannedLink, error) {
	if err := s.checkForReplan(r.Options, len(indexes)); err != nil {
		return nil, err
	}
	// Whatever the objects were compiled with, they are what is linked.
	compiled, fits := s.compiledThresholds(r)
	thresholds, classify := r.filledFrom(compiled), s.bound().Reclassified
	if fits {
		classify = s.bound().Recorded
	}
	p, measured := s.premises(r, thresholds, Evidence{HasProfile: true}), classify(thresholds)
	program, measured := p.asLinked(measured.Program, measured)
	read, err := thinindex.Read(indexes, s.Objects, program)
	if err != nil {
		return nil, err
	}
	link := &PlannedLink{IsOfAnotherProgram: hasAnotherMain(program)}
	if link.IsOfAnotherProgram {
		// Nothing was measured of its stacks, so a clone would only guess.
		p.Options.MaxClones = 0
	}
	recorded := read.Recorded
	if unsafe := unsafeToPromote(program); len(unsafe) > 0 {
		link.BackendOptions = []string{"-disable-icp"}
		recorded = func(call ccg.CallID) bool { return read.Recorded(call) && !unsafe[call] }
	}
	plans, err := p.replan(measured, read, recorded)
	if err != nil {
		return nil, err
	}
	best := plans.best
	link.Headline = view.Claim{After: "is hinted"}.Headline(view.Measure{Sized: best.Totals.Bytes > 0}, best.Totals)
	link.Indexes, err = read.With(best.Plan)
	return link, err
}

// hasAnotherMain reports whether the code has a main that makes none of the calls of the profile's main.
func hasAnotherMain(program *ccg.Program) bool {
	main := profile.GUID("main")
	isMain := func(f ccg.Function) bool { return f.GUID == main && !f.External }
	isMatchedInMain := func(call ccg.Call) bool {
		return isMain(program.Functions[call.Func]) && (len(call.Stack) > 0 || call.Hint != ccg.None)
	}
	return slices.ContainsFunc(program.Functions, isMain) && !slices.ContainsFunc(program.Calls, isMatchedInMain)
}

// unsafeToPromote has the indirect calls of each function that may call one whose assembly can stand only once.
// A backend could inline a target that it has promoted, and a profile that was tuned without the objects may name one.
func unsafeToPromote(program *ccg.Program) map[ccg.CallID]bool {
	callers := map[ccg.FuncID]bool{}
	for _, call := range program.Calls {
		if call.Flags&ccg.Promoted == 0 {
			continue
		}
		if copying := program.Functions[call.Callee].Copying; copying == ccg.DefinesSymbol || copying == ccg.InlinesSymbol {
			callers[call.Func] = true
		}
	}
	unsafe := map[ccg.CallID]bool{}
	for id, call := range program.Calls {
		if call.Flags&ccg.Promoted != 0 && callers[call.Func] {
			unsafe[ccg.CallID(id)] = true
		}
	}
	return unsafe
}
