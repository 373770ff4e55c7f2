package html

import "ccgview/ccg/view"

var statusWords = map[view.RemedyStatus]string{view.InUse: "in use", view.NotAllowed: "only if allowed", view.Unseen: "not written"}

// fixes lists the remedies, without their flags: ccgview tune writes those.
func (w *htmlWriter) fixes() markup {
	if w.Fixes == nil || len(w.Fixes.Listed()) == 0 {
		return ""
	}
	promise := "With the files that ccgview tune writes: " + w.Fixes.Promise.Headline(w.Measure, w.Fixes.After)
	return w.fill("fixes", holes{"promise": promise, "rows": each(w.Fixes.Listed(), func(r view.Remedy) markup {
		return w.fill("fix", holes{"title": r.Title, "status": statusWords[r.Status], "effect": r.Effect, "price": r.Price})
	})})
}
