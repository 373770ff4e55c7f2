package report

import (
	"fmt"
	"math"
	"strings"

	"ccgview/ccg/draw"
)

// outcomes are Totals as tallies.
type outcomes struct {
	cold, hinted, dependent, missed Tally
	notCold, wrong, maybeWrong      Tally
}

func outcomesOf(t Totals) outcomes {
	return outcomes{
		cold:       Tally{Contexts: t.ColdContexts, Bytes: t.ColdBytes},
		hinted:     Tally{Contexts: t.HintedColdContexts, Bytes: t.HintedColdBytes},
		dependent:  Tally{Contexts: t.CallerDependentColdContexts, Bytes: t.CallerDependentColdBytes},
		missed:     Tally{Contexts: t.MissedColdContexts, Bytes: t.MissedColdBytes},
		notCold:    Tally{Contexts: t.Contexts - t.ColdContexts, Bytes: t.Bytes - t.ColdBytes},
		wrong:      Tally{Contexts: t.WronglyHintedContexts, Bytes: t.WronglyHintedBytes},
		maybeWrong: Tally{Contexts: t.MaybeWronglyHintedContexts, Bytes: t.MaybeWronglyHintedBytes},
	}
}

func (p *printer) headline(t Totals) {
	o := outcomesOf(t)
	cold := draw.Count(o.cold.Contexts, "cold context")
	if p.sized {
		cold = draw.Bytes(o.cold.Bytes) + " of cold memory"
	}
	p.prose(headingStyle, "", fmt.Sprintf("%s of %s is hinted, with %s.",
		percentText(p.weight(o.hinted), p.weight(o.cold)), cold, draw.Count(t.FunctionClones, "function clone")))
	if o.wrong.Contexts > 0 {
		p.prose(wrongStyle, "", "Hinted cold but not cold: "+p.fullAmount(o.wrong)+".")
	}
}

// totals prints what became of the cold contexts and of the others.
func (p *printer) totals(t Totals) {
	o := outcomesOf(t)
	rows := [][]textCell{headerRow("", p.ifSized("bytes"), "contexts")}
	whole := func(label string, all Tally) {
		rows = append(rows, []textCell{{text: label}, {text: p.ifSized(draw.Bytes(all.Bytes))}, {text: draw.Number(all.Contexts)}})
	}
	part := func(label string, some, all Tally, s style) {
		if some.Contexts == 0 {
			s = faintStyle
		}
		rows = append(rows, []textCell{
			{"  " + label, s}, {p.ifSized(draw.Bytes(some.Bytes)), s}, {draw.Number(some.Contexts), s},
			{percentText(p.weight(some), p.weight(all)), s}, {shareBar(p.weight(some), p.weight(all)), s},
		})
	}
	whole("cold", o.cold)
	part("hinted", o.hinted, o.cold, goodStyle)
	if o.dependent.Contexts > 0 {
		part("at risk, depends on caller", o.dependent, o.cold, missedStyle)
	}
	part("missed", o.missed, o.cold, missedStyle)
	whole("not cold", o.notCold)
	part("wrongly hinted", o.wrong, o.notCold, wrongStyle)
	if o.maybeWrong.Contexts > 0 {
		part("maybe wrong, depends on caller", o.maybeWrong, o.notCold, wrongStyle)
	}
	p.table("lrrrl", rows)
}

func (p *printer) ifSized(text string) string {
	if p.sized {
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

func (p *printer) predictionNote() {
	p.prose(missedStyle, "Prediction: ", "a profile does not show the compiler's inlining or all of its virtual calls. "+
		"IR or ThinLTO objects give what the compiler decides.")
}
