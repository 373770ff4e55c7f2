package engine

import (
	"cmp"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/draw"
	"ccgview/ccg/view"
)

// Timeline clones again, and records each step that changes one allocation's drawing.
func (a *Study) Timeline(request view.DrawRequest) (view.Timeline, error) {
	if a.Pass == nil {
		return view.Timeline{}, badRequest("this needs LLVM's graph, and the plan was not made by LLVM's pass")
	}
	if request.Allocation == nil {
		return view.Timeline{}, badRequest("a timeline needs an allocation")
	}
	request.Scope = view.Scope{Allocation: request.Allocation}
	if err := a.drawings().checkScope(request.Scope); err != nil {
		return view.Timeline{}, err
	}
	if sheet := a.drawings().outsideGraph(request.Scope); sheet != nil {
		only := view.Step{Stage: ccg.Assigned.String(), Sentence: sheet.Hidden.Text, Changes: []view.ItemChange{}, Marked: []string{}}
		return view.Timeline{Drawing: sheet.Drawing, Steps: []view.Step{only}}, nil
	}
	resolved, err := a.Pass.GraphAt(ccg.Resolved)
	if err != nil {
		return view.Timeline{}, err
	}
	return a.drawings().stageSelection(request, resolved).Timeline(a.drawings().wanted(request))
}

// stageSheet draws one of LLVM's stages from its graph.
func (d *drawer) stageSheet(request view.DrawRequest) (*draw.Sheet, error) {
	stage, known := ccg.ParseStage(request.Stage)
	if !known {
		return nil, badRequest("there is no stage %q; "+
			"use before, after, built, matched, resolved, cloned, merged or assigned, or LLVM's name for one", request.Stage)
	}
	if d.Pass == nil {
		return nil, badRequest("the stage %q needs LLVM's graph, and the plan was not made by LLVM's pass; "+
			"use before or after", request.Stage)
	}
	if sheet := d.outsideGraph(request.Scope); sheet != nil {
		return sheet, nil
	}
	g, errShown := d.Pass.GraphAt(stage)
	chosenOn, errChosen := d.Pass.GraphAt(min(stage, ccg.Resolved))
	if err := cmp.Or(errShown, errChosen); err != nil {
		return nil, err
	}
	return d.sheets.get(request, func() *draw.Sheet { return d.stageSelection(request, chosenOn).Stage(g, d.wanted(request)) }), nil
}

// outsideGraph returns a drawing that says so, if the graph has nothing of a scope.
func (d *drawer) outsideGraph(scope view.Scope) *draw.Sheet {
	switch call := d.allocationIn(scope); {
	case call != ccg.NoCall && d.AllocationAt(call).Graph == nil:
		if d.Program.Calls[call].Hint != ccg.None {
			return d.lone(call, "This allocation got its hint when the profile was matched, so its callers are not in LLVM's graph.")
		}
		return d.lone(call, "The code lists no contexts for this allocation, so it is not in LLVM's graph.")
	case call == ccg.NoCall && scope.Function != nil && len(d.nodesOf(d.Pass.Graph, *scope.Function)) == 0:
		return draw.Blank("No context in the graph passes through this function.")
	case len(d.Program.Contexts) == 0:
		return draw.Blank("The graph is empty: no allocation has both cold and not-cold contexts.")
	}
	return nil
}

// contextLabelled finds a context by LLVM's id, which may be that of a duplicate.
func (d *drawer) contextLabelled(label int) ccg.ContextID {
	if label >= 1 && label <= len(d.Program.Contexts) {
		return ccg.ContextID(label - 1)
	}
	for id := range ccg.ID(d.Pass.IDCount()) {
		if int(d.Pass.Graph.Label(id)) == label {
			return d.Pass.Graph.Context(id)
		}
	}
	return ccg.NoContext
}

// stageSelection chooses calls on the graph at a stage. Those of the resolved stage serve all later ones.
func (d *drawer) stageSelection(request view.DrawRequest, g *ccg.Graph) *draw.Selection {
	key := view.DrawRequest{Scope: request.Scope, Stage: g.Stage.String(), Width: request.Width, Height: request.Height}
	return d.selections.get(key, func() *draw.Selection {
		pass := &draw.Pass{Before: g, After: g, End: ccg.ContextID(len(d.Program.Contexts))}
		if g.Stage == ccg.Resolved {
			pass.After = d.Pass.Graph
		}
		subject := draw.Subject{Nodes: d.nodes, Facts: d, Pass: pass, Only: d.only(request.Scope)}
		if call := d.allocationIn(request.Scope); call != ccg.NoCall {
			pass.First, pass.End = d.AllocationAt(call).Graph.First, d.AllocationAt(call).Graph.End
		} else if request.Function != nil {
			subject.Through = d.nodesOf(g, *request.Function)
		}
		if subject.Only != nil && !slices.Contains(subject.Only.Trimmed[pass.First:pass.End], true) {
			subject.Only = nil // Trimming dropped it, so its allocation is the nearest thing.
		}
		return draw.Select(subject, request.Width, request.Height)
	})
}
