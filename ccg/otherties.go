package ccg

import (
	"math/bits"
	"math/rand/v2"
)

// HasUncheckedTies reports whether the code is known to come from a version of LLVM whose order of
// breaking ties [Run] was not compared with. Code that does not name its version is taken for LLVM 22's.
func (p *Program) HasUncheckedTies() bool { return p.LLVM != 0 && p.LLVM != 22 && p.LLVM != 23 }

func (p *pass) hasLinearTables() bool { return p.Program.LLVM >= 23 }

// PlanWithOtherTies is the plan of an LLVM whose hash tables hold other ids first. Each number gives its own order.
// Older code may be linked by its own lld or by a newer one, so the even orders leave out what its own lacks.
func PlanWithOtherTies(program *Program, options Options, order int) (*Plan, error) {
	if order%2 == 0 && program.HasUncheckedTies() {
		options = options.asFarAsIn(program.LLVM)
	}
	p := &pass{Graph: &Graph{Program: program, Options: options}}
	p.ties.seed = rand.NewPCG(uint64(order), 0).Uint64() | 1
	if err := p.runThrough(Assigned); err != nil {
		return nil, err
	}
	return p.plan.Plan, nil
}

// asFarAsIn turns off the steps that the pass gained after a version of LLVM.
func (o Options) asFarAsIn(llvm int) Options {
	if llvm < 22 {
		o.MergeIteration, o.FixupImportant = false, false
	}
	if llvm < 21 {
		o.MergeClones, o.CloneRecursiveContexts = false, false
	}
	if llvm < 20 {
		o.AllowRecursiveCallsites = false
	}
	return o
}

// eitherEnd is the lowest or the highest id of an edge. Any could be first in a table, and these two move the edge
// furthest.
func (t *ties) eitherEnd(e EdgeID) ID {
	edge := t.Edge(e)
	if rand.NewPCG(t.seed, uint64(e)).Uint64()%2 == 0 {
		return edge.lowest()
	}
	ids := edge.IDs()
	for ids[len(ids)-1].bits == 0 {
		ids = ids[:len(ids)-1]
	}
	last := ids[len(ids)-1]
	return ID(last.index*wordSize) + ID(bits.Len32(last.bits)-1)
}
