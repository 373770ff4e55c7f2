package view

import (
	"fmt"

	"ccgview/ccg/internal/wording"
)

// The names of the two plans.
const (
	LLVMPlanName = "LLVM's plan"
	BestPlanName = "Best plan"
)

// Plans sets LLVM's plan beside the best one that ccgview finds for the same code.
type Plans struct {
	LLVM Totals `json:"llvm"`
	// Best is missing if it was not worked out.
	Best *Totals `json:"best,omitempty"`
	// Unlimited is the best plan without the option "max-clones", if that has held it back.
	Unlimited *Totals `json:"unlimited,omitempty"`
	// Verdict says in sentences what the best plan gains, and how far that can be trusted.
	Verdict string `json:"verdict"`
}

// Replanned is what the replan command has done.
type Replanned struct {
	Version int   `json:"version"`
	Plans   Plans `json:"plans"`
	// HasSizes is as in an [Overview].
	HasSizes bool `json:"hasSizes"`
	// Files are the indexes that were written, and Changed counts those with other lists than before.
	Files   []string `json:"files"`
	Changed int      `json:"changed"`
	// Notes are sentences about the inputs.
	Notes []string `json:"notes"`
}

// NamedPlan is one row of the comparison.
type NamedPlan struct {
	Name string
	Totals
}

// Rows lists the plans that were worked out.
func (p *Plans) Rows() []NamedPlan {
	rows := []NamedPlan{{LLVMPlanName, p.LLVM}}
	if p.Best != nil {
		rows = append(rows, NamedPlan{BestPlanName, *p.Best})
	}
	return rows
}

// Gain says in a sentence how the best plan differs from LLVM's.
func (m Measure) Gain(llvm, best Totals) string {
	before, after := OutcomesOf(llvm), OutcomesOf(best)
	hints := "as much as LLVM's"
	if m.Weight(after.Hinted) > m.Weight(before.Hinted) {
		hints = m.Amount(Without(after.Hinted, before.Hinted)) + " more than LLVM's"
	} else if m.Weight(after.Hinted) < m.Weight(before.Hinted) {
		hints = m.Amount(Without(before.Hinted, after.Hinted)) + " less than LLVM's"
	}
	clones := "as many clones"
	if added := best.FunctionClones - llvm.FunctionClones; added > 0 {
		clones = wording.Count(added, "more clone")
	} else if added < 0 {
		clones = wording.Count(-added, "clone") + " fewer"
	}
	if after.Wrong.Contexts == 0 && before.Wrong.Contexts > 0 {
		clones += " and no wrong hint"
	}
	return fmt.Sprintf("The best plan hints %s, with %s.", hints, clones)
}
