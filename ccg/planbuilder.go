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
		firstSlot: make([]int32, len(program.Calls)+1),
		bodies:    map[FunctionCopy]int32{},
	}
	for _, clone := range clones {
		plan.copies[clone.Func]++
	}
	for i := range program.Calls {
		plan.firstSlot[i+1] = plan.firstSlot[i] + plan.copies[program.Calls[i].Func]
	}
	slots := plan.firstSlot[len(program.Calls)]
	plan.targets, plan.hints = make([]int32, slots), make([]Kind, slots)
	return PlanBuilder{plan, program}
}

// Decide sets the hint and the target of an existing copy of a call, in place of any earlier ones.
func (b PlanBuilder) Decide(d Decision) {
	b.Targets(d.Call)[d.Copy] = d.Target
	b.hints[b.firstSlot[d.Call]+d.Copy] = d.Hint
}

// Fold makes a clone an alias of an earlier copy of its function.
func (b PlanBuilder) Fold(clone FunctionCopy, body int32) { b.bodies[clone] = body }

// Finish returns the plan, if it passes [Plan.Validate].
func (b PlanBuilder) Finish() (*Plan, error) {
	if err := b.Validate(b.program); err != nil {
		return nil, err
	}
	return b.Plan, nil
}

// Validate checks that the plan is one for the program, and names only copies that exist.
func (p *Plan) Validate(program *Program) error {
	if len(p.copies) != len(program.Functions) || len(p.firstSlot) != len(program.Calls)+1 {
		return fmt.Errorf("the plan is for a program of %d functions and %d calls", len(p.copies), len(p.firstSlot)-1)
	}
	made := make([]int32, len(p.copies))
	for _, clone := range p.Clones {
		if made[clone.Func]++; clone.Copy != made[clone.Func] {
			return fmt.Errorf("clone %d of function %d is out of order", clone.Copy, clone.Func)
		}
	}
	for clone, body := range p.bodies {
		if body < 0 || body >= clone.Copy || clone.Copy >= p.copies[clone.Func] || p.Body(clone.Func, body) != body {
			return fmt.Errorf("copy %d of function %d is an alias of no earlier body", clone.Copy, clone.Func)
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
