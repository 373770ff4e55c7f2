package text

import (
	"ccgview/ccg/internal/wording"
	"ccgview/ccg/view"
)

// WriteComparison prints what has changed between two analyses.
func (t Terminal) WriteComparison(c view.Comparison) error {
	p := t.printer(c.HasSizes)
	old, now := c.Sides()
	p.side("Old", old)
	p.blank()
	p.side("New", now)
	p.blank()
	p.prose(headingStyle, "", c.Headline)
	p.prose(missedStyle, "Note: ", c.Caveats...)
	p.prose(faintStyle, "", c.Notes...)
	p.blank()
	rows := [][]textCell{headerRow("", "old", "new", "change")}
	for _, f := range c.Figures {
		rows = append(rows, []textCell{{text: f.Label}, {text: f.Old}, {text: f.New}, {f.Change, headingStyle}})
	}
	p.table("lrrr", rows)
	if c.AllocationCount == 0 {
		p.heading("No allocation gained or lost")
	}
	allocations, obstacles, functions := c.Tables()
	p.changes(allocations, p.unit())
	p.changes(obstacles, p.unit())
	p.changes(functions, "")
	return p.flush()
}

func (p *printer) side(name string, o view.Side) {
	p.prose(headingStyle, name+": ", o.Label())
	const indent = "     "
	p.prose(plainStyle, indent, o.Verdict())
	p.prose(faintStyle, indent, o.Claim.Caveat)
	for _, note := range o.Notes {
		p.prose(faintStyle, indent, "Note: "+note)
	}
	p.assumed(o.Assumed)
}

func (p *printer) unit() string { return onlyIf(!p.Sized, ", in contexts") }

var tones = map[bool]style{true: missedStyle, false: goodStyle}

func (p *printer) changes(table view.ChangeTable, unit string) {
	if table.Count == 0 {
		return
	}
	p.heading("%s (%s)%s", table.Title, wording.PartOf(len(table.Rows), table.Count), unit)
	rows := [][]textCell{headerRow("", "old "+table.Unit, "new "+table.Unit, "change", table.Subject)}
	for _, row := range table.Rows {
		tone := tones[row.Worse]
		rows = append(rows, []textCell{
			{string(row.Status), tone}, {text: row.Old}, {text: row.New}, {row.RowChange.Text, tone},
			{text: row.Site.Text() + row.Qualifier},
		})
	}
	p.table("lrrrl", rows)
}

// WriteSinceBaseline prints how a summary differs from a saved one, with the first of the losers; 0 means all.
func (t Terminal) WriteSinceBaseline(since view.SinceBaseline, top int) error {
	p := t.printer(since.HasSizes)
	p.heading("Since the baseline")
	p.prose(plainStyle, "", since.Headline)
	p.prose(missedStyle, "Note: ", since.Caveats...)
	p.changes(p.AllocationTable("Allocations that lost", view.FirstRows(since.Losers, top), len(since.Losers)), p.unit())
	return p.flush()
}
