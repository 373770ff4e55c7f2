package view

import (
	"fmt"

	"ccgview/ccg/internal/wording"
)

// Plans sets LLVM's plan beside the best one that ccgview finds for the same code.
type Plans struct {
	LLVM Totals `json:"llvm"`
	// Best is missing if it was not worked out.
	Best *Totals `json:"best,omitempty"`
	// Unlimited is the best plan without the option "max-clones", if that has held it back.
	Unlimited *Totals `json:"unlimited,omitempty"`
	// Live has the figures of the same plans, if there is a better one and the profile tells.
	Live *LivePlans `json:"live,omitempty"`
	// Verdict says in sentences what the best plan gains, and how far that can be trusted.
	Verdict string `json:"verdict"`
}

// LivePlans is what each of the [Plans] is worth.
type LivePlans struct {
	LLVM      LiveFigures  `json:"llvm"`
	Best      LiveFigures  `json:"best"`
	Unlimited *LiveFigures `json:"unlimited,omitempty"`
}

// AddLive gives the figures and the verdict in live bytes too.
func (p *Plans) AddLive() {
	p.Live = &LivePlans{LLVM: LiveOf(p.LLVM), Best: LiveOf(*p.Best)}
	p.Verdict += fmt.Sprintf(" In live bytes, LLVM's plan hints %s and the best one %s",
		wording.Bytes(p.Live.LLVM.HintedBytes), wording.Bytes(p.Live.Best.HintedBytes))
	if p.Unlimited != nil {
		p.Live.Unlimited = new(LiveOf(*p.Unlimited))
		p.Verdict += fmt.Sprintf(", or %s without max-clones", wording.Bytes(p.Live.Unlimited.HintedBytes))
	}
	p.Verdict += "."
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
