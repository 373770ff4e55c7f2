// Package html writes a static report. The page shares its tokens.css, drawing.css and legend.html.
package html

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/internal/wording"
	"ccgview/ccg/view"
)

// The lengths at which a report cuts its lists.
const (
	listedAllocations = 30
	listedObstacles   = 15
	listedInputs      = 20
	listedCopies      = 8
	listedPerSection  = 4
)

// Document is the content of a static report.
type Document struct {
	view.FullSummary
	// Defaults are the options' default values, by name. Options that have no
	// effect on these inputs are left out.
	Defaults map[string]any
	Sections []Section
	// Fixes is nil without a profile, or if nothing is cold.
	Fixes *view.Fixes
	// Icicle has the cold contexts, from the allocations if IcicleUpward is set.
	Icicle       view.Icicle
	IcicleUpward bool
}

// Section is an allocation that a report shows in full.
type Section struct {
	view.Split
	// Before and After are SVG files from Graphviz, and Hidden says what they leave out.
	Before, After, Hidden string
	// Passages are empty unless the user asked for lines of source.
	Passages []view.Passage
}

// SummaryRows is how many ranked rows a Document needs, if it has this many sections.
func SummaryRows(sections int) int { return max(sections, listedAllocations) }

// HTML returns the report as one page, without scripts or requests.
// Of the files that it names it gives no folder.
func (d *Document) HTML() (string, error) {
	w := htmlWriter{Document: d, Measure: view.Measure{Sized: d.HasSizes}}
	page := w.fill("page", holes{
		"head": w.head(view.TitleOf(w.Inputs)), "headline": w.headline(), "notices": w.notices(),
		"losses": w.losses(), "icicle": w.icicle(), "ladder": w.ladder(), "fixes": w.fixes(),
		"owners": w.owners(), "allocations": w.allocations(), "obstacles": w.obstacles(), "disagreements": w.disagreements(),
		"sections": each(d.Sections, w.section), "legend": w.legend(len(d.Sections)),
		"inputs": each(view.FirstRows(d.Inputs, listedInputs), w.inputRow), "notes": each(slices.Concat(d.Notes, d.QuietNotes), w.note),
		"compile": d.ClangFlags.Compile, "link": d.ClangFlags.Link,
		"options": each(slices.Sorted(maps.Keys(d.Defaults)), w.option), "omissions": w.omissions(),
	})
	return string(page), w.err
}

type htmlWriter struct {
	*Document
	view.Measure
	// err is the first fault in filling the templates.
	err error
}

func (w *htmlWriter) item(lead, text string) markup {
	return w.fill("item", holes{"lead": lead, "text": text})
}

func (w *htmlWriter) headline() markup {
	if w.NothingCold != nil {
		return w.fill("nothing-cold", holes{
			"breakage": w.Claim.Breakage, "contexts": wording.Count(w.Totals.Contexts, "context"), "why": w.NothingCold.Why,
		})
	}
	o := view.OutcomesOf(w.Totals)
	return w.fill("headline", holes{
		"breakage": w.Claim.Breakage, "worth": w.Claim.Worth,
		"before": w.Claim.Lead(), "after": w.Claim.After, "share": w.Claim.Share(w.Measure, w.Totals), "cold": w.ColdAmount(o.Cold),
		"clones": wording.Count(w.Totals.FunctionClones, "function clone"), "bar": w.bar(sharesOf(w.Totals)),
		"keys": each(sharesOf(w.Totals), func(s share) markup {
			return w.fill("key", holes{"paint": s.paint, "amount": w.FullAmount(s.Tally), "words": s.words})
		}),
	})
}

func (w *htmlWriter) notice(lead, text string) markup {
	return w.fill("notice", holes{"lead": lead, "text": text})
}

func (w *htmlWriter) notices() markup {
	notices := each(w.Assumed, func(o view.Obstacle) markup {
		return w.notice("What if.", "This obstacle is taken as resolved. "+o.Title+": "+o.Name)
	})
	if len(w.Fixed) > 0 {
		notices += w.notice("What if.", w.FixedText())
	}
	if w.Claim.WorthNote != "" && w.NothingCold == nil {
		notices += w.notice("Live memory.", w.Claim.WorthNote)
	}
	if w.Claim.Caveat != "" {
		notices += w.notice(w.Claim.Label+".", w.Claim.Caveat)
	}
	return notices
}

func allocationPlace(a view.Allocation) string {
	place := a.Place() + a.Qualifier()
	if a.HintedAtMatching != ccg.None {
		place += " (needs no clone)"
	}
	return strings.TrimSpace(place)
}

