package html

import (
	"cmp"
	"slices"

	"ccgview/ccg/internal/wording"
	"ccgview/ccg/view"
)

func (w *htmlWriter) section(s Section) markup {
	a := s.Allocation
	label := "The calls that lead to " + a.Name
	return w.fill("section", holes{
		"id": a.ID, "name": a.Name, "place": allocationPlace(a), "split": w.split(&s), "hidden": s.Hidden,
		"reasons": w.reasons(s.Obstacles), "clones": w.cloneList(s.Clones, s.CloneCount), "passages": w.passages(s.Passages),
		"before": w.inlineSVG(s.Before, label+", before cloning"), "after": w.inlineSVG(s.After, label+", after cloning"),
	})
}

func (w *htmlWriter) split(s *Section) markup {
	all := view.Tally{Contexts: s.Allocation.Totals.Contexts, Bytes: s.Allocation.Totals.Bytes}
	return w.fill("split", holes{
		"total":      w.FullAmount(all),
		"copies":     each(w.heaviestCopies(s.Copies), func(c view.Copy) markup { return w.copyRow(c, all) }),
		"moreCopies": w.leftOut(len(s.Copies)-listedCopies, "copy with less at stake", "copies with less at stake"),
	})
}

// legend is empty for a report without drawings.
func (w *htmlWriter) legend(sections int) markup {
	if sections == 0 {
		return ""
	}
	return w.fill("legend", holes{"list": markup(asset("legend.html"))})
}

// heaviestCopies keeps the copies with the most at stake, in their order.
func (w *htmlWriter) heaviestCopies(copies []view.Copy) []view.Copy {
	stake := func(c view.Copy) uint64 {
		if c.Hint == view.ColdHint {
			c.Cold.Add(c.NotCold)
		}
		return w.Weight(c.Cold)
	}
	ranked := slices.SortedStableFunc(slices.Values(copies), func(a, b view.Copy) int {
		return cmp.Or(cmp.Compare(stake(b), stake(a)), b.NotCold.Compare(a.NotCold))
	})
	kept := view.FirstRows(ranked, listedCopies)
	return slices.DeleteFunc(slices.Clone(copies), func(c view.Copy) bool {
		return !slices.ContainsFunc(kept, func(k view.Copy) bool { return k.Number == c.Number })
	})
}

func (w *htmlWriter) copyRow(c view.Copy, all view.Tally) markup {
	cold, notCold := view.Hints[c.Hint].Cold.Part(), view.Hints[c.Hint].NotCold.Part()
	rest := view.Without(all, c.Cold, c.NotCold)
	shares := []share{{c.Cold, cold.Paint, "cold, " + cold.Words}, {c.NotCold, notCold.Paint, notCold.Words}, {rest, "paint-blank", ""}}
	return w.fill("copy", holes{
		"name": c.Hint.CopyWords(c.Number), "kind": string(c.Hint), "hint": c.Hint.Words(),
		"cold": w.cell(c.Cold), "notCold": w.partCell(notCold, c.NotCold), "bar": w.bar(notEmpty(shares...)),
	})
}

func (w *htmlWriter) reasons(obstacles []view.Obstacle) markup {
	if len(obstacles) == 0 {
		return w.item("", "None is missed.")
	}
	return each(view.FirstRows(obstacles, listedPerSection), func(o view.Obstacle) markup {
		place := o.Place() + o.Qualifier()
		return w.fill("reason", holes{"title": o.Title, "name": o.Name, "place": place, "cost": w.Cost(o), "what": o.What})
	}) + w.leftOut(len(obstacles)-listedPerSection, "lighter obstacle", "lighter obstacles")
}

func (w *htmlWriter) cloneList(clones []view.Clone, count int) markup {
	if len(clones) == 0 {
		return ""
	}
	items := each(view.FirstRows(clones, listedPerSection), func(c view.Clone) markup { return w.item(c.Name, c.Why) })
	return w.fill("clones", holes{"items": items + w.leftOut(count-listedPerSection, "more clone", "more clones")})
}

func (w *htmlWriter) leftOut(count int, one, many string) markup {
	if count <= 0 {
		return ""
	}
	if count == 1 {
		many = one
	}
	return w.item("", "Left out: "+wording.Number(count)+" "+many+".")
}
