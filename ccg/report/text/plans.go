package text

import (
	"ccgview/ccg/internal/wording"
	"ccgview/ccg/view"
)

// plans prints LLVM's plan beside the best one.
func (p *printer) plans(plans view.Plans) {
	p.heading("Plans")
	p.table("lrrrr", [][]textCell{planHeader(), p.planRow("LLVM's plan", plans.LLVM), p.planRow("Best plan", *plans.Best)})
	p.prose(plainStyle, "  ", plans.Verdict)
}

func planHeader() []textCell {
	return headerRow("", wording.Hinted, "", wording.WronglyHinted, "clones")
}

func (p *printer) planRow(name string, totals view.Totals) []textCell {
	o := view.OutcomesOf(totals)
	return []textCell{
		{text: name}, p.amountCell(o.Hinted, goodStyle), {text: p.Share(o.Hinted, o.Cold)},
		p.amountCell(o.Wrong, wrongStyle), {text: wording.Number(totals.FunctionClones)},
	}
}

// WriteReplanned says what was written into a folder, and what it will do.
func (t Terminal) WriteReplanned(r view.Replanned, folder string) error {
	p := t.printer(r.HasSizes)
	p.prose(plainStyle, "Note: ", r.Notes...)
	p.line(plainStyle, "Wrote %s to %s, %s with new lists.", wording.Count(len(r.Files), "index file"), folder, wording.Number(r.Changed))
	p.plans(r.Plans)
	return p.flush()
}
