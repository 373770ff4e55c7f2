package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/draw"
	"ccgview/ccg/internal/wording"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

// maxDetailRows cuts the lists in a field.
const maxDetailRows = 40

// Detail returns what is known of a box, a placeholder or an arrow.
func (a *Study) Detail(request view.DetailRequest) (view.Detail, error) {
	sheet, err := a.drawings().sheet(request.View)
	if err != nil {
		return view.Detail{}, err
	}
	at := slices.IndexFunc(sheet.Items, func(item view.Item) bool { return item.ID == request.ID })
	if at < 0 {
		return view.Detail{}, badRequest("this drawing has no item %q", request.ID)
	}
	d := view.Detail{Title: sheet.Items[at].Name, Kind: sheet.Items[at].Kind, Fields: []view.Field{}}
	part, hasContexts := sheet.Part(request.ID)
	switch {
	case !hasContexts:
		call := a.drawings().allocationIn(request.View.Scope)
		d.Allocation = a.Keys().Call(call).String()
		a.addLocations(&d, a.locations(call), 0)
		return d, nil
	case part.Node != 0:
		a.addNode(&d, part)
	default:
		a.addArrow(&d, part)
	}
	a.addContexts(&d, part)
	return d, nil
}

// addField leaves out one that is empty.
func addField(d *view.Detail, label, value string) {
	if value != "" {
		d.Fields = append(d.Fields, view.Field{Label: label, Value: value})
	}
}

func listed[Item any](items []Item, separator string, text func(Item) string) string {
	list := strings.Join(rowsOf(items[:min(len(items), maxDetailRows)], text), separator)
	if more := len(items) - maxDetailRows; more > 0 {
		list += separator + "and " + wording.Number(more) + " more"
	}
	return list
}

func (a *Study) locationText(at ccg.Location) string {
	return strings.TrimSpace(a.names.shortName(at.Function) + "  " + wording.FullPlace(at))
}

func (a *Study) nodeText(n ccg.NodeID) string {
	locations := a.drawings().nodeLocations(n)
	return strings.TrimSpace(a.drawings().Site(n).Name + "  " + wording.FullPlace(locations[len(locations)-1]))
}

func (a *Study) addLocations(d *view.Detail, locations []ccg.Location, copyNumber int32) {
	holder := locations[len(locations)-1]
	if holder.Function != "" {
		addField(d, "Function", ccg.CopyName(a.names.fullName(holder.Function), max(0, copyNumber)))
		addField(d, "Symbol", ccg.CopyName(holder.Function, max(0, copyNumber)))
	}
	addField(d, "Place", wording.FullPlace(holder))
	addField(d, "Inlined frames", listed(locations[:len(locations)-1], "\n", a.locationText))
}

func (a *Study) addNode(d *view.Detail, part draw.Part) {
	node, facts := part.Copies[0], a.drawings()
	a.addLocations(d, facts.nodeLocations(part.Node), node.Copy)
	stack := []ccg.Frame{node.Frame}
	if node.Call != ccg.NoCall {
		stack, d.Function = a.Program.Calls[node.Call].Frames(), a.Keys().Function(a.Program.Calls[node.Call].Func).String()
		a.addDecision(d, node, part.Assigned)
	}
	if len(part.Copies) > 1 {
		name := facts.Site(part.Node).Name
		addField(d, "Copies", listed(part.Copies, "\n", func(n draw.Node) string { return ccg.CopyName(name, n.Copy) }))
	}
	switch {
	case part.Graph != nil && node.Original != part.Node:
		addField(d, "Node id", fmt.Sprint(part.Node, ", a clone of ", node.Original))
	case facts.nodes.InGraph(part.Node):
		addField(d, "Node id", fmt.Sprint(part.Node))
	}
	addField(d, "Stack ids", listed(stack, "\n", a.stackID))
}

func (a *Study) addDecision(d *view.Detail, node draw.Node, assigned bool) {
	switch callee := a.Program.Calls[node.Call].Callee; {
	case node.Role == ccg.AllocationRole:
		d.Allocation = a.Keys().Call(node.Call).String()
		addField(d, "Allocation id", strconv.Itoa(a.allocationID(a.AllocationAt(node.Call))))
		if assigned {
			addField(d, "Hint", view.Hint(a.HintAt(node.Call, node.Copy).String()).Words())
		}
	case callee == ccg.NoFunc:
		addField(d, "Calls", "through a pointer")
	default:
		var target int32
		if assigned && node.Copy != replay.SeveralCopies {
			target = a.Plan.Decision(node.Call, node.Copy).Target
		}
		name, _ := a.copyNames(callee, target)
		addField(d, "Calls", name)
	}
}

func (a *Study) addArrow(d *view.Detail, part draw.Part) {
	if part.Caller != 0 {
		addField(d, "Caller", a.nodeText(part.Caller))
	}
	if part.Callee != 0 {
		addField(d, "Callee", a.nodeText(part.Callee))
	}
	addField(d, "Hidden calls", listed(part.Hidden, "\n", a.nodeText))
}

func (a *Study) addContexts(d *view.Detail, part draw.Part) {
	amount := func(label string, contexts int, bytes uint64) {
		text := wording.Count(contexts, "context")
		switch {
		case bytes > 0:
			addField(d, label, wording.Number(bytes)+" bytes in "+text)
		case contexts > 0:
			addField(d, label, text)
		}
	}
	amount("Cold", part.Load.ColdContexts, part.Load.ColdBytes)
	amount("Not cold", part.Load.Contexts-part.Load.ColdContexts, part.Load.Bytes-part.Load.ColdBytes)
	amiss := []replay.Outcome{replay.Missed, replay.CallerDependent, replay.WronglyHinted, replay.MaybeWronglyHinted, replay.Unknown}
	for _, outcome := range amiss {
		amount(costLabels[outcome], part.Costs[outcome].Contexts, part.Costs[outcome].Bytes)
	}
	if part.Worst != nil {
		row := a.obstacleRow(*part.Worst)
		d.Obstacle = row.ID
		addField(d, row.Title, row.What)
	}
	addField(d, "Context ids", listed(a.contextLabels(part), " ", func(label uint32) string { return fmt.Sprint(label) }))
}

var costLabels = [...]string{
	replay.Missed: "Blocks", replay.CallerDependent: "Puts at risk", replay.WronglyHinted: "Wrongly hints",
	replay.MaybeWronglyHinted: "May wrongly hint", replay.Unknown: "Leaves unknown",
}

// contextLabels are LLVM's ids of the contexts of an item, as far as they have any.
func (a *Study) contextLabels(part draw.Part) (labels []uint32) {
	for _, id := range part.IDs {
		labels = append(labels, part.Graph.Label(id))
	}
	for _, id := range part.Fates {
		if trimmed := a.Fates[id].Trimmed; trimmed != ccg.NoContext {
			labels = append(labels, uint32(trimmed)+1)
		}
	}
	slices.Sort(labels)
	return slices.Compact(labels)
}
