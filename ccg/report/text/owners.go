package text

import (
	"strconv"
	"strings"

	"ccgview/ccg/internal/wording"
	"ccgview/ccg/view"
)

// owners prints a ranked list of which total were found. Each has its main obstacle on a line of its own.
func (p *printer) owners(list []view.Owner, total int) {
	if total == 0 {
		return
	}
	p.heading("Owners (%s)%s", wording.PartOf(len(list), total), p.unit())
	parts, hasLive := view.OwnerColumns(list), list[0].LiveBytes != nil
	titles := partTitles(parts)
	if hasLive {
		titles = append([]string{"live"}, titles...)
	}
	rows := [][]textCell{headerRow(append(titles, "owner")...)}
	note := func(text string) []textCell {
		return append(make([]textCell, len(titles)), textCell{"  " + text, faintStyle})
	}
	for _, o := range list {
		var row []textCell
		if hasLive {
			row = append(row, textCell{text: wording.Bytes(*o.LiveBytes)})
		}
		row = append(row, p.partCells(parts, o.Totals)...)
		o.Name += o.Distinction
		rows = append(rows, append(row, textCell{text: o.Text() + ", " + ownedText(o)}))
		if o.Obstacle != nil {
			rows = append(rows, note(o.Obstacle.Title+": "+o.Obstacle.Text()))
		}
	}
	p.table(strings.Repeat("r", len(titles))+"l", rows)
}

func ownedText(o view.Owner) string {
	const mostIDs = 3
	var ids []string
	for _, owned := range view.FirstRows(o.Allocations, mostIDs) {
		ids = append(ids, strconv.Itoa(owned.ID))
	}
	if o.AllocationCount == 1 {
		return "allocation " + ids[0]
	}
	text := "allocations " + strings.Join(ids, ", ")
	if more := o.AllocationCount - len(ids); more > 0 {
		text += " and " + wording.Number(more) + " more"
	}
	return text
}
