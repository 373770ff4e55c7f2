package planner

import (
	"slices"

	"ccgview/ccg"
)

// emitter is an automaton as a plan, while it is kept from being folded.
type emitter struct {
	*automaton
	// aliases has, for each function, the copies that its further clones repeat.
	aliases map[ccg.FuncID][]int32
	// detours has the number of such a clone for each call that goes to one in place of its target.
	detours map[*callCopy]int32
}

// plan spells the automaton out. A ThinLTO backend would fold two copies that send
// different calls to the same numbers. One of those calls then goes to a further
// clone of its target, which the backend makes an alias, so that it costs no code.
func (m *automaton) plan() (*ccg.Plan, error) {
	m.settleHints()
	m.mergeEqualClones()
	w := emitter{m, map[ccg.FuncID][]int32{}, map[*callCopy]int32{}}
	for {
		plan, err := w.build().FinishAsBackend()
		if err != nil || !w.unfold(plan) {
			return plan, err
		}
	}
}

func (w *emitter) build() ccg.PlanBuilder {
	var clones []ccg.FunctionCopy
	for f := range ccg.FuncID(len(w.functions)) {
		for number := 1; number < len(w.functions[f].copies)+len(w.aliases[f]); number++ {
			clones = append(clones, ccg.FunctionCopy{Func: f, Copy: int32(number)})
		}
	}
	b := ccg.NewPlanBuilder(w.program, clones)
	decide := func(decision ccg.Decision) {
		b.Decide(decision)
		b.Decisions = append(b.Decisions, decision)
	}
	for _, call := range w.callsOf.Values {
		f := w.program.Calls[call].Func
		for number := int32(0); number < b.Copies(f) && len(w.functions[f].copies) > 0; number++ {
			if target := w.target(&w.state(f, number).calls[w.position[call]]); target != 0 {
				decide(ccg.Decision{Call: call, Copy: number, Target: target})
			}
		}
	}
	// With a hint in every copy, the backend cannot confuse two allocations.
	for _, a := range w.allocations {
		f := w.program.Calls[a.call].Func
		for number := range b.Copies(f) {
			hint := a.hint
			if len(w.functions[f].copies) > 0 && slices.Contains(w.state(f, number).cold, a.call) {
				hint = ccg.Cold
			}
			decide(ccg.Decision{Call: a.call, Copy: number, Hint: hint})
		}
	}
	return b
}

func (w *emitter) state(f ccg.FuncID, number int32) *state {
	copies := w.functions[f].copies
	if beyond := int(number) - len(copies); beyond >= 0 {
		return copies[w.aliases[f][beyond]]
	}
	return copies[number]
}

func (w *emitter) target(e *callCopy) int32 { return max(e.targetNumber(), w.detours[e]) }

// unfold makes a detour in each copy that is folded into one unlike it, and reports whether there was any.
func (w *emitter) unfold(plan *ccg.Plan) (changed bool) {
	for _, clone := range plan.Clones {
		copies, body := w.functions[clone.Func].copies, plan.Body(clone.Func, clone.Copy)
		if body == clone.Copy || int(clone.Copy) >= len(copies) {
			continue
		}
		calls := w.callsOf.Of(int(clone.Func))
		if slices.ContainsFunc(calls, func(id ccg.CallID) bool { return plan.Targets(id)[body] != plan.Targets(id)[clone.Copy] }) {
			w.makeDetour(copies[clone.Copy])
			changed = true
		}
	}
	return changed
}

// makeDetour sends one of the calls to a higher number, if possible one that exists.
func (w *emitter) makeDetour(from *state) {
	var last *callCopy
	for position := range from.calls {
		e := &from.calls[position]
		if w.target(e) == 0 {
			continue
		}
		last = e
		callee := w.program.Calls[e.call].Callee
		for i, body := range w.aliases[callee] {
			if number := int32(len(w.functions[callee].copies) + i); body == e.target.number && number > w.target(e) {
				w.detours[e] = number
				return
			}
		}
	}
	callee := w.program.Calls[last.call].Callee
	w.detours[last] = int32(len(w.functions[callee].copies) + len(w.aliases[callee]))
	w.aliases[callee] = append(w.aliases[callee], last.target.number)
}
