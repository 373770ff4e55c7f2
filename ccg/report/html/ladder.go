package html

import (
	"ccgview/ccg/internal/wording"
	"ccgview/ccg/view"
)

// ladder has a row for each rung, and then says what each takes.
func (w *htmlWriter) ladder() markup {
	if w.Ladder == nil {
		return ""
	}
	rows := each(w.Ladder.Rungs, func(rung view.Rung) markup {
		o := view.OutcomesOf(rung.Totals)
		return w.fill("rung", holes{
			"name": rung.Name, "bar": w.bar(sharesOf(rung.Totals)), "hinted": w.cell(o.Hinted), "share": w.Share(o.Hinted, o.Cold),
			"wrong": w.cell(o.Wrong), "clones": wording.Number(rung.Totals.FunctionClones),
		})
	})
	recipes := each(w.Ladder.Briefly(), func(rung view.Rung) markup {
		var build markup
		if rung.Command != "" {
			build = w.fill("rung-build", holes{"build": rung.Build, "command": rung.Command})
		}
		return w.fill("rung-text", holes{"name": rung.Name, "what": rung.What, "price": rung.Price, "build": build})
	})
	return w.fill("ladder", holes{"title": view.LadderTitle, "rows": rows, "recipes": recipes, "note": w.Ladder.Note})
}
