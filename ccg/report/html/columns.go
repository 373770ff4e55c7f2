package html

import "ccgview/ccg/view"

// column is one outcome in a table.
type column struct {
	heading string
	// rare ones are left out if they would be empty.
	harmful, rare bool
}

var allocationColumns = []column{
	{heading: "Cold"},
	{heading: "Hinted"},
	{heading: "At risk", rare: true},
	{heading: "Missed"},
	{heading: "Unknown", rare: true},
	{heading: "Wrongly hinted", harmful: true},
	{heading: "Maybe wrongly hinted", harmful: true, rare: true},
}

func allocationFigures(t view.Totals) []view.Tally {
	o := view.OutcomesOf(t)
	return []view.Tally{o.Cold, o.Hinted, o.Dependent, o.Missed, o.Unknown, o.Wrong, o.MaybeWrong}
}

var obstacleColumns = []column{
	{heading: "Missed"},
	{heading: "At risk", rare: true},
	{heading: "Unknown", rare: true},
	{heading: "Wrongly hinted", harmful: true, rare: true},
	{heading: "Maybe wrongly hinted", harmful: true, rare: true},
}

func obstacleFigures(o view.Obstacle) []view.Tally {
	return []view.Tally{o.Blocked(), o.AtRisk, o.Unknown, o.Wrong, o.MaybeWrong}
}

// headings takes the sum of each column.
func (w *htmlWriter) headings(columns []column, sums []view.Tally) (cells markup) {
	for i, c := range columns {
		if !c.rare || sums[i].Contexts > 0 {
			cells += w.fill("heading", holes{"text": c.heading})
		}
	}
	return cells
}

func (w *htmlWriter) figures(columns []column, row, sums []view.Tally) (cells markup) {
	for i, c := range columns {
		var text any = w.cell(row[i])
		if c.harmful {
			text = w.harmCell(row[i])
		}
		if !c.rare || sums[i].Contexts > 0 {
			cells += w.fill("figure", holes{"heading": c.heading, "text": text})
		}
	}
	return cells
}
