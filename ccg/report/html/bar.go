package html

import (
	"slices"
	"strings"

	"ccgview/ccg/view"
)

// share is one part of a bar.
type share struct {
	view.Tally
	paint, words string
}

func sharesOf(t view.Totals) (shares []share) {
	for _, part := range view.Parts {
		shares = append(shares, share{part.Of(t), part.Paint, part.Words})
	}
	return notEmpty(shares...)
}

func notEmpty(shares ...share) []share {
	return slices.DeleteFunc(shares, func(s share) bool { return s.Contexts == 0 })
}

// fraction is 0 of an empty whole.
func (w *htmlWriter) fraction(part, whole view.Tally) float64 {
	return float64(w.Weight(part)) / float64(max(1, w.Weight(whole)))
}

func (w *htmlWriter) bar(shares []share) markup {
	var total view.Tally
	var label []string
	for _, s := range shares {
		total.Add(s.Tally)
		if s.words != "" {
			label = append(label, w.Amount(s.Tally)+" "+s.words)
		}
	}
	if len(shares) == 0 {
		return ""
	}
	return w.fill("bar", holes{"label": strings.Join(label, ", "), "segments": each(shares, func(s share) markup {
		return w.fill("segment", holes{"paint": s.paint, "share": int(1000 * w.fraction(s.Tally, total))})
	})})
}