func (w *htmlWriter) allocations() markup {
	if len(w.Allocations) == 0 {
		return ""
	}
	columns := view.Columns(w.Totals)
	// With a last row for the rest, each column adds up to the headline.
	rest := func(part view.Part) view.Tally {
		left := part.Of(w.ListedTotals())
		for _, a := range w.Allocations {
			left = view.Without(left, part.Of(a.Totals))
		}
		return left
	}
	rows := each(w.Allocations, func(a view.Allocation) markup {
		var name any = a.Name
		if slices.ContainsFunc(w.Sections, func(s Section) bool { return s.Allocation.Call == a.Call }) {
			name = w.fill("link", holes{"id": a.ID, "text": a.Name})
		}
		return w.fill("allocation", holes{
			"id": a.ID, "name": name, "place": allocationPlace(a), "bar": w.bar(sharesOf(a.Totals)), "copies": a.Copies,
			"figures": w.figures(columns, func(part view.Part) view.Tally { return part.Of(a.Totals) }),
		})
	})
	if others := w.AllocationCount - len(w.Allocations); others > 0 {
		name := wording.Count(others, "other allocation")
		rows += w.fill("other-allocations", holes{"name": name, "figures": w.figures(columns, rest)})
	}
	return w.fill("allocations", holes{
		"count": wording.PartOf(len(w.Allocations), w.AllocationCount), "rows": rows, "headings": w.headings(columns),
	})
}

func (w *htmlWriter) obstacles() markup {
	list := view.FirstRows(w.Obstacles, listedObstacles)
	if len(list) == 0 {
		return ""
	}
	columns := view.CostsShown(list)
	rows := each(list, func(o view.Obstacle) markup {
		return w.fill("obstacle", holes{
			"title": o.Title, "name": o.Name, "place": o.Place() + o.Qualifier(), "allocations": wording.Number(o.Allocations),
			"figures": w.figures(columns, func(part view.Part) view.Tally { return part.CostOf(o) }),
		})
	})
	return w.fill("obstacles", holes{
		"count": wording.PartOf(len(list), w.ObstacleCount), "headings": w.headings(columns), "rows": rows, "advice": w.advice(list),
	})
}

// advice says what can be done about the obstacles in the report, and repeats nothing.
func (w *htmlWriter) advice(obstacles []view.Obstacle) markup {
	obstacles = slices.Clone(obstacles)
	for i := range w.Sections {
		obstacles = append(obstacles, view.FirstRows(w.Sections[i].Obstacles, listedPerSection)...)
	}
	advised := map[string]bool{}
	return each(obstacles, func(o view.Obstacle) markup {
		if advised[o.Reason+o.Advice] {
			return ""
		}
		advised[o.Reason+o.Advice] = true
		return w.item(o.Title+".", o.Advice)
	})
}

func (w *htmlWriter) inputRow(input view.Input) markup {
	name := w.InputNames[slices.Index(w.Inputs, input)]
	return w.fill("input", holes{"name": name, "format": input.Format, "size": wording.Bytes(uint64(input.Size))})
}

// note replaces the inputs' paths by name, since one with a space in it cannot be found by its shape.
func (w *htmlWriter) note(text string) markup {
	for _, input := range w.Inputs {
		text = strings.ReplaceAll(text, input.Name, wording.FileName(input.Name))
	}
	return w.fill("paragraph", holes{"text": text})
}

func (w *htmlWriter) option(name string) markup {
	value, standard := fmt.Sprint(w.Options[name]), fmt.Sprint(w.Defaults[name])
	if value != standard {
		value += " (default " + standard + ")"
	}
	return w.fill("option", holes{"name": name, "value": value})
}

func (w *htmlWriter) omissions() markup {
	var items markup
	cut := func(shown, total int, noun, text string) {
		if shown < total {
			items += w.item(wording.Number(total-shown)+" of "+wording.Count(total, noun), text)
		}
	}
	cut(len(w.Sections), w.AllocationCount, "allocation", "without a split and drawings. --top and --alloc choose others.")
	cut(len(w.Allocations), w.AllocationCount, "allocation", "summed up in the ranking's last row.")
	cut(listedObstacles, w.ObstacleCount, "obstacle", "not in the ranking. ccgview summary --top 0 lists all.")
	cut(listedInputs, len(w.Inputs), "input file", "not listed.")
	return items + w.item("Single contexts, hidden calls, full names and folders.", "ccgview open shows them.")
}
