package text

import (
	"strconv"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/internal/wording"
	"ccgview/ccg/view"
)

// WriteExplanation prints what became of one allocation, and any what-ifs, for
// a person to read. Each list has at most top rows, or all if top is 0.
func (t Terminal) WriteExplanation(e view.Explanation, assumed []view.Obstacle, whatIfs []view.WhatIf, top int) error {
	p := t.printer(e.HasSizes)
	p.line(headingStyle, "Allocation %d: %s", e.Allocation.ID, allocationText(e.Allocation))
	if len(e.Frames) > 1 {
		for i, frame := range e.Frames {
			relation := "inlined into"
			if i == 0 {
				relation = "called in"
			}
			p.line(faintStyle, "  %s %s", relation, frame.Text())
		}
	}
	p.blank()
	if e.Allocation.Totals.ColdContexts > 0 {
		p.headline(e.Claim, e.Allocation.Totals)
	}
	if e.Allocation.HintedAtMatching != ccg.None {
		p.prose(plainStyle, "", "It got one hint for all of its callers when the profile was matched.")
	}
	p.caveat(e.Claim)
	p.assumed(assumed)
	if e.Allocation.Totals.Contexts > 0 {
		p.blank()
		p.totals(e.Allocation.Totals)
		p.copies(e.Copies)
		p.contexts(view.FirstRows(e.Contexts, top), len(e.Contexts))
		p.stacks(e.Stacks)
	}
	p.passages(e.Passages)
	p.obstacles("Obstacles", view.FirstRows(e.Obstacles, top), len(e.Obstacles), whatIfs)
	for _, whatIf := range whatIfs {
		p.whatIf(whatIf)
	}
	p.clones(view.FirstRows(e.Clones, top), e.CloneCount)
	return p.flush()
}

func (p *printer) copies(copies []view.Copy) {
	p.heading("Split")
	rows := [][]textCell{headerRow("copy", "hint", "cold", "not cold", "function")}
	for _, c := range copies {
		hint := view.Hints[c.Hint]
		share := func(t view.Tally, s style) textCell {
			if t.Contexts == 0 {
				return p.amountCell(t, s)
			}
			return textCell{p.FullAmount(t), s}
		}
		name := c.Name
		if c.Number < 0 {
			name = "one copy or another, depending on callers that were trimmed"
		}
		rows = append(rows, []textCell{
			{text: c.Hint.CopyWords(c.Number)}, {text: c.Hint.Words()},
			share(c.Cold, outcomeStyles[hint.Cold]), share(c.NotCold, outcomeStyles[hint.NotCold]), {text: name},
		})
	}
	p.table("llrrl", rows)
	for _, c := range copies {
		if c.Repeats.Contexts > 0 {
			repeats := p.FullAmount(c.Repeats) + " with the stack of a larger cold one"
			p.prose(wrongStyle, "  ", "Beside these, "+repeats+" is "+wording.MaybeWronglyHinted+" in "+c.Name+".")
		}
	}
}

func (p *printer) contexts(list []view.Context, total int) {
	p.heading("Contexts (%s)", wording.PartOf(len(list), total))
	measured := len(list) > 0 && list[0].Complete
	rows := [][]textCell{headerRow(
		"id", "kind", onlyIf(p.Sized, "bytes"),
		onlyIf(measured, "lifetime"), onlyIf(measured, "density"), onlyIf(measured, "frames kept"),
		"outcome", "ends in", "from",
	)}
	for _, c := range list {
		// The id is LLVM's, which `graph --context` takes.
		id := "-"
		if c.GraphID != 0 {
			id = strconv.Itoa(c.GraphID)
		}
		kept := wording.Number(c.Kept) + " of " + wording.Number(c.Depth)
		from := c.From.Text()
		if c.Reason != "" {
			from += "; " + strings.ToLower(c.Title) + " in " + c.Place
		}
		rows = append(rows, []textCell{
			{text: id}, {text: wording.Kind(c.Kind)}, {text: onlyIf(p.Sized, wording.Bytes(c.Bytes))},
			{text: average(c.Lifetime, " s")}, {text: average(c.Density, "")}, {text: onlyIf(measured, kept)},
			{c.Outcome.Words(), outcomeStyles[c.Outcome]}, {text: c.Hint.CopyWords(c.Copy)}, {text: from},
		})
	}
	p.table("rlrrrrlll", rows)
}

// average has three digits and no exponent, or is empty if it was not measured.
func average(value *float32, unit string) string {
	if value == nil {
		return ""
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(float64(*value), 'g', 3, 32), 64) // It was just printed.
	return strconv.FormatFloat(rounded, 'f', -1, 64) + unit
}

func (p *printer) stacks(details []view.ContextDetail) {
	if len(details) == 0 {
		p.line(faintStyle, "  --stacks shows their frames, and the copy that each runs in.")
	}
	for _, d := range details {
		p.heading("Context %s: %s, %s", d.Key, p.FullAmount(d.Tally), d.Outcome.Words())
		p.prose(plainStyle, "  ", d.Trimming)
		rows := [][]textCell{headerRow("runs in", "", "frame")}
		for _, frame := range d.Stack {
			runs, note := textCell{wording.Copy(frame.Copy), faintStyle}, textCell{style: faintStyle}
			if frame.Copy != 0 {
				runs = textCell{d.Hint.CopyWords(frame.Copy), goodStyle}
			}
			switch {
			case frame.Blocks:
				note = textCell{"obstacle", missedStyle}
			case frame.Trimmed:
				note.text = "trimmed"
			case frame.Inlined:
				note.text = "inlined"
			}
			rows = append(rows, []textCell{runs, note, {text: frame.Text()}})
		}
		p.table("lll", rows)
		if more := d.Depth - len(d.Stack); more > 0 {
			p.line(faintStyle, "  and %s", wording.Count(more, "more frame"))
		}
	}
}

func (p *printer) clones(list []view.Clone, total int) {
	if total == 0 {
		return
	}
	p.heading("Function clones on the way (%s)", wording.PartOf(len(list), total))
	for _, clone := range list {
		p.line(goodStyle, "  %s", clone.Name)
		p.prose(plainStyle, "      ", clone.Why)

		const mostCallers = 3
		var callers []string
		for _, caller := range view.FirstRows(clone.Callers, mostCallers) {
			text := caller.Text()
			if caller.Inlined != nil {
				text += " through " + caller.Inlined.Text()
			}
			callers = append(callers, text)
		}
		if more := clone.CallerCount - len(callers); more > 0 {
			callers = append(callers, "and "+wording.Number(more)+" more")
		}
		if len(callers) > 0 {
			p.prose(faintStyle, "      ", "Called by "+strings.Join(callers, ", ")+".")
		}
	}
}
