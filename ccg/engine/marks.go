package engine

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/draw"
	"ccgview/ccg/explain"
)

// marking is the thing that is marked.
type marking struct {
	// contexts says, by ContextID, which ones belong to it.
	contexts []bool
	// same lists the items of a drawing that may be the thing itself.
	same func(*draw.Sheet) []string
	// holds says which fates belong to it, where that is more exact than their contexts.
	holds func(*explain.Fate) bool
}

// Marks returns what shares contexts with an item, a context, a copy or an obstacle.
func (e *Engine) Marks(request MarksRequest) (Marks, error) {
	a, err := e.analysed()
	if err != nil {
		return Marks{}, err
	}
	sheets := make([]*draw.Sheet, len(request.Views))
	for i, view := range request.Views {
		if sheets[i], err = a.sheet(view); err != nil {
			return Marks{}, err
		}
	}
	allocation := a.allocationInView(request.Views)
	m := a.marking(request, sheets, allocation)
	marks := Marks{Views: []Marked{}, Copies: []int32{}, Contexts: ranges(m.contexts)}
	if allocation != nil {
		for _, id := range a.FatesOf(allocation.Call) {
			if fate := &a.Fates[id]; m.holds(fate) && !slices.Contains(marks.Copies, fate.Copy) {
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
		marks.Views = append(marks.Views, Marked{Same: same, Related: related})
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
func (a *analysis) allocationInView(views []DrawRequest) *explain.Allocation {
	switch {
	case len(views) == 0:
		return nil
	case views[0].Context != 0:
		return a.AllocationAt(a.program.Contexts[a.contextLabelled(views[0].Context)].Alloc)
	case views[0].Allocation != nil:
		return a.AllocationAt(*views[0].Allocation)
	}
	return nil
}

// marking finds the thing that a request names. What no longer exists marks nothing.
func (a *analysis) marking(request MarksRequest, sheets []*draw.Sheet, allocation *explain.Allocation) marking {
	contexts := make([]bool, len(a.program.Contexts))
	m := marking{
		contexts: contexts,
		same: func(sheet *draw.Sheet) []string {
			return sheet.Blocking(func(context ccg.ContextID) bool { return contexts[context] })
		},
		holds: func(fate *explain.Fate) bool { return fate.Trimmed != ccg.NoContext && contexts[fate.Trimmed] },
	}
	markFates := func(holds func(*explain.Fate) bool) {
		m.holds = holds
		for i := range a.Fates {
			if fate := &a.Fates[i]; fate.Trimmed != ccg.NoContext && holds(fate) {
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
		if context := a.contextLabelled(request.Context); context != ccg.NoContext {
			contexts[context] = true
		}
	case request.Copy != nil && allocation != nil:
		m.same = func(*draw.Sheet) []string { return []string{} }
		markFates(func(fate *explain.Fate) bool { return fate.Alloc == allocation.Call && fate.Copy == *request.Copy })
	case request.Obstacle != "":
		if number := a.obstacleNumber(request.Obstacle); number != explain.NoObstacle {
			markFates(func(fate *explain.Fate) bool { return fate.Obstacle == number })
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
