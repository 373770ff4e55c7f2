package planner

import (
	"cmp"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/internal/grow"
)

// automaton is the copies of all functions while they are made. Each copy has constraints:
// it must give some paths a kind, and is free in all others. Those become a demand on the
// callees of its calls, which goes to any copy that can still meet it. Two things stay true:
// no copy is bound to both kinds for one path, and a call that has a target has bound it to all of its demand.
type automaton struct {
	*problem
	functions []function // by FuncID
	clones    int
	duties    []duty // by path
	bindings  []binding
	todo      []binding
	// guide and widen may be nil. The latter adds to a call's demand.
	guide *guide
	widen func(demand []constraint) []constraint
}

// duty is what the copies of a function owe one of its paths.
type duty struct {
	// latest is its latest binding. The first of all stands for none.
	latest int32
	// These are the kinds that they owe it from the start.
	ofOriginal, ofClones ccg.Kind
}

type function struct {
	// copies is empty until something is asked of the function.
	copies []*state
	// waiting are the calls into it that need a target.
	waiting []*callCopy
	// completed counts the copies whose free calls were sent after the guide.
	completed int
}

// state is one copy of a function.
type state struct {
	number int32
	calls  []callCopy // by position
	// layer is the one of the guide that it follows where it is free.
	layer int32
	// isRegular says that it takes no constraint against its layer. The other copies are for the exceptions.
	isRegular bool
	// cold has its cold allocations, once the automaton is complete.
	cold []ccg.CallID
}

// callCopy is one copy of a call.
type callCopy struct {
	// target is nil as long as the original will do.
	target *state
	// demand is what the call needs of its target, as far as that is known.
	demand []constraint
	from   *state
	call   ccg.CallID
	waits  bool
}

// constraint says that the contexts of a path must end at a hint of one kind.
type constraint struct {
	path pathID
	kind ccg.Kind
}

// binding gives a copy a constraint. It also lists the earlier ones of its path.
type binding struct {
	constraint
	number, earlier int32
}

// choice is a copy, with the number of constraints that a demand would add to it.
type choice struct {
	*state
	added int64
}

// solve returns an automaton that hints the goals, or nil as soon as it has too many clones.
func (p *problem) solve(goals []pathID, maxClones int) *automaton {
	m := p.newAutomaton(goals)
	if p.outline != nil {
		m.guide = p.newGuide(goals)
	}
	return m.run(maxClones)
}

func (p *problem) newAutomaton(goals []pathID) *automaton {
	m := &automaton{
		problem: p, functions: make([]function, len(p.program.Functions)),
		duties: make([]duty, len(p.all)), bindings: make([]binding, 1, 1+len(goals)),
	}
	// Callers that the profile never saw enter the original, so it is cold only where all that were seen are.
	for id, path := range p.all {
		m.duties[id] = duty{ofOriginal: path.kinds & ccg.NotCold, ofClones: path.inAnyCopy & ccg.NotCold}
	}
	for _, goal := range goals {
		m.duties[goal].ofOriginal = ccg.Cold
		if path := &p.all[goal]; path.kinds == ccg.Cold && path.inAnyCopy == ccg.Cold {
			m.duties[goal].ofClones = ccg.Cold
		}
	}
	if len(goals) == 0 {
		return m // Nothing is cold, so there is nothing to guard against.
	}
	for _, start := range slices.Concat(goals, p.guards) {
		m.wait(m.copiesOf(p.all[start].function)[0], start)
	}
	return m
}

func (m *automaton) run(maxClones int) *automaton {
	for _, group := range m.groups {
		for busy := true; busy; {
			busy = false
			for _, f := range group {
				busy = m.serve(f) || busy
				if m.clones > maxClones {
					return nil
				}
			}
			busy = busy || m.complete(group)
		}
	}
	return m
}

// complete asks for a target for each call of a clone that the guide sends to a clone, and reports whether there were new clones.
// It comes last, as an exception fits into more copies while their calls are free.
func (m *automaton) complete(group []ccg.FuncID) (found bool) {
	for _, id := range group {
		f := &m.functions[id]
		for _, s := range f.copies[f.completed:] {
			for i := range s.calls {
				if e := &s.calls[i]; s.number > 0 && m.guide.next(s.layer, e.call) != 0 {
					m.ask(e)
					found = true
				}
			}
		}
		f.completed = len(f.copies)
	}
	return found
}

