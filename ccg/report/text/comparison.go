package text

import (
	"io"

	"ccgview/ccg/internal/wording"
	"ccgview/ccg/view"
)

// WriteComparison prints what has changed between two analyses.
func WriteComparison(w io.Writer, c view.Comparison, t Terminal) error {
	p := &printer{terminal: t, Measure: view.Measure{Sized: c.HasSizes}}
	p.side("Old", c.Old, c.Old.Notes)
	p.blank()
	p.side("New", c.New, c.New.OwnNotes(c.Old))
	p.blank()
	p.prose(headingStyle, "", c.Headline)
	p.caveats(c.Caveats)
	for _, note := range c.Notes {
		p.prose(faintStyle, "", note)
	}
	p.blank()
	rows := [][]textCell{headerRow("", "old", "new", "change")}
	for _, f := range c.Figures {
		rows = append(rows, []textCell{{text: f.Label}, {text: f.Old}, {text: f.New}, {f.Change, headingStyle}})
	}
	p.table("lrrr", rows)
	p.changedAllocations(c)
	p.changedObstacles(c)
	if c.FunctionCount > 0 {
		p.heading("Function clones that changed (%s)", wording.PartOf(len(c.Functions), c.FunctionCount))
		rows = [][]textCell{headerRow("old", "new", "change", "function")}
		for _, f := range c.Functions {
			old, now := wording.Number(f.Old), wording.Number(f.New)
			rows = append(rows, []textCell{{text: old}, {text: now}, {f.Text, headingStyle}, {text: f.Site.Text()}})
		}
		p.table("rrrl", rows)
	}
	return p.writeTo(w)
}

func (p *printer) side(name string, o view.Side, notes []string) {
	p.prose(headingStyle, name+": ", o.Label())
	const indent = "     "
	if o.NothingCold != nil {
		p.prose(plainStyle, indent, "Nothing is cold. "+o.NothingCold.Why)
	} else {
		p.prose(plainStyle, indent, o.Claim.Headline(view.Measure{Sized: o.HasSizes}, o.Totals))
	}
	if o.Claim.Caveat != "" {
		p.prose(faintStyle, indent, o.Claim.Caveat)
	}
	for _, note := range notes {
		p.prose(faintStyle, indent, "Note: "+note)
	}
	p.assumed(o.Assumed)
}

func (p *printer) caveats(caveats []string) {
	for _, caveat := range caveats {
		p.prose(missedStyle, "Note: ", caveat)
	}
}

func (p *printer) changedAllocations(c view.Comparison) {
	if c.AllocationCount == 0 {
		p.heading("No allocation gained or lost")
		return
	}
	p.heading("Allocations that gained and lost (%s)%s", wording.PartOf(len(c.Allocations), c.AllocationCount), p.unit())
	rows := [][]textCell{headerRow("old hinted", "new hinted", "change", "allocation")}
	for _, change := range c.Allocations {
		rows = append(rows, p.allocationChange(change))
	}
	p.table("rrll", rows)
}

func (p *printer) unit() string {
	if p.Sized {
		return ""
	}
	return ", in contexts"
}

var tones = map[bool]style{true: missedStyle, false: goodStyle}

func (p *printer) allocationChange(change view.AllocationChange) []textCell {
	old, now := change.Totals()
	before, after := p.Figure(view.OutcomesOf(old).Hinted), p.Figure(view.OutcomesOf(now).Hinted)
	return []textCell{{text: before}, {text: after}, {change.Text, tones[change.Worse]}, {text: ChangedAllocation(change)}}
}

// ChangedAllocation names an allocation of a comparison.
func ChangedAllocation(change view.AllocationChange) string {
	a := change.Subject()
	return a.Text() + a.Qualifier() + change.Alone()
}

func (p *printer) changedObstacles(c view.Comparison) {
	if c.ObstacleCount == 0 {
		return
	}
	p.heading("Obstacles that came, went or changed (%s)%s", wording.PartOf(len(c.Obstacles), c.ObstacleCount), p.unit())
	rows := [][]textCell{headerRow("", "old cost", "new cost", "change", "obstacle")}
	for _, change := range c.Obstacles {
		old, now := change.Costs()
		s, subject := tones[change.Worse], obstacleLine(*change.Subject())
		rows = append(rows, []textCell{
			{string(change.Status), s}, {text: p.Figure(old)}, {text: p.Figure(now)}, {change.Text, s}, {text: subject},
		})
	}
	p.table("lrrrl", rows)
}

// WriteSinceBaseline prints how a summary differs from a saved one, with the first of the losers; 0 means all.
func WriteSinceBaseline(w io.Writer, since view.SinceBaseline, top int, t Terminal) error {
	p := &printer{terminal: t, Measure: view.Measure{Sized: since.HasSizes}}
	p.heading("Since the baseline")
	p.prose(plainStyle, "", since.Headline)
	p.caveats(since.Caveats)
	if losers := view.FirstRows(since.Losers, top); len(losers) > 0 {
		p.heading("Allocations that lost (%s)%s", wording.PartOf(len(losers), len(since.Losers)), p.unit())
		rows := [][]textCell{headerRow("old hinted", "new hinted", "change", "allocation")}
		for _, change := range losers {
			rows = append(rows, p.allocationChange(change))
		}
		p.table("rrrl", rows)
	}
	return p.writeTo(w)
}
