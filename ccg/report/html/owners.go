package html

import (
	"slices"

	"ccgview/ccg/internal/wording"
	"ccgview/ccg/view"
)

const listedOwners = 10

func (w *htmlWriter) owners() markup {
	list := view.FirstRows(w.Owners, listedOwners)
	if len(list) == 0 {
		return ""
	}
	columns, headings := view.OwnerColumns(list), markup("")
	if list[0].LiveBytes != nil {
		headings = w.fill("heading", holes{"text": "Live"})
	}
	headings += w.headings(columns)
	rows := each(list, func(o view.Owner) markup {
		var figures markup
		if o.LiveBytes != nil {
			figures = w.fill("figure", holes{"heading": "Live", "text": wording.Bytes(*o.LiveBytes)})
		}
		figures += w.figures(columns, func(part view.Part) view.Tally { return part.Of(o.Totals) })
		title, place := "None", ""
		if o.Obstacle != nil {
			title, place = o.Obstacle.Title, o.Obstacle.Name+" "+o.Obstacle.Place()
		}
		return w.fill("owner", holes{
			"name": o.Name + o.Distinction, "place": o.Place(), "figures": figures,
			"obstacle": title, "at": place, "allocations": w.owned(o),
		})
	})
	return w.fill("owners", holes{"count": wording.PartOf(len(list), w.OwnerCount), "headings": headings, "rows": rows})
}

// owned lists the ids of an owner's allocations, with a link to each that has a section.
func (w *htmlWriter) owned(o view.Owner) markup {
	ids := each(o.Allocations, func(owned view.Owned) markup {
		var id any = owned.ID
		if slices.ContainsFunc(w.Sections, func(s Section) bool { return s.Allocation.Key == owned.Key }) {
			id = w.fill("link", holes{"id": owned.ID, "text": owned.ID})
		}
		return w.fill("owned", holes{"id": id}) + " "
	})
	if more := o.AllocationCount - len(o.Allocations); more > 0 {
		ids += w.fill("owned", holes{"id": "and " + wording.Number(more) + " more"})
	}
	return ids
}
