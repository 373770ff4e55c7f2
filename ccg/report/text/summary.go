package text

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/internal/wording"
	"ccgview/ccg/view"
)

// WriteSummary prints a summary, and any what-ifs, for a person to read.
func WriteSummary(w io.Writer, s view.Summary, whatIfs []view.WhatIf, t Terminal) error {
	p := &printer{terminal: t, Measure: view.Measure{Sized: s.HasSizes}}
	p.inputs(s.Overview)
	p.blank()
	if s.NothingCold != nil {
		p.breakage(s.Claim)
		p.nothingCold(*s.NothingCold, s.Totals)
		return p.writeTo(w)
	}
	p.headline(s.Claim, s.Totals)
	p.caveat(s.Claim)
	p.assumed(s.Assumed)
	if len(s.Fixed) > 0 {
		p.prose(missedStyle, "", s.FixedText())
	}
	p.blank()
	p.totals(s.Totals)
	p.losses(s.Losses, s.Totals)
	p.disagreements(s.Predicted, s.Disagreements)
	p.plans(s.Plans)
	p.allocations(s.Allocations, s.AllocationCount)
	p.obstacles(s.Obstacles, s.ObstacleCount, whatIfs)
	for _, whatIf := range whatIfs {
		p.whatIf(whatIf)
	}
	p.heading("Clang flags for these settings")
	p.table("ll", [][]textCell{
		{{"compile", faintStyle}, {text: s.ClangFlags.Compile}},
		{{"link", faintStyle}, {text: s.ClangFlags.Link}},
	})
	return p.writeTo(w)
}

func (p *printer) inputs(o view.Overview) {
	const mostInputs = 5
	for _, input := range view.FirstRows(o.Inputs, mostInputs) {
		p.line(faintStyle, "%s (%s, %s)", input.Name, input.Format, wording.Bytes(uint64(input.Size)))
	}
	if more := len(o.Inputs) - mostInputs; more > 0 {
		p.line(faintStyle, "and %s", wording.Count(more, "more file"))
	}
	for _, note := range o.QuietNotes {
		p.prose(faintStyle, "", note)
	}
	for _, note := range o.Notes {
		p.prose(plainStyle, "Note: ", note)
	}
}

func (p *printer) nothingCold(n view.NothingCold, t view.Totals) {
	p.line(headingStyle, "Nothing is cold among %s.", wording.Count(t.Contexts, "context"))
	p.prose(plainStyle, "", n.Why)
	if len(n.Suggested) == 0 {
		return
	}
	var flags []string
	for _, name := range slices.Sorted(maps.Keys(n.Suggested)) {
		flags = append(flags, fmt.Sprintf("--%s=%v", name, n.Suggested[name]))
	}
	p.heading("Thresholds that suit this profile")
	p.line(plainStyle, "  %s", strings.Join(flags, " "))
}

func (p *printer) assumed(obstacles []view.Obstacle) {
	for _, o := range obstacles {
		p.prose(missedStyle, "Assumed resolved: ", obstacleLine(o))
	}
}

func (p *printer) allocations(list []view.Allocation, total int) {
	if p.Sized {
		p.heading("Allocations (%s)", wording.PartOf(len(list), total))
	} else {
		p.heading("Allocations (%s), in contexts", wording.PartOf(len(list), total))
	}
	var anyDependent, anyMaybeWrong bool
	for _, a := range list {
		anyDependent = anyDependent || a.Totals.CallerDependentColdContexts > 0
		anyMaybeWrong = anyMaybeWrong || a.Totals.MaybeWronglyHintedContexts > 0
	}
	// The columns for outcomes that depend on the caller vanish if they are empty.
	withoutEmpty := func(row []textCell) []textCell {
		if !anyDependent {
			row[3].text = ""
		}
		if !anyMaybeWrong {
			row[6].text = ""
		}
		return row
	}
	rows := [][]textCell{withoutEmpty(headerRow(
		"id", "cold", "hinted", "at risk", "missed", "wrong", "maybe wrong", "copies", "allocation"))}
	for _, a := range list {
		o := view.OutcomesOf(a.Totals)
		rows = append(rows, withoutEmpty([]textCell{
			{text: strconv.Itoa(a.ID)},
			p.amountCell(o.Cold, plainStyle),
			p.amountCell(o.Hinted, goodStyle),
			p.amountCell(o.Dependent, missedStyle),
			p.amountCell(o.Missed, missedStyle),
			p.amountCell(o.Wrong, wrongStyle),
			p.amountCell(o.MaybeWrong, wrongStyle),
			{text: wording.Number(a.Copies)},
			{text: allocationText(a) + p.UnknownPart(a.Totals)},
		}))
	}
	p.table("rrrrrrrrl", rows)
}

func allocationText(a view.Allocation) string {
	text := siteText(a.Site) + a.Way()
	if a.HintedAtMatching != ccg.None {
		text += "; hinted " + wording.Kind(a.HintedAtMatching) + " without a clone"
	}
	return text
}
