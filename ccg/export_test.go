package ccg

// RunMakingAllNodes is Run without the skipping of idle rounds.
func RunMakingAllNodes(program *Program) (*Result, error) {
	p := &pass{Graph: &Graph{Program: program, Options: DefaultOptions()}, makesAllNodes: true}
	err := p.runThrough(Assigned)
	return &Result{Graph: p.Graph, Plan: p.plan.Plan, Slips: p.slips}, err
}

// FirstKeys returns the first keys that edges have noted, after each move of cloning, and those that their tables hold.
func FirstKeys(program *Program) (noted, inTables []uint32, err error) {
	p := &pass{Graph: &Graph{Program: program, Options: DefaultOptions()}}
	p.observer.Move = func(*Graph, Move) {
		for e := range p.Edges() {
			if table := p.Edge(e).table; table.first != 0 {
				noted, inTables = append(noted, table.first), append(inTables, p.ties.table(table.version).first())
			}
		}
	}
	err = p.runThrough(Cloned)
	return noted, inTables, err
}
