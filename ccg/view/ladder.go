package view

import (
	"cmp"
	"slices"
	"strings"

	"ccgview/ccg/internal/wording"
)

// LadderTitle heads a [Ladder].
const LadderTitle = "The way to more hints"

// LadderRequest asks for a [Ladder].
type LadderRequest struct {
	// EvenIfSlow searches for fixes and the best plan in a large program too.
	EvenIfSlow bool `json:"evenIfSlow,omitempty"`
}

// Ladder leads from the build as it is to the most hints that it can get. It is the same whatever an analysis assumes.
type Ladder struct {
	// Rungs start with the build as it is. Fixes that change no hint get no rung.
	Rungs []Rung `json:"rungs"`
	// Note says what the rungs leave out, and why.
	Note string `json:"note,omitempty"`
	// Unsearched says that the fixes, and perhaps the best plan, were left out only because the search takes long.
	Unsearched bool `json:"unsearched,omitempty"`
}

// FullSummary is a summary with its ladder, which takes much longer than the rest.
type FullSummary struct {
	Summary
	// Ladder is missing if nothing is cold.
	Ladder *Ladder `json:"ladder,omitempty"`
}

// Rung is one way to build the program. To see its result, assume its remedies under its plan.
type Rung struct {
	Name     string `json:"name"`
	Remedies []Fix  `json:"remedies"`
	BestPlan bool   `json:"bestPlan"`
	Totals   Totals `json:"totals"`
	// What, Price and Build are sentences, which the first rung lacks. Build leads up to the Command, if there is one.
	What    string `json:"what,omitempty"`
	Price   string `json:"price,omitempty"`
	Build   string `json:"build,omitempty"`
	Command string `json:"command,omitempty"`
}

// FirstRung is the build as it is, or as ccgview predicts it.
func FirstRung(totals Totals, isPrediction bool) Rung {
	rung := Rung{Name: "As built", Remedies: []Fix{}, Totals: totals}
	if isPrediction {
		rung.Name = "As predicted"
	}
	return rung
}

const bestPlanPrice = "ccgview becomes a step of the link, which must be a ThinLTO link."

// BestPlanRung is the best plan for the code as it is. Its verdict says how to build it.
func BestPlanRung(plans *Plans) Rung {
	return Rung{
		Name: "With the best plan", Remedies: []Fix{}, BestPlan: true, Totals: *plans.Best, What: plans.Verdict, Price: bestPlanPrice,
	}
}

// FixedRung is a build with the files of ccgview tune. Prices are those of its remedies, and the flag chooses its plan.
func FixedRung(remedies []Fix, prices []string, totals Totals, bestPlan bool, planFlag string) Rung {
	rung := Rung{
		Name: "With the fixes", Remedies: remedies, BestPlan: bestPlan, Totals: totals,
		What:    "The fixes are: " + TitlesOf(remedies) + ".",
		Build:   "Run this with the same files and options, and build as it says:",
		Command: strings.TrimSpace("ccgview tune FILE... -o tuned " + planFlag),
	}
	if bestPlan {
		rung.Name += " and the best plan"
		prices = append(slices.Clip(prices), bestPlanPrice)
	}
	rung.Price = cmp.Or(strings.Join(prices, " "), "None.")
	return rung
}

// Briefly gives the rungs above the first, for a reader who goes from one to the next. They repeat no price.
func (l *Ladder) Briefly() []Rung {
	rungs := slices.Clone(l.Rungs[1:])
	for i := 1; i < len(rungs); i++ {
		if further, isRepeated := strings.CutPrefix(rungs[i].Price, l.Rungs[i].Price); isRepeated {
			rungs[i].Price = "As above." + further
		}
	}
	return rungs
}

// BesideFixes says what the best plan does for code that is not compiled again.
func (m Measure) BesideFixes(best Totals) string {
	return "Without these fixes, the best plan hints " + m.HintedShare(best) +
		", with " + wording.Count(best.FunctionClones, "clone") + "."
}
