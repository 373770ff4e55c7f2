package html

import (
	"fmt"
	"html"
	"strings"

	"ccgview/ccg/internal/wording"
	"ccgview/ccg/view"
)

// The size of a report's icicle, in boxes.
const (
	IcicleColumns = 60
	IcicleRows    = 20
)

// labelledShare is the width from which a box has room for more than a letter or two.
const labelledShare = 0.04

func (w *htmlWriter) losses() markup {
	if w.NothingCold != nil {
		return ""
	}
	o := view.OutcomesOf(w.Totals)
	step := func(title, amount, detail string, shares ...share) markup {
		stream := each(notEmpty(shares...), func(s share) markup {
			return w.fill("stream", holes{"paint": s.paint, "share": fmt.Sprintf("%.4f", w.fraction(s.Tally, o.Cold))})
		})
		return w.fill("loss", holes{"title": title, "amount": amount, "detail": detail, "stream": stream})
	}
	steps := step("Cold", w.Amount(o.Cold), "", share{Tally: o.Cold, paint: "paint-flow"})
	steps += each(w.Losses, func(l view.Loss) markup {
		return step(l.Title(), w.Lost(l), l.Detail(),
			share{Tally: l.Left, paint: "paint-flow"}, share{Tally: l.AtRisk, paint: "paint-dependent"},
			share{Tally: l.Unknown, paint: "paint-untold"}, share{Tally: l.Missed, paint: "paint-missed"})
	})
	steps += step("Hinted", w.Amount(o.Hinted), "", share{Tally: o.Hinted, paint: "paint-hinted"})
	return w.fill("losses", holes{"title": view.LossesTitle, "steps": steps})
}

func (w *htmlWriter) icicle() markup {
	if len(w.Icicle.Boxes) == 0 {
		return ""
	}
	rows := 0
	boxes := each(w.Icicle.Boxes, func(box view.IcicleBox) markup {
		rows = max(rows, box.Row+1)
		return w.icicleBox(box)
	})
	from := "the outermost callers down"
	if w.IcicleUpward {
		from = "the allocations out to their callers"
	}
	keys := each(w.Icicle.Path[0].Parts, func(part view.OutcomePart) markup {
		return w.fill("icicle-key", holes{"outcome": part.Outcome, "amount": w.Amount(part.Tally), "words": part.Outcome.Words()})
	})
	return w.fill("icicle", holes{"from": from, "rows": rows, "boxes": boxes, "keys": keys})
}

func (w *htmlWriter) icicleBox(box view.IcicleBox) markup {
	var classes []string
	if box.Merged > 0 {
		classes = append(classes, "merged")
	}
	if box.Deeper {
		classes = append(classes, "deeper")
	}
	if box.Allocates {
		classes = append(classes, "allocates")
	}
	if box.Width < labelledShare {
		classes = append(classes, "narrow")
	}
	parts := each(box.Parts, func(part view.OutcomePart) markup {
		return w.fill("icicle-part", holes{"outcome": part.Outcome, "share": int(1000 * w.fraction(part.Tally, box.Tally))})
	})
	return w.fill("icicle-box", holes{
		"class": strings.Join(classes, " "), "row": box.Row, "parts": parts,
		"left": fmt.Sprintf("%.2f", 100*box.Left), "width": fmt.Sprintf("%.2f", 100*box.Width),
		"name": box.Name, "place": box.Place(), "line": wording.LineSuffix(box.Line, box.RelativeLine), "amount": w.Amount(box.Tally),
	})
}

func (w *htmlWriter) passages(passages []view.Passage) markup {
	if len(passages) == 0 {
		return ""
	}
	// A hole would take what looks like a path out of the code.
	code := func(text string) markup { return markup(html.EscapeString(text)) }
	return w.fill("passages", holes{"passages": each(passages, func(p view.Passage) markup {
		var lines markup
		for i, line := range p.Lines {
			if number := p.First + uint32(i); number != p.Line {
				lines += w.fill("source-line", holes{"number": number, "text": code(line)})
			} else {
				lines += w.fill("source-call", holes{
					"number": number, "before": code(p.Before), "call": code(p.Call), "after": code(p.After), "figures": p.Figures,
				})
			}
		}
		return w.fill("passage", holes{"title": p.Title, "name": p.Name, "place": p.Place(), "warning": p.Warning, "lines": lines})
	})})
}
