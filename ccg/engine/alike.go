package engine

import (
	"fmt"
	"slices"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/internal/cxxname"
	"ccgview/ccg/internal/wording"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

// These say how many rows of a list are told apart. Naming all of a large program's would take seconds.
const comparedRows, comparedFunctions = 200, 5000

// distinctions has the words that tell a row from others which would read alike. Each map is made at its first use.
type distinctions struct {
	*Study
	allocations map[ccg.CallID]string
	obstacles   map[explain.Place]string
	functions   map[ccg.FuncID]string
	owners      map[*owner]string
}

// tellApart gives each item whose text another has too the first of its details that none of those others has.
func tellApart[Item comparable](items []Item, text func(Item) string, details func(Item) []string) map[Item]string {
	groups, chosen := map[string][]Item{}, map[Item]string{}
	for _, item := range items {
		words := text(item)
		groups[words] = append(groups[words], item)
	}
	for _, group := range groups {
		if len(group) == 1 {
			continue
		}
		lists, uses := rowsOf(group, details), map[string]int{}
		for _, list := range lists {
			for _, detail := range slices.Compact(slices.Sorted(slices.Values(list))) {
				uses[detail]++
			}
		}
		for i, list := range lists {
			at := slices.IndexFunc(list, func(detail string) bool { return detail != "" && uses[detail] == 1 })
			if at >= 0 {
				chosen[group[i]] = list[at]
			}
		}
	}
	return chosen
}

// signatures tell the instances of a template apart, and overloads. They follow a function's name.
func signatures(symbol string) []string {
	arguments := cxxname.TemplateArguments(symbol)
	bracketed := func(text string) string { return "<" + text + ">" }
	details := append(rowsOf(arguments, bracketed), cxxname.Parameters(symbol))
	if len(arguments) > 1 {
		details = append(details, bracketed(strings.Join(arguments, ", ")))
	}
	return details
}

// siteDetails can tell a site from one with the same short name and line.
func siteDetails(site view.Site) (details []string) {
	for _, signature := range signatures(site.Symbol) {
		if signature != "" {
			details = append(details, "with "+signature)
		}
	}
	if site.Column != 0 {
		details = append(details, fmt.Sprint("column ", site.Column))
	}
	return details
}

// bareName has no class, since a row has little room and its end tells most.
func (d *distinctions) bareName(at ccg.Location) string {
	name := d.names.site(at).Name
	_, member, isMember := strings.Cut(name, "::")
	if !isMember || strings.HasPrefix(member, "operator") || member == "lambda" {
		return name
	}
	return member
}

// callerDetails are the nearest callers of a context's allocation, with their lines.
func (d *distinctions) callerDetails(id replay.FateID) (details []string) {
	const nearest = 12
	for _, frame := range view.FirstRows(d.Callers(id), nearest) {
		if at := d.frames.location(frame); at.Function != "" {
			details = append(details, "under "+d.bareName(at)+wording.LineSuffix(at.Line, at.Relative))
		}
	}
	return details
}

// callDetails are the functions that a call is inlined through, and then their lines, the outermost first.
func (d *distinctions) callDetails(call ccg.CallID) []string {
	var functions, lines []string
	for _, at := range slices.Backward(d.locations(call)) {
		name := d.bareName(at)
		functions = append(functions, "in "+name)
		lines = append(lines, "in "+name+wording.LineSuffix(at.Line, at.Relative))
	}
	return append(functions, lines...)
}

func (d *distinctions) ofAllocation(call ccg.CallID) string {
	if d.allocations == nil {
		calls := rowsOf(view.FirstRows(d.rankedAllocations(), comparedRows), func(a *explain.Allocation) ccg.CallID { return a.Call })
		text := func(call ccg.CallID) string {
			row := d.allocationName(call)
			return row.Name + row.Place() + row.Qualifier()
		}
		d.allocations = tellApart(calls, text, func(call ccg.CallID) []string {
			details := append(siteDetails(d.allocationName(call).Site), d.callDetails(call)...)
			if fates := d.FatesOf(call); len(fates) > 0 {
				details = append(details, d.callerDetails(d.weightiest(fates))...)
			}
			return append(details, fmt.Sprint("id ", d.allocationID(d.AllocationAt(call))))
		})
	}
	return d.allocations[call]
}

func (d *distinctions) ofObstacle(place explain.Place) string {
	if d.obstacles == nil {
		first := view.FirstRows(d.Obstacles, comparedRows)
		places := rowsOf(first, func(o explain.Obstacle) explain.Place { return o.Place })
		obstacle := func(place explain.Place) *explain.Obstacle { return &first[slices.Index(places, place)] }
		text := func(place explain.Place) string {
			site := d.obstacleSite(obstacle(place))
			return place.Reason.Title() + site.Name + site.Place()
		}
		d.obstacles = tellApart(places, text, func(place explain.Place) []string {
			o := obstacle(place)
			details := siteDetails(d.obstacleSite(o))
			if o.Call != ccg.NoCall {
				details = append(details, d.callDetails(o.Call)...)
			}
			details = append(details, d.callerDetails(o.Example)...)
			return append(details, fmt.Sprint("number ", slices.Index(places, place)+1))
		})
	}
	return d.obstacles[place]
}

// ofFunction compares the functions that have clones or that a hint depends on, as the list has them.
func (d *distinctions) ofFunction(f ccg.FuncID) string {
	if d.functions == nil {
		symbol := func(f ccg.FuncID) string { return d.Program.Functions[f].Symbol() }
		d.functions = tellApart(view.FirstRows(d.listedFunctions(), comparedFunctions),
			func(f ccg.FuncID) string { return d.names.shortName(symbol(f)) },
			func(f ccg.FuncID) []string { return signatures(symbol(f)) })
	}
	return d.functions[f]
}

func (d *distinctions) ofOwner(o *owner) string {
	if d.owners == nil {
		d.owners = tellApart(view.FirstRows(d.rankedOwners(), comparedRows),
			func(o *owner) string { return d.names.shortName(o.at.Function) },
			func(o *owner) []string { return signatures(o.at.Function) })
	}
	return d.owners[o]
}
