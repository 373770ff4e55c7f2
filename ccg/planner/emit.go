package planner

import (
	"slices"

	"ccgview/ccg"
)

// draft is a machine as a plan, while it is kept from being folded.
type draft struct {
	*machine
	// aliases has, for each function, the copies that its further clones repeat.
	aliases map[ccg.FuncID][]int32
	// detours are the calls that go to such a clone.
	detours map[*exit]int32
}

// plan spells the machine out. A ThinLTO backend would fold two copies that send
// different calls to the same numbers. One of those calls then goes to a further
// clone of its target, which the backend makes an alias, so that it costs no code.
func (m *machine) plan() (*ccg.Plan, error) {
	d := draft{m, map[ccg.FuncID][]int32{}, map[*exit]int32{}}
	for {
		builder := d.build()
		if m.program.Origin != ccg.FromSummaries {
			return builder.Finish()
		}
		plan, err := builder.FinishAsBackend()
		if err != nil || !d.unfold(plan) {
			return plan, err
		}
	}
}

func (d *draft) build() ccg.PlanBuilder {
	var clones []ccg.FunctionCopy
	for f := range ccg.FuncID(len(d.functions)) {
		for number := 1; number < len(d.functions[f].copies)+len(d.aliases[f]); number++ {
			clones = append(clones, ccg.FunctionCopy{Func: f, Copy: int32(number)})
		}
	}
	b := ccg.NewPlanBuilder(d.program, clones)
	decide := func(decision ccg.Decision) {
		b.Decide(decision)
		b.Decisions = append(b.Decisions, decision)
	}
	for _, call := range d.callsOf.Values {
		f := d.program.Calls[call].Func
		for number := int32(0); number < b.Copies(f) && len(d.functions[f].copies) > 0; number++ {
			if target := d.target(&d.state(f, number).exits[d.port[call]]); target != 0 {
				decide(ccg.Decision{Call: call, Copy: number, Target: target})
			}
		}
	}
	// With a hint in every copy, the backend cannot confuse two allocations.
	for _, a := range d.allocations {
		f := d.program.Calls[a.call].Func
		for number := range b.Copies(f) {
			hint := a.hint
			if a.path != noPath && len(d.functions[f].copies) > 0 && d.owed(d.state(f, number).number, a.path) == ccg.Cold {
				hint = ccg.Cold
			}
			decide(ccg.Decision{Call: a.call, Copy: number, Hint: hint})
		}
	}
	return b
}

func (d *draft) state(f ccg.FuncID, number int32) *state {
	copies := d.functions[f].copies
	if beyond := int(number) - len(copies); beyond >= 0 {
		return copies[d.aliases[f][beyond]]
	}
	return copies[number]
}

func (d *draft) target(e *exit) int32 {
	if e.target == nil {
		return 0
	}
	return max(e.target.number, d.detours[e])
}

// unfold makes a detour in each copy that is folded into one unlike it, and reports whether there was any.
func (d *draft) unfold(plan *ccg.Plan) (changed bool) {
	for _, clone := range plan.Clones {
		copies, body := d.functions[clone.Func].copies, plan.Body(clone.Func, clone.Copy)
		if body == clone.Copy || int(clone.Copy) >= len(copies) {
			continue
		}
		calls := d.callsOf.Of(int(clone.Func))
		if slices.ContainsFunc(calls, func(id ccg.CallID) bool { return plan.Targets(id)[body] != plan.Targets(id)[clone.Copy] }) {
			d.makeDetour(copies[clone.Copy])
			changed = true
		}
	}
	return changed
}

// makeDetour sends one of the calls to a higher number, if possible one that exists.
func (d *draft) makeDetour(from *state) {
	var last *exit
	for port := range from.exits {
		e := &from.exits[port]
		if d.target(e) == 0 {
			continue
		}
		last = e
		callee := d.program.Calls[e.call].Callee
		for i, body := range d.aliases[callee] {
			if number := int32(len(d.functions[callee].copies) + i); body == e.target.number && number > d.target(e) {
				d.detours[e] = number
				return
			}
		}
	}
	callee := d.program.Calls[last.call].Callee
	d.detours[last] = int32(len(d.functions[callee].copies) + len(d.aliases[callee]))
	d.aliases[callee] = append(d.aliases[callee], last.target.number)
}
