package html

import (
	"ccgview/ccg/internal/wording"
	"ccgview/ccg/view"
)

// disagreements says where a build differs from the prediction, if there is one.
func (w *htmlWriter) disagreements() markup {
	if w.Predicted == nil {
		return ""
	}
	if w.Predicted.Count() == 0 {
		return w.fill("paragraph", holes{"text": w.Predicted.Text})
	}
	rows := each(w.Disagreements, func(d view.Disagreement) markup {
		return w.fill("disagreement", holes{
			"name": d.At.Name, "place": d.At.Place(), "from": d.From.Name, "fromPlace": d.From.Place(),
			"size": w.Amount(d.Tally), "kind": wording.Kind(d.Kind), "predicted": d.Predicted.Words(), "built": d.Hint.Words(),
		})
	})
	count := wording.PartOf(len(w.Disagreements), w.Predicted.Count())
	return w.fill("disagreements", holes{"count": count, "text": w.Predicted.Text, "rows": rows})
}
