package engine

import "ccgview/ccg/view"

// rowMaker turns what an analysis found into the types of package view. Its
// methods stand beside the requests that they serve, a file for each topic.
type rowMaker struct {
	*study
}

// pageOf makes rows of only those items that are in the window.
func pageOf[Item, Row any](items []Item, w view.Window, row func(Item) Row) view.Page[Row] {
	shown := items[min(max(0, w.Offset), len(items)):]
	if w.Limit > 0 {
		shown = shown[:min(w.Limit, len(shown))]
	}
	return view.Page[Row]{Total: len(items), Rows: rowsOf(shown, row)}
}

// rowsOf never returns nil, so that an empty list is one in JSON too.
func rowsOf[Item, Row any](items []Item, row func(Item) Row) []Row {
	rows := make([]Row, len(items))
	for i, item := range items {
		rows[i] = row(item)
	}
	return rows
}
