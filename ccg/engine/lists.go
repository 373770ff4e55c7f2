package engine

import (
	"slices"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/view"
)

// lister ranks, filters and searches. It keeps the latest answer of each list,
// since scrolling asks for it again and again.
type lister struct {
	*analysis
	places *namer

	ranked      []*explain.Allocation
	allocations cached[view.ListQuery, *explain.Allocation]
	obstacles   cached[view.ListQuery, explain.Obstacle]
	functions   cached[view.ListQuery, ccg.FuncID]
	contexts    cached[contextFilter, explain.FateID]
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

func sortByName[Item comparable](items []Item, name func(Item) string) {
	keys := make(map[Item]string, len(items))
	for _, item := range items {
		keys[item] = strings.ToLower(name(item))
	}
	slices.SortStableFunc(items, func(x, y Item) int { return strings.Compare(keys[x], keys[y]) })
}

// whole is a query without its window.
func whole(q view.ListQuery) view.ListQuery {
	q.Window = view.Window{}
	return q
}
