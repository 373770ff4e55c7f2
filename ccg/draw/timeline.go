package draw

import (
	"cmp"
	"maps"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/view"
)

const (
	// With more calls than this, a run of moves among hidden ones is one step.
	mostCallsForEveryMove = 40
	// A timeline takes the place of two drawings, of which the room is the wider.
	timelineWidth = 1.8
	// Frames that matching replaces get boxes only if there are this few.
	mostReplacedFrames = 8
)

// recorder watches a run, and keeps a picture of the selection up to date.
type recorder struct {
	*Selection
	cut     cut
	matches nodeSet
	picture *picture

	// pending are the moves that the picture has taken since the last step.
	pending []move
	// moves counts those of the stage so far, and firstStep is where its steps begin.
	moves, firstStep int
	steps            []view.Step
	figures          []*figure
	// fullest has the most that each place ever hides.
	fullest map[place]*part
}

// move is the part of a [ccg.Move] that concerns the selection.
type move struct {
	ccg.Move
	load Load
	// route is one of those that moved.
	route *route
	// othersStay says that the old edge keeps contexts of this allocation, and
	// foreign that the new one has those of another.
	othersStay, foreign bool
}

// Timeline runs the cloning again, and records what happens to the selection.
func (s *Selection) Timeline(wanted View) (view.Timeline, error) {
	c, matches := s.cut(wanted)
	r := &recorder{Selection: s, cut: c, matches: nodeSet{}.with(matches...), fullest: map[place]*part{}}
	g := s.subject.Pass.After
	if _, err := ccg.Run(g.Program, g.Options, ccg.Observer{Stage: r.endStage, Move: r.move}); err != nil {
		return view.Timeline{}, err
	}
	union := unionOf(s.subject.Nodes, size{timelineWidth * s.room.width, s.room.height}, r.figures)
	previous := &figure{}
	for i, f := range r.figures {
		step := &r.steps[i]
		step.Changes = union.changes(previous, f, i == 0)
		if step.Move == 0 && i > 0 {
			for _, change := range step.Changes {
				step.Marked = append(step.Marked, change.ID)
			}
		}
		previous = f
	}
	return view.Timeline{Steps: r.steps, Drawing: view.Drawing{
		DOT: union.layOut().dot(), Hidden: s.hidden(c.shown), Matches: len(matches),
		Items: s.items(union, r.fullest),
	}}, nil
}

func (r *recorder) endStage(g *ccg.Graph) {
	r.flush()
	f := r.subject.flow(g)
	if g.Stage == ccg.Built && r.cut.shown != nil {
		passed := slices.Collect(maps.Keys(f.passed()))
		replaced := slices.DeleteFunc(passed, func(node ccg.NodeID) bool { return r.byNode[node] != nil })
		if len(replaced) <= mostReplacedFrames {
			r.cut.shown = r.cut.shown.with(replaced...)
		}
	}
	r.picture = newPicture(f, r.cut)
	r.record(r.figure(r.picture, r.matches), view.Step{Stage: g.Stage.String(), Sentence: r.stageSentence(f), Marked: []string{}})
	for i := r.firstStep; i < len(r.steps); i++ {
		r.steps[i].Moves = r.moves
	}
	r.moves, r.firstStep = 0, len(r.steps)
}

func (r *recorder) move(g *ccg.Graph, whole ccg.Move) {
	routes := r.picture.flow.routes
	m := move{Move: whole}
	var moved []int
	for id := range whole.IDs.All() {
		if i, ok := slices.BinarySearchFunc(routes, id, func(r route, id ccg.ID) int { return cmp.Compare(r.id, id) }); ok {
			if len(moved) == 0 || routes[i].context != m.route.context {
				m.load = m.load.plus(routes[i].load, 1)
			}
			moved, m.route = append(moved, i), &routes[i]
		}
	}
	if len(moved) == 0 {
		return
	}
	minor := len(r.calls) > mostCallsForEveryMove && !r.isProminent(m)
	if !minor {
		r.flush()
	}
	if len(r.pending) == 0 {
		own := g.IDsOf(r.subject.Pass.First, r.subject.Pass.End)
		arrived := g.Edge(g.EdgeBetween(m.Caller, m.To)).IDs()
		m.othersStay = g.Edge(g.EdgeBetween(m.Caller, m.From)).IDs().Intersects(own)
		m.foreign = arrived.Len() > arrived.Intersect(own).Len()
	}
	if r.picture.visible(m.From) { // Otherwise the picture stays as it is.
		for _, i := range moved {
			r.reroute(i, whole)
		}
	}
	m.IDs, m.Callees = nil, nil // They last only as long as this call.
	r.pending = append(r.pending, m)
	if !minor {
		r.flush()
	}
}

