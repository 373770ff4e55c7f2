package text

import (
	"math"
	"strings"

	"ccgview/ccg/internal/wording"
	"ccgview/ccg/view"
)

func (p *printer) caveat(c view.Claim) {
	if c.Caveat != "" {
		p.prose(missedStyle, c.Label+": ", c.Caveat)
	}
}

func (p *printer) breakage(c view.Claim) {
	if c.Breakage != "" {
		p.prose(wrongStyle, "", c.Breakage)
	}
}

func (p *printer) headline(c view.Claim, t view.Totals) {
	o := view.OutcomesOf(t)
	p.breakage(c)
	c.Breakage = ""
	p.prose(headingStyle, "", c.Headline(p.Measure, t))
	if o.Wrong.Contexts > 0 {
		p.prose(wrongStyle, "", "Wrongly hinted, though not cold: "+p.FullAmount(o.Wrong)+".")
	}
}

// totals prints what became of the cold contexts and of the others.
func (p *printer) totals(t view.Totals) {
	o := view.OutcomesOf(t)
	rows := [][]textCell{headerRow("", p.ifSized("bytes"), "contexts")}
	whole := func(label string, all view.Tally) {
		rows = append(rows, []textCell{{text: label}, {text: p.ifSized(wording.Bytes(all.Bytes))}, {text: wording.Number(all.Contexts)}})
	}
	part := func(label string, some, all view.Tally, s style) {
		if some.Contexts == 0 {
			s = faintStyle
		}
		rows = append(rows, []textCell{
			{"  " + label, s}, {p.ifSized(wording.Bytes(some.Bytes)), s}, {wording.Number(some.Contexts), s},
			{wording.Percent(p.Weight(some), p.Weight(all)), s}, {shareBar(p.Weight(some), p.Weight(all)), s},
		})
	}
	whole("cold", o.Cold)
	part(wording.Hinted, o.Hinted, o.Cold, goodStyle)
	if o.Dependent.Contexts > 0 {
		part(wording.CallerDependent, o.Dependent, o.Cold, missedStyle)
	}
	part(wording.Missed, o.Missed, o.Cold, missedStyle)
	if o.Unknown.Contexts > 0 {
		part(wording.Unknown, o.Unknown, o.Cold, plainStyle)
	}
	whole("not cold", o.NotCold)
	part(wording.WronglyHinted, o.Wrong, o.NotCold, wrongStyle)
	if o.MaybeWrong.Contexts > 0 {
		part(wording.MaybeWronglyHinted, o.MaybeWrong, o.NotCold, wrongStyle)
	}
	if o.UnknownNotCold.Contexts > 0 {
		part(wording.Unknown, o.UnknownNotCold, o.NotCold, plainStyle)
	}
	p.table("lrrrl", rows)
	if t.AmbiguousContexts > 0 {
		p.prose(faintStyle, "  ", "Of both kinds, "+p.FullAmount(view.Tally{Contexts: t.AmbiguousContexts, Bytes: t.AmbiguousBytes})+" get the "+view.AmbiguousHint.Words()+".")
	}
}

func (p *printer) ifSized(text string) string {
	if p.Sized {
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
