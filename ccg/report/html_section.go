package report

import (
	"ccgview/ccg"
	"ccgview/ccg/draw"
)

var hintWords = [...]string{ccg.None: "no hint", ccg.NotCold: "not-cold hint", ccg.Cold: "cold hint", ccg.Mixed: "either hint"}

func (w *htmlWriter) section(s *Section) (markup, error) {
	a := s.Allocation
	before, err := inlineSVG(s.Before, "The calls that lead to "+a.Name+", before cloning")
	if err != nil {
		return "", err
	}
	after, err := inlineSVG(s.After, "The calls that lead to "+a.Name+", after cloning")
	if err != nil {
		return "", err
	}
	all := Tally{Contexts: a.Totals.Contexts, Bytes: a.Totals.Bytes}
	return fill("section", holes{
		"id": a.ID, "name": a.Name, "place": allocationPlace(a), "total": w.words.fullAmount(all),
		"copies":  each(s.Copies, func(c Copy) markup { return w.copyRow(c, all) }),
		"reasons": w.reasons(s.Obstacles), "clones": cloneList(s.Clones),
		"before": before, "after": after, "hidden": s.Hidden,
	}), nil
}

func (w *htmlWriter) copyRow(c Copy, all Tally) markup {
	cold, notCold := share{c.Cold, "paint-missed", "cold, missed"}, share{c.NotCold, "paint-notcold", "not cold"}
	var notColdCell any = w.cell(c.NotCold)
	switch c.Hint {
	case ccg.Cold:
		cold, notCold = share{c.Cold, "paint-hinted", "cold, hinted"}, share{c.NotCold, "paint-wrong", "wrongly hinted"}
		notColdCell = w.harmCell(c.NotCold)
	case ccg.Mixed:
		cold = share{c.Cold, "paint-dependent", "cold, hinted from some callers"}
	}
	rest := Tally{Contexts: all.Contexts - c.Cold.Contexts - c.NotCold.Contexts, Bytes: all.Bytes - c.Cold.Bytes - c.NotCold.Bytes}
	name := copyText(c.Number)
	if c.Number < 0 {
		name = "depends on caller"
	}
	return fill("copy", holes{
		"name": name, "kind": c.Hint, "hint": hintWords[c.Hint], "cold": w.cell(c.Cold), "notCold": notColdCell,
		"bar": w.bar([]share{cold, notCold, {rest, "paint-blank", ""}}),
	})
}

func (w *htmlWriter) reasons(obstacles []Obstacle) markup {
	if len(obstacles) == 0 {
		return item("", "None is missed.")
	}
	return each(FirstRows(obstacles, listedPerSection), func(o Obstacle) markup {
		o.Allocations = 1 // The figures are this allocation's alone.
		return item(o.Title+". "+w.words.cost(o), o.What)
	}) + leftOut(len(obstacles), "lighter obstacle")
}

func cloneList(clones []Clone) markup {
	if len(clones) == 0 {
		return ""
	}
	items := each(FirstRows(clones, listedPerSection), func(c Clone) markup { return item(c.Name, c.Why) })
	return fill("clones", holes{"items": items + leftOut(len(clones), "more clone")})
}

func leftOut(total int, noun string) markup {
	if total <= listedPerSection {
		return ""
	}
	return item("", "Left out: "+draw.Count(total-listedPerSection, noun)+".")
}
