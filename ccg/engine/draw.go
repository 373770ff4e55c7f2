package engine

import (
	"slices"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/draw"
	"ccgview/ccg/explain"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

// drawer draws the replay, and the stages of LLVM's graph. It keeps what the drawings on screen are made
// from, since marks and details ask about them again at every move of the pointer.
type drawer struct {
	*Study
	selections recent[*draw.Selection]
	sheets     recent[*draw.Sheet]

	nodes *draw.Nodes
	sites map[ccg.NodeID]draw.Site
	// largest has, for each cold context of an allocation in the graph, the largest that it stands for.
	largest map[ccg.CallID]map[ccg.ContextID]replay.FateID
	// live has the live bytes of each context in the graph, once they are asked for.
	live []uint64
	// obstacleAt has the heaviest obstacle of a node.
	obstacleAt map[ccg.NodeID]*explain.Obstacle
}

func (a *Study) newDrawer() *drawer {
	return &drawer{
		Study: a, nodes: draw.NewNodes(a.Findings),
		sites: map[ccg.NodeID]draw.Site{}, largest: map[ccg.CallID]map[ccg.ContextID]replay.FateID{},
	}
}

// Draw returns a part of the program before or after cloning, or at one of LLVM's stages.
func (a *Study) Draw(request view.DrawRequest) (view.Drawing, error) {
	sheet, err := a.drawings().sheet(request)
	if err != nil {
		return view.Drawing{}, err
	}
	return sheet.Drawing, nil
}

func (d *drawer) sheet(request view.DrawRequest) (*draw.Sheet, error) {
	if err := d.checkScope(request.Scope); err != nil {
		return nil, err
	}
	if request.Stage != "before" && request.Stage != "after" && request.Stage != "" {
		return d.stageSheet(request)
	}
	return d.sheets.get(request, func() *draw.Sheet { return d.replaySheet(request) }), nil
}

// replaySheet draws the paths that the contexts take before or after cloning.
func (d *drawer) replaySheet(request view.DrawRequest) *draw.Sheet {
	key := view.DrawRequest{Scope: request.Scope, Width: request.Width, Height: request.Height}
	selection := d.selections.get(key, func() *draw.Selection {
		if subject := d.replayed(request.Scope); len(subject.Paths) > 0 {
			return draw.Select(subject, request.Width, request.Height)
		}
		return nil
	})
	switch {
	case selection == nil:
		return d.withoutContexts(request.Scope)
	case request.Stage == "before":
		return selection.Before(d.wanted(request))
	}
	return selection.After(d.wanted(request))
}

func (d *drawer) checkScope(scope view.Scope) error {
	switch {
	case scope.Row != 0:
		_, err := d.fate(scope.Row)
		return err
	case scope.Context != 0:
		if d.contextLabelled(scope.Context) == ccg.NoContext {
			return badRequest("there is no context %d; the graph has %d, numbered from 1", scope.Context, d.Pass.IDCount())
		}
	case scope.Function != nil:
		if *scope.Function < 0 || int(*scope.Function) >= len(d.Program.Functions) {
			return badRequest("there is no function %d", *scope.Function)
		}
	case scope.Allocation != nil:
		_, err := d.allocation(*scope.Allocation)
		return err
	}
	return nil
}

// allocationIn is the call that a scope is about, or NoCall for a function and the whole program.
func (d *drawer) allocationIn(scope view.Scope) ccg.CallID {
	switch {
	case scope.Row != 0:
		return d.Fates[scope.Row-1].Alloc
	case scope.Context != 0:
		return d.Program.Contexts[d.contextLabelled(scope.Context)].Alloc
	case scope.Function == nil && scope.Allocation != nil:
		return *scope.Allocation
	}
	return ccg.NoCall
}

// only is the contexts of a scope that is a single one, or nil.
func (d *drawer) only(scope view.Scope) *draw.Contexts {
	switch {
	case scope.Row != 0:
		return d.contextsWhere(func(id replay.FateID) bool { return int(id) == scope.Row-1 })
	case scope.Context != 0:
		return d.trimmedAs([]ccg.ContextID{d.contextLabelled(scope.Context)})
	}
	return nil
}

// replayed gathers the paths in a scope.
func (d *drawer) replayed(scope view.Scope) draw.Subject {
	subject := draw.Subject{Nodes: d.nodes, Facts: d, Only: d.only(scope)}
	switch allocation := d.allocationIn(scope); {
	case allocation != ccg.NoCall:
		subject.Paths = slices.Collect(d.Paths(allocation))
		isChosen := func(id replay.FateID) bool { return subject.Only.Fates[id] }
		if subject.Only != nil && !slices.ContainsFunc(d.FatesOf(allocation), isChosen) {
			subject.Only = nil // It is counted under another copy of an inlined allocation.
		}
	case scope.Function != nil:
		subject.Paths = slices.Collect(d.PathsThrough(func(f ccg.FuncID) bool { return f == *scope.Function }))
		for id := range ccg.CallID(len(d.Program.Calls)) {
			if d.Program.Calls[id].Func == *scope.Function {
				node, _ := subject.Nodes.Of(replay.Hop{Step: replay.Step{Call: id}}, d.AllocationAt(id) != nil)
				subject.Through = append(subject.Through, node)
			}
		}
	default:
		for i := range d.Allocations {
			if d.Matters(&d.Allocations[i]) {
				subject.Paths = slices.AppendSeq(subject.Paths, d.Paths(d.Allocations[i].Call))
			}
		}
	}
	return subject
}

// withoutContexts draws a scope that no context passes.
func (d *drawer) withoutContexts(scope view.Scope) *draw.Sheet {
	switch call := d.allocationIn(scope); {
	case call != ccg.NoCall && d.Program.Calls[call].Hint != ccg.None:
		return d.lone(call, "This allocation got its hint when the profile was matched, so the code lists none of its callers.")
	case call != ccg.NoCall:
		return d.lone(call, "Its contexts are all counted where it was inlined.")
	case scope.Function != nil:
		return draw.Blank("No hint depends on a call in this function.")
	}
	return draw.Blank("The drawing is empty: no allocation needs a clone, and none misses its hint.")
}

func (d *drawer) lone(call ccg.CallID, why string) *draw.Sheet {
	return draw.Lone(d.callSite(call), d.HintAt(call, 0), d.AllocationAt(call).Totals, why)
}

func (d *drawer) wanted(request view.DrawRequest) draw.View {
	wanted := draw.View{Show: request.Show, All: request.All}
	if strings.TrimSpace(request.Search) != "" {
		matches := d.names.matcher(request.Search)
		wanted.Matches = func(n ccg.NodeID) bool { return slices.ContainsFunc(d.nodeLocations(n), matches) }
	}
	return wanted
}
