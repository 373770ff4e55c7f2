package engine

import (
	"encoding/json"
	"slices"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

// lists keeps the latest answers of each list, since scrolling asks for them again and again.
type lists struct {
	allocations recent[[]*explain.Allocation]
	obstacles   recent[[]explain.Obstacle]
	functions   recent[[]ccg.FuncID]
	contexts    recent[[]replay.FateID]
}

// recent remembers what the last few requests gave.
type recent[Value any] []struct {
	key   string
	value Value
}

func (r *recent[Value]) get(request any, compute func() Value) Value {
	const kept = 4
	// The request itself is no key, since the caller may change what it points to.
	key, _ := json.Marshal(request) // It has only numbers and strings.
	for _, entry := range *r {
		if entry.key == string(key) {
			return entry.value
		}
	}
	value := compute()
	*r = slices.Concat(recent[Value]{{string(key), value}}, view.FirstRows(*r, kept-1))
	return value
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
