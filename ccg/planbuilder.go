package ccg

import (
	"fmt"
	"slices"
)

// PlanBuilder makes a [Plan]. The clones come first, and then the decisions.
type PlanBuilder struct {
	// Plan can be read while it is built.
	*Plan
	program *Program
}

// NewPlanBuilder starts a plan with the given clones, which must be numbered from 1 in each function.
func NewPlanBuilder(program *Program, clones []FunctionCopy) PlanBuilder {
	plan := &Plan{
		Clones:    clones,
		copies:    slices.Repeat([]int32{1}, len(program.Functions)),
		rows:      make([]row, len(program.Calls)),
		hinted:    make([]bool, len(program.Calls)),
		scattered: map[callCopy]Kind{},
	}
	most := int32(1)
	for _, clone := range clones {
		plan.copies[clone.Func]++
		most = max(most, plan.copies[clone.Func])
	}
	for i := range program.Calls {
		plan.rows[i].length = plan.copies[program.Calls[i].Func]
	}
	plan.targets, plan.hints = make([]int32, most), make([]Kind, most)
	return PlanBuilder{plan, program}
}

// Decide sets the hint and the target of an existing copy of a call, in place of any earlier ones.
func (b PlanBuilder) Decide(d Decision) {
	r := &b.rows[d.Call]
	b.hinted[d.Call] = b.hinted[d.Call] || d.Hint != None
	if r.isWide() {
		delete(b.scattered, callCopy{d.Call, d.Copy})
		if d.Hint != None {
			b.scattered[callCopy{d.Call, d.Copy}], d.Hint = d.Hint, None
		}
	}
	if r.first == 0 && (d.Hint != None || d.Target != 0) {
		r.first = int32(len(b.targets))
		last := r.first + r.length - 1
		b.targets, b.hints = covering(b.targets, last), covering(b.hints, last)
	}
	b.Targets(d.Call)[d.Copy], b.hints[r.first+d.Copy] = d.Target, d.Hint
}

// Fold makes a clone, if it exists, an alias of an earlier copy of its function.
func (b PlanBuilder) Fold(clone FunctionCopy, body int32) {
	if clone.Copy < 0 || clone.Copy >= b.copies[clone.Func] {
		return
	}
	if b.bodies == nil {
		b.bodies = make([][]int32, len(b.copies))
	}
	for number := int32(len(b.bodies[clone.Func])); number < b.copies[clone.Func]; number++ {
		b.bodies[clone.Func] = append(b.bodies[clone.Func], number)
	}
	b.bodies[clone.Func][clone.Copy] = body
}

// Finish returns the plan, if it passes [Plan.Validate].
func (b PlanBuilder) Finish() (*Plan, error) {
	b.cutDangling()
	if err := b.Validate(b.program); err != nil {
		return nil, err
	}
	return b.Plan, nil
}

// Validate checks that the plan is one for the program, and names only copies that exist.
func (p *Plan) Validate(program *Program) error {
	if len(p.copies) != len(program.Functions) || len(p.rows) != len(program.Calls) {
		return fmt.Errorf("the plan is for a program of %d functions and %d calls", len(p.copies), len(p.rows))
	}
	made := make([]int32, len(p.copies))
	for _, clone := range p.Clones {
		if made[clone.Func]++; clone.Copy != made[clone.Func] {
			return fmt.Errorf("clone %d of function %d is out of order", clone.Copy, clone.Func)
		}
	}
	for _, clone := range p.Clones {
		if body := p.Body(clone.Func, clone.Copy); body < 0 || body > clone.Copy || p.Body(clone.Func, body) != body {
			return fmt.Errorf("copy %d of function %d is an alias of no earlier body", clone.Copy, clone.Func)
		}
	}
	for at, hint := range p.scattered {
		if hint >= Mixed {
			return fmt.Errorf("call %d: copy %d has a hint that is neither cold nor not cold", at.call, at.copyNumber)
		}
	}
	for id := range CallID(len(program.Calls)) {
		if err := p.validateCall(id, &program.Calls[id]); err != nil {
			return fmt.Errorf("call %d: %w", id, err)
		}
	}
	return nil
}

func (p *Plan) validateCall(id CallID, call *Call) error {
	if len(p.Targets(id)) != int(p.copies[call.Func]) {
		return fmt.Errorf("it has %d copies, and its function has %d", len(p.Targets(id)), p.copies[call.Func])
	}
	if p.rows[id].first == 0 {
		return nil
	}
	for copyNumber := range p.copies[call.Func] {
		switch d := p.Decision(id, copyNumber); {
		case d.Hint >= Mixed:
			return fmt.Errorf("copy %d has a hint that is neither cold nor not cold", copyNumber)
		case d.Target != 0 && (d.Target < 0 || call.Callee == NoFunc || d.Target >= p.copies[call.Callee]):
			return fmt.Errorf("copy %d goes to copy %d of its callee, which does not exist", copyNumber, d.Target)
		}
	}
	return nil
}
