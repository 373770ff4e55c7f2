package engine

import (
	"slices"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

// lists keeps the latest answer of each list, since scrolling asks for it again and again.
type lists struct {
	allocations cached[view.ListQuery, *explain.Allocation]
	obstacles   cached[view.ListQuery, explain.Obstacle]
	functions   cached[view.ListQuery, ccg.FuncID]
	contexts    cached[contextFilter, replay.FateID]
}

type cached[Key comparable, Item any] struct {
	key   Key
	items []Item
	valid bool
}

func (c *cached[Key, Item]) get(key Key, list func() []Item) []Item {
	if !c.valid || c.key != key {
		*c = cached[Key, Item]{key, list(), true}
	}
	return c.items
}

func sortByName[Item any](items []Item, name func(Item) string) {
	type named struct {
		key  string
		item Item
	}
	all := make([]named, len(items))
	for i, item := range items {
		all[i] = named{strings.ToLower(name(item)), item}
	}
	slices.SortStableFunc(all, func(x, y named) int { return strings.Compare(x.key, y.key) })
	for i := range all {
		items[i] = all[i].item
	}
}

// whole is a query without its window.
func whole(q view.ListQuery) view.ListQuery {
	q.Window = view.Window{}
	return q
}

// pageOf makes rows of only those items that are in the window.
func pageOf[Item, Row any](items []Item, w view.Window, row func(Item) Row) view.Page[Row] {
	shown := view.FirstRows(items[min(max(0, w.Offset), len(items)):], w.Limit)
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
