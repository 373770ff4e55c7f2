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
	contexts *draw.Contexts
	// same lists the items of a drawing that may be the thing itself.
	same func(*draw.Sheet) []string
}

// Marks returns what shares contexts with an item, a context, a copy or an obstacle.
func (a *Study) Marks(request view.MarksRequest) (view.Marks, error) {
	sheets := make([]*draw.Sheet, len(request.Views))
	for i, pane := range request.Views {
		sheet, err := a.drawings().sheet(pane)
		if err != nil {
			return view.Marks{}, err
		}
		sheets[i] = sheet
	}
	allocation := ccg.NoCall
	if len(request.Views) > 0 {
		allocation = a.drawings().allocationIn(request.Views[0].Scope)
	}
	m := a.drawings().marking(request, sheets, allocation)
	marks := view.Marks{Views: []view.Marked{}, Copies: []int32{}, Contexts: ranges(m.contexts.Fates)}
	if allocation != ccg.NoCall {
		for _, id := range a.FatesOf(allocation) {
			if fate := &a.Fates[id]; m.contexts.Fates[id] && !slices.Contains(marks.Copies, fate.Copy) {
				marks.Copies = append(marks.Copies, fate.Copy)
			}
		}
		slices.Sort(marks.Copies)
	}
	for _, sheet := range sheets {
		related := sheet.Related(m.contexts)
		same := slices.DeleteFunc(m.same(sheet), func(id string) bool { return !slices.Contains(related, id) })
		// The replay may end at another copy than LLVM's graph believes, and it is the replay that counts.
		if (request.Context != 0 || request.Copy != nil) && len(marks.Copies) > 0 {
			ends := sheet.Allocating(allocation, marks.Copies)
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

// marking finds the thing that a request names. What no longer exists marks nothing.
func (d *drawer) marking(request view.MarksRequest, sheets []*draw.Sheet, allocation ccg.CallID) marking {
	blocking := func(contexts *draw.Contexts) marking {
		return marking{contexts, func(sheet *draw.Sheet) []string { return sheet.Blocking(contexts) }}
	}
	switch {
	case request.Item != "" && request.View >= 0 && request.View < len(sheets):
		source := sheets[request.View]
		part, _ := source.Part(request.Item)
		return marking{d.contextsOf(part), func(sheet *draw.Sheet) []string { return sheet.Counterparts(source, request.Item) }}
	case request.Context != 0:
		return blocking(d.contextsWhere(func(id replay.FateID) bool { return int(id) == request.Context-1 }))
	case request.Copy != nil:
		ending := d.contextsWhere(func(id replay.FateID) bool {
			return d.Fates[id].Alloc == allocation && d.Fates[id].Copy == *request.Copy
		})
		return marking{ending, func(*draw.Sheet) []string { return []string{} }}
	}
	number := d.ObstacleNumber(request.Obstacle)
	return blocking(d.contextsWhere(func(id replay.FateID) bool { return number != explain.NoObstacle && d.ObstacleOf(id) == number }))
}

func (d *drawer) contextsOf(part draw.Part) *draw.Contexts {
	if part.Graph != nil {
		return d.trimmedAs(rowsOf(part.IDs, part.Graph.Context))
	}
	passes := make([]bool, len(d.Fates))
	for _, id := range part.Fates {
		passes[id] = true
	}
	return d.contextsWhere(func(id replay.FateID) bool { return passes[id] })
}

// contextsWhere is some fates, and the contexts of LLVM's graph that stand for them.
func (d *drawer) contextsWhere(holds func(replay.FateID) bool) *draw.Contexts {
	set := &draw.Contexts{Fates: make([]bool, len(d.Fates)), Trimmed: make([]bool, len(d.Program.Contexts))}
	for id := range replay.FateID(len(d.Fates)) {
		if set.Fates[id] = holds(id); set.Fates[id] && d.Fates[id].Trimmed != ccg.NoContext {
			set.Trimmed[d.Fates[id].Trimmed] = true
		}
	}
	return set
}

// trimmedAs is some contexts of LLVM's graph, and the fates that they stand for.
func (d *drawer) trimmedAs(contexts []ccg.ContextID) *draw.Contexts {
	set := &draw.Contexts{Fates: make([]bool, len(d.Fates)), Trimmed: make([]bool, len(d.Program.Contexts))}
	for _, context := range contexts {
		set.Trimmed[context] = true
	}
	for id := range d.Fates {
		set.Fates[id] = d.Fates[id].Trimmed != ccg.NoContext && set.Trimmed[d.Fates[id].Trimmed]
	}
	return set
}

// ranges lists the marked contexts by the ids of their rows.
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
