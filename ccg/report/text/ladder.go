package text

import "ccgview/ccg/view"

// ladder prints the rungs, and then what each takes.
func (p *printer) ladder(ladder *view.Ladder) {
	if ladder == nil {
		return
	}
	p.heading(view.LadderTitle)
	rows := [][]textCell{planHeader()}
	for _, rung := range ladder.Rungs {
		rows = append(rows, p.planRow(rung.Name, rung.Totals))
	}
	p.table("lrrrr", rows)
	const indent = "      "
	for _, rung := range ladder.Briefly() {
		p.line(headingStyle, "  %s", rung.Name)
		p.prose(plainStyle, indent, rung.What, "Price: "+rung.Price)
		if rung.Command != "" {
			p.prose(faintStyle, indent, rung.Build)
			p.line(plainStyle, "%s%s", indent, rung.Command)
		}
	}
	if ladder.Unsearched {
		p.prose(faintStyle, "  ", ladder.Note+" Add --ladder to try them anyway.")
	} else {
		p.prose(faintStyle, "  ", ladder.Note)
	}
}