// given is the kind that a copy owes a path from the start.
func (m *automaton) given(number int32, id pathID) ccg.Kind {
	if number == 0 {
		return m.duties[id].ofOriginal
	}
	return m.duties[id].ofClones
}

// owed is the kind that a copy must give a path, or None if it is free.
func (m *automaton) owed(number int32, id pathID) ccg.Kind {
	kind := m.given(number, id)
	for at := m.duties[id].latest; at != 0 && kind == ccg.None; at = m.bindings[at].earlier {
		if m.bindings[at].number == number {
			kind = m.bindings[at].kind
		}
	}
	return kind
}

func (m *automaton) copiesOf(f ccg.FuncID) []*state {
	if len(m.functions[f].copies) == 0 {
		m.addCopy(f).isRegular = true
	}
	return m.functions[f].copies
}

func (m *automaton) addCopy(id ccg.FuncID) *state {
	f, calls := &m.functions[id], m.callsOf.Of(int(id))
	s := &state{number: int32(len(f.copies)), calls: make([]callCopy, len(calls))}
	for position, call := range calls {
		s.calls[position] = callCopy{from: s, call: call}
	}
	f.copies = append(f.copies, s)
	if s.number == 0 {
		return s
	}
	m.clones++
	for _, call := range calls {
		for _, l := range m.openLinksOf.Of(int(call)) {
			if outer := m.links[l].outer; m.isUrgent(constraint{outer, m.given(s.number, outer)}) {
				m.wait(s, outer)
				break
			}
		}
	}
	return s
}

// isUrgent reports whether the originals below may fail a constraint.
func (m *automaton) isUrgent(d constraint) bool {
	return d.kind == ccg.Cold || d.kind == ccg.NotCold && m.all[d.path].guards
}

// wait asks for targets for the calls by which a path goes on.
func (m *automaton) wait(s *state, id pathID) {
	for l := range m.linksFrom(id) {
		m.ask(&s.calls[m.position[l.call]])
	}
}

func (m *automaton) ask(e *callCopy) {
	if !e.waits {
		callee := &m.functions[m.program.Calls[e.call].Callee]
		e.waits, callee.waiting = true, append(callee.waiting, e)
	}
}

// serve finds targets for the calls that wait for a function, and reports whether there were any.
func (m *automaton) serve(f ccg.FuncID) bool {
	waiting := m.functions[f].waiting
	m.functions[f].waiting = nil
	for _, e := range waiting {
		links := m.openLinksOf
		if e.from.number == 0 {
			links = m.linksOf
		}
		for _, id := range links.Of(int(e.call)) {
			if kind := m.given(e.from.number, m.links[id].outer); kind != ccg.None {
				e.demand = append(e.demand, constraint{m.links[id].inner, kind})
			}
		}
		if m.widen != nil {
			e.demand = m.widen(e.demand)
		}
	}
	// As in colouring a graph, the hardest go first.
	slices.SortStableFunc(waiting, func(a, b *callCopy) int { return cmp.Compare(len(b.demand), len(a.demand)) })
	for _, e := range waiting {
		m.place(f, e)
		e.demand = nil
	}
	return len(waiting) > 0
}

// place gives a call the regular copy of its layer, or else the one that has least to add for it, or a new one.
func (m *automaton) place(f ccg.FuncID, e *callCopy) {
	layer := m.guide.next(e.from.layer, e.call)
	isRegular := func(s *state) bool { return s.layer == layer && s.isRegular }
	isException := func(d constraint) bool { return !m.guide.agrees(layer, d) }
	startsLayer := !slices.ContainsFunc(m.copiesOf(f), isRegular) && !slices.ContainsFunc(e.demand, isException)
	if !startsLayer {
		for _, c := range m.choicesFor(f, layer, e) {
			if m.try(e, c.state) {
				return
			}
		}
	}
	// Where one call stands for two frames of a stack, a demand can be at odds with itself. Not cold is safe.
	slices.SortStableFunc(e.demand, func(a, b constraint) int { return cmp.Compare(a.kind, b.kind) })
	e.target = m.addCopy(f)
	e.target.layer, e.target.isRegular = layer, startsLayer
	first := len(m.bindings)
	for _, d := range e.demand {
		m.bind(binding{constraint: d, number: e.target.number})
	}
	m.commit(first)
}

