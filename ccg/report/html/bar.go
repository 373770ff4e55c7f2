package html

import (
	"slices"
	"strings"

	"ccgview/ccg/internal/wording"
	"ccgview/ccg/view"
)

// share is one part of a bar.
type share struct {
	view.Tally
	paint, words string
}

func sharesOf(t view.Totals) []share {
	o := view.OutcomesOf(t)
	return []share{
		{o.Hinted, "paint-hinted", wording.Hinted},
		{o.Dependent, "paint-dependent", wording.CallerDependent},
		{o.Missed, "paint-missed", wording.Missed},
		{o.Unknown, "paint-unknown", wording.Unknown},
		{o.Wrong, "paint-wrong", wording.WronglyHinted},
		{o.MaybeWrong, "paint-wrong", wording.MaybeWronglyHinted},
	}
}

func (w *htmlWriter) bar(shares []share) markup {
	shares = slices.DeleteFunc(shares, func(s share) bool { return s.Contexts == 0 })
	var total uint64
	var label []string
	for _, s := range shares {
		total += w.Weight(s.Tally)
		if s.words != "" {
			label = append(label, w.Amount(s.Tally)+" "+s.words)
		}
	}
	if len(shares) == 0 {
		return ""
	}
	return w.fill("bar", holes{"label": strings.Join(label, ", "), "segments": each(shares, func(s share) markup {
		return w.fill("segment", holes{"paint": s.paint, "share": int(1000 * float64(w.Weight(s.Tally)) / float64(max(1, total)))})
	})})
}
