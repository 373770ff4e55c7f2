package text

import (
	"math"
	"strings"

	"ccgview/ccg/internal/wording"
	"ccgview/ccg/view"
)

func (p *printer) caveat(c view.Claim) {
	p.prose(plainStyle, "", c.WorthNote)
	p.prose(missedStyle, c.Label+": ", c.Caveat)
}

func (p *printer) headline(c view.Claim, t view.Totals) {
	o := view.OutcomesOf(t)
	p.prose(wrongStyle, "", c.Breakage)
	c.Breakage = ""
	lead, share, hasWorth := strings.Cut(c.Headline(p.Measure, t), " "+view.AllocatedLabel)
	p.prose(headingStyle, "", lead)
	if hasWorth {
		p.prose(plainStyle, "", view.AllocatedLabel+share)
	}
	if o.Wrong.Contexts > 0 {
		p.prose(wrongStyle, "", "Wrongly hinted, though not cold: "+p.FullAmount(o.Wrong)+".")
	}
}

// totals prints what became of the cold contexts and of the others.
func (p *printer) totals(t view.Totals) {
	o := view.OutcomesOf(t)
	rows := [][]textCell{headerRow("", onlyIf(p.Sized, "bytes"), "contexts")}
	part := func(label string, some, all view.Tally, s style) {
		if some.Contexts == 0 {
			s = faintStyle
		}
		rows = append(rows, []textCell{
			{"  " + label, s}, {onlyIf(p.Sized, wording.Bytes(some.Bytes)), s}, {wording.Number(some.Contexts), s},
			{p.Share(some, all), s}, {shareBar(p.Weight(some), p.Weight(all)), s},
		})
	}
	kind := func(label string, all view.Tally, harmful bool) {
		bytes := onlyIf(p.Sized, wording.Bytes(all.Bytes))
		rows = append(rows, []textCell{{text: label}, {text: bytes}, {text: wording.Number(all.Contexts)}})
		for _, shown := range view.PartsShown(t) {
			if shown.Harmful == harmful {
				part(shown.Words, shown.Of(t), all, outcomeStyles[shown.Outcome])
			}
		}
	}
	kind("cold", o.Cold, false)
	kind("not cold", o.NotCold, true)
	if o.UnknownNotCold.Contexts > 0 {
		part(wording.Unknown, o.UnknownNotCold, o.NotCold, plainStyle)
	}
	p.table("lrrrl", rows)
	if t.AmbiguousContexts > 0 {
		ambiguous := view.Tally{Contexts: t.AmbiguousContexts, Bytes: t.AmbiguousBytes}
		p.prose(faintStyle, "  ", "Counting both cold and "+
			"not-cold memory, "+p.FullAmount(ambiguous)+" get the "+view.AmbiguousHint.Words()+".")
	}
}

// onlyIf can hide a column, since a table leaves out an empty one.
func onlyIf(isShown bool, text string) string {
	if isShown {
		return text
	}
	return ""
}

// shareBar shows even the smallest part.
func shareBar(part, whole uint64) string {
	const length = 24
	if part == 0 {
		return ""
	}
	if blocks := int(math.Round(length * float64(part) / float64(whole))); blocks > 0 {
		return strings.Repeat("█", blocks)
	}
	return "▏"
}
