package engine

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/draw"
	"ccgview/ccg/explain"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

// marking is the thing that is marked.
type marking struct {
	// contexts says, by ContextID, which ones belong to it.
	contexts []bool
	// same lists the items of a drawing that may be the thing itself.
	same func(*draw.Sheet) []string
	// holds says which fates belong to it, where that is more exact than their contexts.
	holds func(replay.FateID) bool
}

// Marks returns what shares contexts with an item, a context, a copy or an obstacle.
func (e *Engine) Marks(request view.MarksRequest) (view.Marks, error) {
	a, err := e.withGraph()
	if err != nil {
		return view.Marks{}, err
	}
	sheets := make([]*draw.Sheet, len(request.Views))
	for i, pane := range request.Views {
		if sheets[i], err = a.drawings.sheet(pane); err != nil {
			return view.Marks{}, err
		}
	}
	allocation := a.drawings.allocationInView(request.Views)
	m := a.drawings.marking(request, sheets, allocation)
	marks := view.Marks{Views: []view.Marked{}, Copies: []int32{}, Contexts: ranges(m.contexts)}
	if allocation != nil {
		for _, id := range a.FatesOf(allocation.Call) {
			if fate := &a.Fates[id]; m.holds(id) && !slices.Contains(marks.Copies, fate.Copy) {
				marks.Copies = append(marks.Copies, fate.Copy)
			}
		}
		slices.Sort(marks.Copies)
	}
	for _, sheet := range sheets {
		related := sheet.Related(func(context ccg.ContextID) bool { return m.contexts[context] })
		same := slices.DeleteFunc(m.same(sheet), func(id string) bool { return !slices.Contains(related, id) })
		// The replay may end at another copy than the graph believes, and it is the replay that counts.
		if (request.Context != 0 || request.Copy != nil) && allocation != nil && allocation.Graph != nil {
			ends := sheet.Allocating(allocation.Graph.Node, marks.Copies)
			same, related = joined(same, ends), joined(related, ends)
		}
		marks.Views = append(marks.Views, view.Marked{Same: same, Related: related})
	}
	return marks, nil
}

func joined(ids, more []string) []string {
	for _, id := range more {
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// allocationInView is the allocation of the first view, or nil.
func (d *drawer) allocationInView(views []view.DrawRequest) *explain.Allocation {
	switch {
	case len(views) == 0:
		return nil
	case views[0].Context != 0:
		return d.AllocationAt(d.program.Contexts[d.contextLabelled(views[0].Context)].Alloc)
	case views[0].Allocation != nil:
		return d.AllocationAt(*views[0].Allocation)
	}
	return nil
}

// marking finds the thing that a request names. What no longer exists marks nothing.
func (d *drawer) marking(request view.MarksRequest, sheets []*draw.Sheet, allocation *explain.Allocation) marking {
	contexts := make([]bool, len(d.program.Contexts))
	m := marking{
		contexts: contexts,
		same: func(sheet *draw.Sheet) []string {
			return sheet.Blocking(func(context ccg.ContextID) bool { return contexts[context] })
		},
		holds: func(id replay.FateID) bool {
			return d.Fates[id].Trimmed != ccg.NoContext && contexts[d.Fates[id].Trimmed]
		},
	}
	markFates := func(holds func(replay.FateID) bool) {
		m.holds = holds
		for i := range d.Fates {
			if fate := &d.Fates[i]; fate.Trimmed != ccg.NoContext && holds(replay.FateID(i)) {
				contexts[fate.Trimmed] = true
			}
		}
	}
	switch {
	case request.Item != "" && request.View >= 0 && request.View < len(sheets):
		source := sheets[request.View]
		part, _ := source.Part(request.Item)
		for _, id := range part.IDs {
			contexts[part.Graph.Context(id)] = true
		}
		m.same = func(sheet *draw.Sheet) []string { return sheet.Counterparts(source, request.Item) }
	case request.Context != 0:
		if context := d.contextLabelled(request.Context); context != ccg.NoContext {
			contexts[context] = true
		}
	case request.Copy != nil && allocation != nil:
		m.same = func(*draw.Sheet) []string { return []string{} }
		markFates(func(id replay.FateID) bool {
			return d.Fates[id].Alloc == allocation.Call && d.Fates[id].Copy == *request.Copy
		})
	case request.Obstacle != "":
		if number := d.obstacleNumber(request.Obstacle); number != explain.NoObstacle {
			markFates(func(id replay.FateID) bool { return d.ObstacleOf(id) == number })
		}
	}
	return m
}

// ranges lists the marked contexts by LLVM's ids.
func ranges(contexts []bool) [][2]int {
	list := [][2]int{}
	for i, marked := range contexts {
		switch {
		case !marked:
		case i > 0 && contexts[i-1]:
			list[len(list)-1][1]++
		default:
			list = append(list, [2]int{i + 1, i + 1})
		}
	}
	return list
}
