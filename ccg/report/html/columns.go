package html

import "ccgview/ccg/view"

func (w *htmlWriter) headings(columns []view.Part) markup {
	return each(columns, func(part view.Part) markup { return w.fill("heading", holes{"text": part.Title()}) })
}

// figures are the cells of one row under those headings.
func (w *htmlWriter) figures(columns []view.Part, tallyOf func(view.Part) view.Tally) markup {
	return each(columns, func(part view.Part) markup {
		return w.fill("figure", holes{"heading": part.Title(), "text": w.partCell(part, tallyOf(part))})
	})
}

// cell is an amount in a table, where nothing is a dash.
func (w *htmlWriter) cell(t view.Tally) string {
	if t.Contexts == 0 {
		return "–"
	}
	return w.Amount(t)
}

func (w *htmlWriter) partCell(part view.Part, t view.Tally) any {
	if part.Harmful && t.Contexts > 0 {
		return w.fill("harm", holes{"text": w.cell(t)})
	}
	return w.cell(t)
}
