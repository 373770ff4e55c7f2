package ccg

import (
	"errors"
	"fmt"
)

// LLVM's own work grows with the square of some programs. These limits keep ours to a few gigabytes.
const (
	// maxAssignedNodes is for the nodes that are made while functions are assigned.
	maxAssignedNodes = 10_000_000
	// maxRedirectable is for the copies of the calls whose callees have clones.
	maxRedirectable = 30_000_000
)

// ErrTooLarge is wrapped by the error for a program on which LLVM's pass would outgrow a limit.
var ErrTooLarge = errors.New("the cloning is too large to follow")

func (p *pass) refuse(f FuncID, problem string) {
	p.refusal = fmt.Errorf("%w: LLVM would %s, because many callers of %q reach many allocations through it. "+
		"Split that function, or choose thresholds that make fewer contexts cold", ErrTooLarge, problem, p.Program.Functions[f].Symbol())
}

func (a *assigner) hasRoom() bool {
	if a.refusal == nil && a.nodes.length-a.nodesBefore > maxAssignedNodes {
		a.refuse(a.function, fmt.Sprintf("make over %d million nodes to assign functions", maxAssignedNodes/1_000_000))
	}
	return a.refusal == nil
}

// checkPlanSize counts the slots that the plan may need, before any is filled.
func (p *pass) checkPlanSize() {
	total, byFunction, worst := 0, make([]int, len(p.Program.Functions)), FuncID(0)
	for _, n := range p.sites {
		f, calls := p.Node(n).Func, p.Calls(n)
		callee := p.Program.Calls[calls[0]].Callee
		if p.calleeCopy[n] != unassigned || (callee != NoFunc && p.plan.Copies(callee) > 1) {
			count := len(calls) * int(p.plan.Copies(f))
			total, byFunction[f] = total+count, byFunction[f]+count
			if byFunction[f] > byFunction[worst] {
				worst = f
			}
		}
	}
	if p.refusal == nil && total > maxRedirectable {
		const problem = "make %d million copies of calls that it may redirect (the limit is %d million)"
		p.refuse(worst, fmt.Sprintf(problem, total/1_000_000, maxRedirectable/1_000_000))
	}
}
