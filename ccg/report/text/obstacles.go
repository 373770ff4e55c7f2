package text

import (
	"slices"

	"ccgview/ccg/internal/wording"
	"ccgview/ccg/view"
)

// obstacles prints a ranked list of which total were found, each with its
// what-if if that was run.
func (p *printer) obstacles(title string, list []view.Obstacle, total int, whatIfs []view.WhatIf) {
	if total == 0 {
		return
	}
	p.heading("%s (%s)", title, wording.PartOf(len(list), total))
	const indent = "      "
	advised := map[string]bool{}
	for i, o := range list {
		if i > 0 {
			p.blank()
		}
		p.line(headingStyle, "%4d. %s", i+1, obstacleLine(o))
		p.prose(missedStyle, indent, p.Cost(o))
		p.prose(plainStyle, indent, o.What)
		if !advised[o.Advice] {
			advised[o.Advice] = true
			p.prose(plainStyle, indent, o.Advice)
		}
		p.prose(faintStyle, indent, o.NoWhatIf)
		if o.Resolvable && !slices.ContainsFunc(whatIfs, func(w view.WhatIf) bool { return w.Obstacle.ID == o.ID }) {
			p.line(faintStyle, "%sTry --what-if %s", indent, o.ID)
		}
	}
}

func obstacleLine(o view.Obstacle) string { return o.Title + ": " + o.Text() + o.Qualifier() }

func (p *printer) whatIf(w view.WhatIf) {
	p.heading("What if this were resolved? %s", obstacleLine(w.Obstacle))
	p.compare("then", w.Before, w.After)

	p.prose(headingStyle, "  ", "Alone, this "+p.Effect(w.Effect)+".")
	if further := w.WithBehind; further != nil {
		behind := wording.Count(further.Obstacles, "obstacle")
		p.prose(headingStyle, "  ", "With the "+behind+" right behind it, it "+p.Effect(further.Effect)+".")
	}

	const mostBehind = 5
	for _, o := range view.FirstRows(w.Behind, mostBehind) {
		p.prose(plainStyle, "  Behind it: ", obstacleLine(o)+". "+p.Cost(o))
	}
	if more := len(w.Behind) - mostBehind; more > 0 {
		p.line(faintStyle, "  and %s more", wording.Number(more))
	}
}

// compare sets the totals of now beside others, which have a heading.
func (p *printer) compare(heading string, earlier, later view.Totals) {
	rows := [][]textCell{headerRow("", "now", heading)}
	for _, part := range view.PartsShown(earlier, later) {
		s := outcomeStyles[part.Outcome]
		rows = append(rows, []textCell{{text: part.Words}, p.amountCell(part.Of(earlier), s), p.amountCell(part.Of(later), s)})
	}
	rows = append(rows, []textCell{
		{text: "function clones"}, {text: wording.Number(earlier.FunctionClones)}, {text: wording.Number(later.FunctionClones)},
	})
	p.table("lrr", rows)
}
