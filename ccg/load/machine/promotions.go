package machine

import (
	"encoding/binary"
	"slices"

	"golang.org/x/arch/x86/x86asm"

	"ccgview/ccg/built"
	"ccgview/ccg/load/elfbin"
)

// A promoted call compares its pointer with the likely target, and calls that one directly if they are equal.
// LLVM may take a clone for that target. No pointer leads to a clone, so the direct call then never runs.

// dropDeadPromotions removes the calls that only such a comparison leads to.
func (r *reader) dropDeadPromotions(routine *body, g *flowGraph) {
	if !slices.ContainsFunc(routine.calls, func(c call) bool { return c.routine == built.Indirect }) {
		return
	}
	g.read(&routine.Routine)
	mentions := r.mentionsOfClones(g.instructions)
	if len(mentions) == 0 {
		return
	}
	// Code that only a jump table leads to may be missing from both.
	seemsToRun := g.reachable(func(int) bool { return false })
	runs := g.reachable(func(branch int) bool { return g.comparesWith(branch, mentions) })
	routine.calls = slices.DeleteFunc(routine.calls, func(c call) bool {
		return seemsToRun[g.indexOf(c.address)] && !runs[g.indexOf(c.address)]
	})
}

// mentionsOfClones has the instructions that end in the address of a clone, or in the way to it.
func (r *reader) mentionsOfClones(instructions []elfbin.Instruction) map[uint64]bool {
	const operandSize, relativeToNext = 4, 5
	mentions := map[uint64]bool{}
	for _, i := range instructions {
		if i.Flow != elfbin.Onward || i.Next-i.Address <= operandSize {
			continue
		}
		code := r.binary.Code(i.Next - operandSize - 1)
		if len(code) <= operandSize {
			continue
		}
		operand := uint64(int32(binary.LittleEndian.Uint32(code[1:])))
		slot, isRelative := elfbin.Instruction{To: i.Next + operand, ThroughSlot: true}, code[0]&0xc7 == relativeToNext
		if r.clones[operand] || isRelative && (r.clones[slot.To] || r.clones[r.binary.Follow(slot).Address]) {
			mentions[i.Address] = true
		}
	}
	return mentions
}

// comparesWith reports whether a branch depends on a comparison with what one of some instructions mentions.
func (g *flowGraph) comparesWith(branch int, mentions map[uint64]bool) bool {
	for at := branch - 1; at >= 0 && len(g.jumpsTo(g.instructions[at+1].Address)) == 0; at-- {
		switch inst, address := g.decode(at), g.instructions[at].Address; inst.Op {
		case x86asm.CMP:
			return mentions[address] || g.alwaysHolds(address, inst.Args[0], mentions) || g.alwaysHolds(address, inst.Args[1], mentions)
		case x86asm.MOV, x86asm.MOVZX, x86asm.MOVSX, x86asm.MOVSXD, x86asm.MOVAPS, x86asm.MOVUPS, x86asm.LEA, x86asm.POP:
			// These leave the flags alone.
		default:
			return false
		}
	}
	return false
}

// alwaysHolds reports whether an operand is a register that only some instructions set.
func (g *flowGraph) alwaysHolds(address uint64, operand x86asm.Arg, setters map[uint64]bool) (holds bool) {
	if whole(operand) == 0 {
		return false
	}
	for at := range g.writers(address, whole(operand)) {
		if at == outside || !setters[g.instructions[at].Address] {
			return false
		}
		holds = true
	}
	return holds
}

// reachable says which instructions can run, if the operands of some branches are never equal.
// A branch that is a tail call counts only if it can be taken.
func (g *flowGraph) reachable(isUnequal func(branch int) bool) []bool {
	seen, runs := make([]bool, len(g.instructions)), make([]bool, len(g.instructions))
	todo := g.entries()
	for len(todo) > 0 {
		at := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if at == len(seen) || seen[at] {
			continue
		}
		seen[at] = true
		i := &g.instructions[at]
		goesOn, jumps := i.Flow != elfbin.Jump && i.Flow != elfbin.Stop, i.Flow == elfbin.Jump || i.Flow == elfbin.Branch
		runs[at] = true
		if i.Flow == elfbin.Branch {
			switch op := g.decode(at).Op; {
			case op == x86asm.JE && isUnequal(at):
				jumps, runs[at] = false, false
			case op == x86asm.JNE && isUnequal(at):
				goesOn = false
			}
		}
		if goesOn {
			todo = append(todo, at+1)
		}
		if target := g.indexOf(i.To); jumps && target < len(seen) && g.instructions[target].Address == i.To {
			todo = append(todo, target)
		}
	}
	return runs
}

// entries are the instructions that the caller, a jump table or an exception leads to, as far as nothing else does.
func (g *flowGraph) entries() (entries []int) {
	for at, i := range g.instructions {
		if i.Address == g.entry || (g.decode(at).Op != x86asm.NOP && i.Flow != elfbin.Stop && len(g.predecessors(at)) == 0) {
			entries = append(entries, at)
		}
	}
	return entries
}
