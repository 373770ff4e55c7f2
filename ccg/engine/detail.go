package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/draw"
	"ccgview/ccg/internal/wording"
	"ccgview/ccg/view"
)

// maxDetailRows cuts the lists in a field.
const maxDetailRows = 40

// inspector fills in the details of an item of a drawing.
type inspector struct {
	*study
}

// Detail returns what is known of a box, a placeholder or an arrow.
func (e *Engine) Detail(request view.DetailRequest) (view.Detail, error) {
	a, err := e.withGraph()
	if err != nil {
		return view.Detail{}, err
	}
	sheet, err := a.drawings.sheet(request.View)
	if err != nil {
		return view.Detail{}, err
	}
	at := slices.IndexFunc(sheet.Items, func(item view.Item) bool { return item.ID == request.ID })
	if at < 0 {
		return view.Detail{}, badRequest("this drawing has no item %q", request.ID)
	}
	d := view.Detail{Title: sheet.Items[at].Name, Kind: sheet.Items[at].Kind, Fields: []view.Field{}}
	in := inspector{a}
	part, inGraph := sheet.Part(request.ID)
	switch {
	case !inGraph:
		call := *request.View.Allocation
		d.Allocation = &call
		in.addLocations(&d, a.places.locations(call), 0)
		return d, nil
	case part.Node != 0:
		in.addNode(&d, part)
	default:
		in.addArrow(&d, part)
	}
	in.addContexts(&d, part)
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

func (in inspector) locationText(at ccg.Location) string {
	return strings.TrimSpace(in.source.names.shortName(at.Function) + "  " + wording.FullPlace(at))
}

func (in inspector) nodeText(n ccg.NodeID) string {
	locations := in.drawings.facts().nodeLocations(n)
	return strings.TrimSpace(in.drawings.facts().Site(n).Name + "  " + wording.FullPlace(locations[len(locations)-1]))
}

func (in inspector) addLocations(d *view.Detail, locations []ccg.Location, copyNumber int32) {
	holder := locations[len(locations)-1]
	if holder.Function != "" {
		addField(d, "Function", ccg.CopyName(in.source.names.fullName(holder.Function), copyNumber))
		addField(d, "Symbol", ccg.CopyName(holder.Function, copyNumber))
	}
	addField(d, "Place", wording.FullPlace(holder))
	addField(d, "Inlined frames", listed(locations[:len(locations)-1], "\n", in.locationText))
}

func (in inspector) addNode(d *view.Detail, part draw.Part) {
	g := part.Graph
	node := g.Node(part.Node)
	in.addLocations(d, in.drawings.facts().nodeLocations(part.Node), node.Copy)
	if node.Func != ccg.NoFunc {
		d.Function = new(node.Func)
	}
	stack := []ccg.Frame{node.Frame}
	if calls := g.Calls(part.Node); len(calls) > 0 {
		stack = in.program.Calls[calls[0]].Stack
		in.addDecision(d, g, node, calls[0])
	}
	id := fmt.Sprint(part.Node)
	if node.Original != part.Node {
		id += fmt.Sprint(", a clone of ", node.Original)
	}
	if len(part.Copies) > 1 {
		id = listed(part.Copies, " ", func(n ccg.NodeID) string { return fmt.Sprint(n) })
		addField(d, "Copies", listed(part.Copies, "\n", func(n ccg.NodeID) string { return ccg.CopyName(in.drawings.facts().Site(n).Name, g.Node(n).Copy) }))
	}
	addField(d, "Node id", id)
	addField(d, "Stack ids", listed(stack, "\n", in.stackID))
}

func (in inspector) addDecision(d *view.Detail, g *ccg.Graph, node *ccg.Node, call ccg.CallID) {
	var decision ccg.Decision
	if g.Stage == ccg.Assigned {
		decision = in.Plan.Decision(call, node.Copy)
	}
	switch callee := in.program.Calls[call].Callee; {
	case node.Role == ccg.AllocationRole:
		d.Allocation = &call
		addField(d, "Allocation id", strconv.Itoa(in.allocationID(in.AllocationAt(call))))
		if g.Stage == ccg.Assigned {
			addField(d, "Hint", decision.Hint.String())
		}
	case callee == ccg.NoFunc:
		addField(d, "Calls", "through a pointer")
	default:
		name, _ := in.places.copyNames(callee, decision.Target)
		addField(d, "Calls", name)
	}
}

func (in inspector) addArrow(d *view.Detail, part draw.Part) {
	if part.Caller != 0 {
		addField(d, "Caller", in.nodeText(part.Caller))
	}
	if part.Callee != 0 {
		addField(d, "Callee", in.nodeText(part.Callee))
	}
	addField(d, "Hidden calls", listed(part.Hidden, "\n", in.nodeText))
}

func (in inspector) addContexts(d *view.Detail, part draw.Part) {
	amount := func(label string, contexts int, bytes uint64) {
		switch text := wording.Count(contexts, "context"); {
		case bytes > 0:
			addField(d, label, wording.Number(bytes)+" bytes in "+text)
		case contexts > 0:
			addField(d, label, text)
		}
	}
	amount("Cold", part.Load.ColdContexts, part.Load.ColdBytes)
	amount("Not cold", part.Load.Contexts-part.Load.ColdContexts, part.Load.Bytes-part.Load.ColdBytes)
	amount("Blocked here", part.Blocked.Contexts, part.Blocked.Bytes)
	amount("At risk here", part.AtRisk.Contexts, part.AtRisk.Bytes)
	if part.Blocked.Contexts+part.AtRisk.Contexts > 0 {
		worst, _ := in.drawings.facts().largestFate(part.Worst)
		row := in.rows.obstacleRow(in.Obstacles[in.ObstacleOf(worst)])
		d.Obstacle = row.ID
		addField(d, row.Title, row.What)
	}
	labels := rowsOf(part.IDs, part.Graph.Label)
	slices.Sort(labels)
	addField(d, "Context ids", listed(labels, " ", func(label uint32) string { return fmt.Sprint(label) }))
}
