package engine

import (
	"encoding/json"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/draw"
	"ccgview/ccg/view"
)

// drawer draws LLVM's graph. It keeps what the drawings on screen are made
// from, since marks and details ask about them again at every move of the pointer.
type drawer struct {
	*analysis
	places *namer

	known      *facts
	selections recent[*draw.Selection]
	sheets     recent[*draw.Sheet]
}

// recent remembers what the last few requests gave.
type recent[Value any] []struct {
	key   string
	value Value
}

func (r *recent[Value]) get(request view.DrawRequest, compute func() (Value, error)) (Value, error) {
	const kept = 4
	// The request itself is no key, since the caller may change what it points to.
	key, _ := json.Marshal(request) // It has only numbers and strings.
	for _, entry := range *r {
		if entry.key == string(key) {
			return entry.value, nil
		}
	}
	value, err := compute()
	if err == nil {
		*r = slices.Concat(recent[Value]{{string(key), value}}, (*r)[:min(len(*r), kept-1)])
	}
	return value, err
}

// Draw returns one stage of a part of the graph.
func (e *Engine) Draw(request view.DrawRequest) (view.Drawing, error) {
	a, err := e.withGraph()
	if err != nil {
		return view.Drawing{}, err
	}
	sheet, err := a.drawings.sheet(request)
	if err != nil {
		return view.Drawing{}, err
	}
	return sheet.Drawing, nil
}

// Timeline clones again, and records each step that changes one allocation's drawing.
func (e *Engine) Timeline(request view.DrawRequest) (view.Timeline, error) {
	a, err := e.withGraph()
	if err != nil {
		return view.Timeline{}, err
	}
	if request.Allocation == nil {
		return view.Timeline{}, badRequest("a timeline needs an allocation")
	}
	request.Scope = view.Scope{Allocation: request.Allocation}
	if sheet, err := a.drawings.outsideGraph(request.Scope); err != nil {
		return view.Timeline{}, err
	} else if sheet != nil {
		only := view.Step{Stage: ccg.Assigned.String(), Sentence: sheet.Hidden.Text, Changes: []view.ItemChange{}, Marked: []string{}}
		return view.Timeline{Drawing: sheet.Drawing, Steps: []view.Step{only}}, nil
	}
	selection, err := a.drawings.selection(request, ccg.Resolved)
	if err != nil {
		return view.Timeline{}, err
	}
	return selection.Timeline(a.drawings.wanted(request))
}

func parseStage(name string) (ccg.Stage, error) {
	switch name {
	case "before":
		return ccg.Resolved, nil
	case "after", "":
		return ccg.Assigned, nil
	}
	if stage, ok := ccg.ParseStage(name); ok {
		return stage, nil
	}
	return 0, badRequest("there is no stage %q; use before, after, built, matched, resolved, cloned, merged or assigned, or LLVM's name for one", name)
}

func (d *drawer) sheet(request view.DrawRequest) (*draw.Sheet, error) {
	return d.sheets.get(request, func() (*draw.Sheet, error) {
		stage, err := parseStage(request.Stage)
		if err != nil {
			return nil, err
		}
		if sheet, err := d.outsideGraph(request.Scope); sheet != nil || err != nil {
			return sheet, err
		}
		g, err := d.pass.graphAt(stage)
		if err != nil {
			return nil, err
		}
		selection, err := d.selection(request, min(stage, ccg.Resolved))
		if err != nil {
			return nil, err
		}
		return selection.Draw(g, d.wanted(request)), nil
	})
}

// outsideGraph checks a scope. If the graph has nothing of it, it returns a drawing that says so.
func (d *drawer) outsideGraph(scope view.Scope) (*draw.Sheet, error) {
	switch {
	case scope.Context != 0:
		if d.contextLabelled(scope.Context) == ccg.NoContext {
			return nil, badRequest("there is no context %d; the graph has %d, numbered from 1", scope.Context, d.pass.Graph.IDCount())
		}
	case scope.Function != nil:
		if *scope.Function < 0 || int(*scope.Function) >= len(d.program.Functions) {
			return nil, badRequest("there is no function %d", *scope.Function)
		}
		if len(d.facts().nodesOf(d.pass.Graph, *scope.Function)) == 0 {
			return draw.Blank("No context in the graph passes through this function."), nil
		}
	case scope.Allocation != nil:
		allocation, err := d.allocation(*scope.Allocation)
		if err != nil || allocation.Graph != nil {
			return nil, err
		}
		t := allocation.Totals
		load := draw.Load{Contexts: t.Contexts, ColdContexts: t.ColdContexts, Bytes: t.Bytes, ColdBytes: t.ColdBytes}
		return draw.Lone(d.facts().callSite(allocation.Call), d.program.Calls[allocation.Call].Hint, load), nil
	case len(d.program.Contexts) == 0:
		return draw.Blank("The graph is empty: no allocation has both cold and not-cold contexts."), nil
	}
	return nil, nil
}

// contextLabelled finds a context by LLVM's id, which may be that of a duplicate.
func (d *drawer) contextLabelled(label int) ccg.ContextID {
	if label >= 1 && label <= len(d.program.Contexts) {
		return ccg.ContextID(label - 1)
	}
	for id := range ccg.ID(d.pass.Graph.IDCount()) {
		if int(d.pass.Graph.Label(id)) == label {
			return d.pass.Graph.Context(id)
		}
	}
	return ccg.NoContext
}

// selection chooses calls on the graph at a stage. Those of the resolved stage serve all later ones.
func (d *drawer) selection(request view.DrawRequest, stage ccg.Stage) (*draw.Selection, error) {
	key := view.DrawRequest{Scope: request.Scope, Stage: stage.String(), Width: request.Width, Height: request.Height}
	return d.selections.get(key, func() (*draw.Selection, error) {
		g, err := d.pass.graphAt(stage)
		if err != nil {
			return nil, err
		}
		subject := draw.Subject{Before: g, After: g, Plan: d.Plan, Index: d.facts().index, Facts: d.facts(), Context: ccg.NoContext}
		if stage == ccg.Resolved {
			subject.After = d.pass.Graph
		}
		span := ccg.Allocation{End: ccg.ContextID(len(d.program.Contexts))}
		switch {
		case request.Context != 0:
			subject.Context = d.contextLabelled(request.Context)
			span = g.AllocationOf(subject.Context)
		case request.Function != nil:
			subject.Through = d.facts().nodesOf(g, *request.Function)
		case request.Allocation != nil:
			span = *d.AllocationAt(*request.Allocation).Graph
		}
		subject.First, subject.End = span.First, span.End
		return draw.Select(subject, request.Width, request.Height), nil
	})
}

func (d *drawer) wanted(request view.DrawRequest) draw.View {
	wanted := draw.View{Show: request.Show, All: request.All}
	if request.Search != "" {
		matches := d.source.names.matcher(request.Search)
		wanted.Matches = func(n ccg.NodeID) bool { return slices.ContainsFunc(d.facts().nodeLocations(n), matches) }
	}
	return wanted
}