// isProminent reports whether a move makes a box, or takes an arrow from one box to another.
func (r *recorder) isProminent(m move) bool {
	p := r.picture
	if !p.visible(m.From) {
		return false
	}
	from, to := r.boxOf(m.From, m), r.boxOf(m.To, m)
	isNew := p.parts[to] == nil || p.parts[to].load.Contexts == 0
	return isNew || from != to && p.visible(m.Caller)
}

func (r *recorder) boxOf(node ccg.NodeID, m move) place {
	return place{callee: r.cut.stacks.boxOf(node, m.route.load.Kind())}
}

// reroute does to one route what the move did to the graph.
func (r *recorder) reroute(index int, m ccg.Move) {
	p := r.picture
	first, end := index, index+1
	for p.flow.routes[first].duplicate {
		first--
	}
	for end < len(p.flow.routes) && p.flow.routes[end].duplicate {
		end++
	}
	countContext := func(sign int) {
		for i := first; i < end; i++ {
			p.count(&p.flow.routes[i], sign)
		}
	}
	// Routes don't follow the moves of hidden nodes, so they may name another clone of one.
	isCaller := func(node ccg.NodeID) bool {
		return node == m.Caller || !p.visible(node) && p.original(node) == p.original(m.Caller)
	}
	countContext(-1)
	changed := &p.flow.routes[index]
	hops := changed.hops()
	for i := range hops {
		h := &hops[i]
		if h.callee == m.From && isCaller(h.caller) {
			h.callee = m.To
		}
		switch {
		case h.caller != m.From:
		case h.callee == m.From:
			*h = hop{m.To, m.To}
		case h.callee != m.To || slices.Contains(m.Callees, m.To):
			h.caller = m.To
		}
	}
	changed.nodes = trails(p.flow.graph, hops)
	countContext(1)
}

// flush makes a step of the pending moves.
func (r *recorder) flush() {
	if len(r.pending) == 0 {
		return
	}
	first := r.pending[0]
	r.moves += len(r.pending)
	f, marked := r.figure(r.picture, r.matches), map[place]bool{}
	from, to, caller := r.boxOf(first.From, first), r.boxOf(first.To, first), r.boxOf(first.Caller, first)
	// The arrival is the arrow that the contexts now take, or that hides the move.
	var arrival place
	r.picture.trace(first.route, func(at place, hidden []ccg.NodeID) {
		from := r.picture.original(first.From)
		hides := slices.ContainsFunc(hidden, func(node ccg.NodeID) bool { return r.picture.original(node) == from })
		if !at.isBox() && (hides || at.callee == to.callee && (arrival == place{} || at.caller == caller.callee)) {
			arrival = at
		}
	})
	for _, at := range []place{arrival, from, to, caller, {from.callee, caller.callee}} {
		if f.shapes[at] != nil || f.arrows[at] != nil {
			marked[at] = true
		}
	}
	r.record(f, view.Step{Stage: first.Stage.String(), Move: r.moves, Sentence: r.movesSentence(), Marked: idsOf(marked)})
	if l := f.arrows[arrival]; l != nil && len(r.pending) == 1 && r.picture.visible(first.From) {
		l.noteMove(first)
	}
	r.pending = r.pending[:0]
}

func (l *look) noteMove(m move) {
	l.addIf(m.Partial, "partial")
	l.addIf(m.Reused, "reused")
	switch {
	case m.Reused:
		l.lines[loadLine] = "reused"
	case m.Partial:
		l.lines[loadLine] = "partial"
	}
}

func (r *recorder) record(f *figure, step view.Step) {
	r.steps, r.figures = append(r.steps, step), append(r.figures, f)
	for at, here := range r.picture.parts {
		if most := r.fullest[at]; most == nil || len(here.hidden)+len(here.copies) > len(most.hidden)+len(most.copies) {
			r.fullest[at] = &part{hidden: maps.Clone(here.hidden), copies: maps.Clone(here.copies)}
		}
	}
}
