package diff

import (
	"cmp"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/replay"
)

// Cloned is a function that has another number of clones on the new side.
type Cloned struct {
	// OldFunc and NewFunc are NoFunc if that side lacks it.
	OldFunc, NewFunc ccg.FuncID
	Old, New         int
}

// Clones returns those functions, the largest change first.
func Clones(old, now *replay.Replay) []*Cloned {
	var all []*Cloned
	byGUID := map[uint64]*Cloned{}
	of := func(r *replay.Replay, f ccg.FuncID) *Cloned {
		guid := guidOf(&r.Program.Functions[f])
		if byGUID[guid] == nil {
			byGUID[guid] = &Cloned{OldFunc: ccg.NoFunc, NewFunc: ccg.NoFunc}
			all = append(all, byGUID[guid])
		}
		return byGUID[guid]
	}
	for _, clone := range now.Plan.Clones {
		c := of(now, clone.Func)
		c.NewFunc, c.New = clone.Func, c.New+1
	}
	for _, clone := range old.Plan.Clones {
		c := of(old, clone.Func)
		c.OldFunc, c.Old = clone.Func, c.Old+1
	}
	for id := range now.Program.Functions {
		if c := byGUID[guidOf(&now.Program.Functions[id])]; c != nil && c.NewFunc == ccg.NoFunc {
			c.NewFunc = ccg.FuncID(id)
		}
	}
	all = slices.DeleteFunc(all, func(c *Cloned) bool { return c.Old == c.New })
	slices.SortStableFunc(all, func(a, b *Cloned) int {
		return cmp.Compare(max(b.New-b.Old, b.Old-b.New), max(a.New-a.Old, a.Old-a.New))
	})
	return all
}