// barred is more than any number of constraints.
const barred = 1 << 31

func cost(owed, wanted ccg.Kind) int64 {
	switch owed {
	case wanted:
		return 0
	case ccg.None:
		return 1
	default:
		return barred
	}
}

// choicesFor lists the copies of a layer that have no constraint against a demand, the best first.
func (m *automaton) choicesFor(f ccg.FuncID, layer int32, e *callCopy) []choice {
	choices := make([]choice, 0, len(m.copiesOf(f)))
	for _, s := range m.copiesOf(f) {
		choices = append(choices, choice{state: s})
	}
	forClones, mayBeInlined := int64(0), m.inlining.RunsStaleCopy(&m.program.Calls[e.call])
	for _, d := range e.demand {
		choices[0].added += cost(m.given(0, d.path), d.kind)
		forClones += cost(m.given(1, d.path), d.kind)
		if mayBeInlined && m.isUrgent(d) {
			choices[0].added += barred
		}
		for at := m.duties[d.path].latest; at != 0; at = m.bindings[at].earlier {
			choices[m.bindings[at].number].added += cost(m.bindings[at].kind, d.kind) - 1
		}
	}
	for i := 1; i < len(choices); i++ {
		choices[i].added += forClones
	}
	choices = slices.DeleteFunc(choices, func(c choice) bool { return c.added >= barred || c.layer != layer })
	for i := range choices {
		if choices[i].isRegular && m.guide != nil {
			choices[i].added = -1
		}
	}
	slices.SortStableFunc(choices, func(a, b choice) int { return cmp.Compare(a.added, b.added) })
	return choices
}

// try sends a call to a copy. In a recursion that copy's own calls may have
// their targets already, which must then take on the new constraints too.
func (m *automaton) try(e *callCopy, target *state) bool {
	first := len(m.bindings)
	e.target, m.todo = target, m.todo[:0]
	for _, d := range e.demand {
		m.todo = append(m.todo, binding{constraint: d, number: target.number})
	}
	for len(m.todo) > 0 {
		next := m.todo[len(m.todo)-1]
		m.todo = m.todo[:len(m.todo)-1]
		if !m.bind(next) {
			for _, undone := range slices.Backward(m.bindings[first:]) {
				m.duties[undone.path].latest = undone.earlier
			}
			e.target, m.bindings = nil, m.bindings[:first]
			return false
		}
	}
	m.commit(first)
	return true
}

// bind gives a copy a constraint, unless it has the opposite one, or is regular and the guide has.
func (m *automaton) bind(b binding) bool {
	if owed := m.owed(b.number, b.path); owed != ccg.None {
		return owed == b.kind
	}
	s := m.holder(b)
	if s.isRegular && m.guide != nil && !m.guide.agrees(s.layer, b.constraint) {
		return false
	}
	b.earlier, m.duties[b.path].latest = m.duties[b.path].latest, int32(len(m.bindings))
	m.bindings = grow.Append(m.bindings, b)
	for l := range m.linksFrom(b.path) {
		if target := s.calls[m.position[l.call]].target; target != nil {
			m.todo = append(m.todo, binding{constraint: constraint{l.inner, b.kind}, number: target.number})
		}
	}
	return true
}

func (m *automaton) holder(b binding) *state {
	return m.functions[m.all[b.path].function].copies[b.number]
}

// commit hands the bindings from the first on to the calls that have no target yet.
func (m *automaton) commit(first int) {
	for _, b := range m.bindings[first:] {
		s := m.holder(b)
		for l := range m.linksFrom(b.path) {
			if e := &s.calls[m.position[l.call]]; e.target == nil {
				e.demand = append(e.demand, constraint{l.inner, b.kind})
			}
		}
		if m.isUrgent(b.constraint) {
			m.wait(s, b.path)
		}
	}
}
