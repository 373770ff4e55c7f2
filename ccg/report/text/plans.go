package text

import (
	"io"

	"ccgview/ccg/internal/wording"
	"ccgview/ccg/view"
)

// plans prints LLVM's plan beside the best one.
func (p *printer) plans(plans *view.Plans) {
	if plans == nil {
		return
	}
	p.heading("Plans")
	if plans.Best == nil {
		p.prose(faintStyle, "  ", plans.Verdict+" Add --best-plan to see it.")
		return
	}
	rows := [][]textCell{headerRow("", wording.Hinted, "", wording.WronglyHinted, "clones")}
	for _, plan := range plans.Rows() {
		o := view.OutcomesOf(plan.Totals)
		rows = append(rows, []textCell{
			{text: plan.Name}, p.amountCell(o.Hinted, goodStyle), {text: p.Share(o.Hinted, o.Cold)},
			p.amountCell(o.Wrong, wrongStyle), {text: wording.Number(plan.FunctionClones)},
		})
	}
	p.table("lrrrr", rows)
	p.prose(plainStyle, "  ", plans.Verdict)
}

// WriteReplanned says what was written into a folder, and what it will do.
func WriteReplanned(w io.Writer, r view.Replanned, folder string, t Terminal) error {
	p := &printer{terminal: t, Measure: view.Measure{Sized: r.HasSizes}}
	for _, note := range r.Notes {
		p.prose(plainStyle, "Note: ", note)
	}
	p.line(plainStyle, "Wrote %s to %s, %s with new lists.", wording.Count(len(r.Files), "index file"), folder, wording.Number(r.Changed))
	p.plans(&r.Plans)
	return p.writeTo(w)
}
