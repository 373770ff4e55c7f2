package analysis

import (
	"fmt"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/backend"
	"ccgview/ccg/internal/cxxname"
	"ccgview/ccg/internal/wording"
	"ccgview/ccg/load/fault"
)

var harmsOfClones = map[ccg.Copying]string{
	ccg.ComputedGoto:  "which has a computed goto, so the clone can jump into the original",
	ccg.DefinesSymbol: "whose inline assembly defines a name that must not be defined twice",
	ccg.InlinesSymbol: "and may inline into each copy a function whose assembly defines a name",
}

// brokenFunctions are those that the plan clones although they cannot be copied, the worst first.
func (a *Analysis) brokenFunctions() (broken []*ccg.Function) {
	for _, id := range backend.BrokenBy(a.Program, a.Plan) {
		// A name that is defined twice fails the link, so a finished build has none.
		if f := &a.Program.Functions[id]; !a.Evidence.isLinked || f.Copying == ccg.ComputedGoto {
			broken = append(broken, f)
		}
	}
	slices.SortStableFunc(broken, func(f, g *ccg.Function) int { return int(g.Copying) - int(f.Copying) })
	return broken
}

// breakage says in sentences how the link breaks the program, if it does.
func (a *Analysis) breakage() string {
	broken := a.brokenFunctions()
	if len(broken) == 0 {
		return a.danglingCall()
	}
	worst, verb, others := broken[0], "breaks", ""
	if worst.Copying == ccg.InlinesSymbol || !a.Evidence.hasCode {
		verb = "may break"
	}
	if len(broken) > 1 {
		others = " It also clones " + wording.Count(len(broken)-1, "other function") + " that cannot be copied."
	}
	return fmt.Sprintf("The link %s the program: it clones %s, %s.%s Build with the files of ccgview tune, or with ccgview replan.",
		verb, cxxname.Short(worst.Symbol()), harmsOfClones[worst.Copying], others)
}

// danglingCall says in sentences that the link fails for a missing clone, if it does.
func (a *Analysis) danglingCall() string {
	if len(a.Plan.Dangling) == 0 {
		return ""
	}
	callee := &a.Program.Functions[a.Program.Calls[a.Plan.Dangling[0].Call].Callee]
	return fmt.Sprintf("The link fails: it calls a clone of %s that it never makes, "+
		"since it mixes up the static functions of source files with one name. "+
		"Give the compiler paths that differ, such as absolute ones, or build with ccgview replan.", cxxname.Short(callee.Symbol()))
}

// checkClones refuses a plan that clones a function whose code was not seen.
func checkClones(program *ccg.Program, plan *ccg.Plan) error {
	for _, clone := range plan.Clones {
		if f := &program.Functions[clone.Func]; f.Copying == ccg.Unchecked {
			return &fault.Error{
				Problem: fmt.Sprintf("the plan would clone %s, and the inputs do not show whether it can be copied",
					cxxname.Short(f.Symbol())),
				Next: "Give the whole objects, and not only their summaries.",
			}
		}
	}
	return nil
}
