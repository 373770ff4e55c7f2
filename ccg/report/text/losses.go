package text

import (
	"ccgview/ccg/internal/wording"
	"ccgview/ccg/view"
)

// losses follows the cold memory through the build, a step in each row.
func (p *printer) losses(losses []view.Loss, t view.Totals) {
	o := view.OutcomesOf(t)
	p.heading(view.LossesTitle)
	rows := [][]textCell{headerRow("", "lost", "left")}
	row := func(title string, lost textCell, left view.Tally, note string) {
		bar := shareBar(p.Weight(left), p.Weight(o.Cold))
		rows = append(rows, []textCell{{text: title}, lost, {text: p.Amount(left)}, {bar, goodStyle}, {note, faintStyle}})
	}
	row("Cold", textCell{}, o.Cold, "")
	for _, loss := range losses {
		lost, note := textCell{p.Lost(loss), faintStyle}, loss.Detail()
		if loss.Lost().Contexts > 0 {
			lost.style = missedStyle
		}
		if loss.AtRisk.Contexts > 0 {
			note += "; " + p.Amount(loss.AtRisk) + " of it " + wording.CallerDependent
		}
		row(loss.Title(), lost, loss.Left, note)
	}
	row("Hinted", textCell{}, o.Hinted, "")
	p.table("lrrll", rows)
}
