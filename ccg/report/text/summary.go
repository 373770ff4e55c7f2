package text

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/internal/wording"
	"ccgview/ccg/view"
)

// WriteHeadline prints the start of a summary, which need not wait for its ladder.
func (t Terminal) WriteHeadline(s view.Overview) error {
	p := t.printer(s.HasSizes)
	p.inputs(s)
	p.blank()
	if s.NothingCold != nil {
		p.prose(wrongStyle, "", s.Claim.Breakage)
		p.nothingCold(*s.NothingCold, s.Totals)
		return p.flush()
	}
	p.headline(s.Claim, s.Totals)
	p.caveat(s.Claim)
	p.assumed(s.Assumed)
	if len(s.Fixed) > 0 {
		p.prose(missedStyle, "", s.FixedText())
	}
	p.blank()
	p.totals(s.Totals)
	return p.flush()
}

// WriteSummary prints what follows [Terminal.WriteHeadline], with any what-ifs.
func (t Terminal) WriteSummary(s view.FullSummary, whatIfs []view.WhatIf) error {
	if s.NothingCold != nil {
		return nil
	}
	p := t.printer(s.HasSizes)
	p.ladder(s.Ladder)
	p.losses(s.Losses, s.Totals)
	p.disagreements(s.Predicted, s.Disagreements)
	p.owners(s.Owners, s.OwnerCount)
	p.allocations(s.Allocations, s.AllocationCount)
	p.obstacles("Obstacles", s.Obstacles, s.ObstacleCount, whatIfs)
	for _, whatIf := range whatIfs {
		p.whatIf(whatIf)
	}
	p.heading("Clang flags for these settings")
	p.flags(s.ClangFlags.Compile, s.ClangFlags.Link)
	return p.flush()
}

func (p *printer) inputs(o view.Overview) {
	const mostInputs = 5
	for _, input := range view.FirstRows(o.Inputs, mostInputs) {
		p.line(faintStyle, "%s (%s, %s)", input.Name, input.Format, wording.Bytes(uint64(input.Size)))
	}
	if more := len(o.Inputs) - mostInputs; more > 0 {
		p.line(faintStyle, "and %s", wording.Count(more, "more file"))
	}
	p.prose(faintStyle, "", o.QuietNotes...)
	p.prose(plainStyle, "Note: ", o.Notes...)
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
	p.heading("Allocations (%s)%s", wording.PartOf(len(list), total), p.unit())
	totals := make([]view.Totals, len(list))
	for i, a := range list {
		totals[i] = a.Totals
	}
	parts := view.Columns(totals...)
	titles := append([]string{"id"}, partTitles(parts)...)
	rows := [][]textCell{headerRow(append(titles, "copies", "allocation")...)}
	for _, a := range list {
		row := append([]textCell{{text: strconv.Itoa(a.ID)}}, p.partCells(parts, a.Totals)...)
		rows = append(rows, append(row, textCell{text: wording.Number(a.Copies)}, textCell{text: allocationText(a)}))
	}
	p.table(strings.Repeat("r", len(titles))+"rl", rows)
}

func allocationText(a view.Allocation) string {
	text := a.Text() + a.Qualifier()
	if a.HintedAtMatching != ccg.None {
		text += "; hinted " + wording.Kind(a.HintedAtMatching) + " without a clone"
	}
	return text
}
