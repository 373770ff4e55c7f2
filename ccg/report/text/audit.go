package text

import (
	"strconv"

	"ccgview/ccg/internal/wording"
	"ccgview/ccg/view"
)

// disagreements prints where a build differs from the prediction, if there is one.
func (p *printer) disagreements(predicted *view.Prediction, list []view.Disagreement) {
	if predicted == nil {
		return
	}
	if predicted.Count() == 0 {
		p.prose(faintStyle, "  ", predicted.Text)
		return
	}
	p.heading("Not as predicted (%s)", wording.PartOf(len(list), predicted.Count()))
	p.prose(missedStyle, "  ", predicted.Text)
	rows := [][]textCell{headerRow("context", onlyIf(p.Sized, "bytes"), "kind", "predicted", "built", "allocation")}
	for _, d := range list {
		rows = append(rows, []textCell{
			{text: strconv.Itoa(d.ID)}, {text: onlyIf(p.Sized, wording.Bytes(d.Bytes))}, {text: wording.Kind(d.Kind)},
			{text: d.Predicted.Words()}, {text: d.Hint.Words()}, {text: d.At.Text() + ", from " + d.From.Text()},
		})
	}
	p.table("rrllll", rows)
}
