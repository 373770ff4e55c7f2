package ccg

// RunMakingAllNodes is Run without the skipping of idle rounds.
func RunMakingAllNodes(program *Program) (*Result, error) {
	p := &pass{Graph: &Graph{Program: program, Options: DefaultOptions()}, makesAllNodes: true}
	err := p.runThrough(Assigned)
	return &Result{Graph: p.Graph, Plan: p.plan.Plan, Slips: p.slips}, err
}
