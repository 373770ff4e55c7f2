package machine

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"golang.org/x/arch/x86/x86asm"

	"ccgview/ccg"
	"ccgview/ccg/load/elfbin"
)

// argumentRegisters are those of the System V calling convention.
var argumentRegisters = [...]x86asm.Reg{x86asm.RDI, x86asm.RSI, x86asm.RDX, x86asm.RCX}

var keptByCalls = []x86asm.Reg{x86asm.RBX, x86asm.RBP, x86asm.R12, x86asm.R13, x86asm.R14, x86asm.R15}

// value is the lowest byte of a register, or else computed.
type value int16

const computed value = -1

func constant(operand x86asm.Arg) value {
	if number, isConstant := operand.(x86asm.Imm); isConstant {
		return value(uint8(number))
	}
	return computed
}

func (v value) hint() ccg.Hint {
	if v == computed {
		return ccg.UnknownHint
	}
	return ccg.HintOfValue(uint8(v))
}

// setting is an instruction that puts a hint where a call takes it from, or one that always runs right after that.
type setting struct {
	value
	address uint64
}

// flowGraph is the instructions of a routine, with the jumps that lead to each.
type flowGraph struct {
	binary       *elfbin.Binary
	instructions []elfbin.Instruction
	entry        uint64
	// jumps are indexes of instructions, in the order of where they go.
	jumps []int
	// tableJumps, if they are set, are taken to lead wherever nothing else does.
	tableJumps []int
}

// read takes a routine, unless the graph has that already. Using the room of the last saves 3% of an audit.
func (g *flowGraph) read(r *elfbin.Routine) {
	if g.instructions != nil && g.entry == r.Start {
		return
	}
	g.entry, g.jumps = r.Start, g.jumps[:0]
	g.instructions = slices.AppendSeq(g.instructions[:0], g.binary.Instructions(r, true))
	if len(r.Parts) > 0 {
		slices.SortFunc(g.instructions, func(a, b elfbin.Instruction) int { return cmp.Compare(a.Address, b.Address) })
	}
	for at, i := range g.instructions {
		if (i.Flow == elfbin.Jump || i.Flow == elfbin.Branch) && !i.ThroughSlot {
			g.jumps = append(g.jumps, at)
		}
	}
	slices.SortFunc(g.jumps, func(a, b int) int { return cmp.Or(cmp.Compare(g.instructions[a].To, g.instructions[b].To), a-b) })
}

func (g *flowGraph) jumpsTo(address uint64) []int {
	first := sort.Search(len(g.jumps), func(i int) bool { return g.instructions[g.jumps[i]].To >= address })
	end := first
	for end < len(g.jumps) && g.instructions[g.jumps[end]].To == address {
		end++
	}
	return g.jumps[first:end]
}

// search is the question what a register holds before an instruction.
type search struct {
	before   int
	register x86asm.Reg
}

func (g *flowGraph) indexOf(address uint64) int {
	return sort.Search(len(g.instructions), func(i int) bool { return g.instructions[i].Address >= address })
}

// outside stands for the function's caller, a jump table or an exception.
const outside = -1

// writers walks back from a call along every path, to the instructions that give a register its value.
// Each comes with that value.
func (g *flowGraph) writers(call uint64, register x86asm.Reg) iter.Seq2[int, value] {
	return func(yield func(int, value) bool) {
		first := search{g.indexOf(call), register}
		seen := map[search]bool{first: true}
		for todo := []search{first}; len(todo) > 0; {
			s := todo[len(todo)-1]
			todo = todo[:len(todo)-1]
			earlier, isEntry := g.predecessors(s.before), g.instructions[s.before].Address == g.entry
			if len(earlier) == 0 && !isEntry {
				earlier = g.tableJumps
			}
			if (len(earlier) == 0 || isEntry) && !yield(outside, computed) {
				return
			}
			for _, at := range earlier {
				written, sources, isWritten := g.effect(at, s.register)
				if isWritten && !yield(at, written) {
					return
				}
				for _, source := range sources {
					if next := (search{at, source}); !seen[next] {
						seen[next], todo = true, append(todo, next)
					}
				}
			}
		}
	}
}

// settings are the constants that the hint of a call can be.
func (g *flowGraph) settings(call uint64, argument int) (found []setting) {
	for at, written := range g.writers(call, argumentRegisters[argument]) {
		if at == outside {
			found = append(found, setting{value: written})
		} else {
			found = g.appendRun(found, written, at)
		}
	}
	return found
}

// HintAt reads the hint of the one call that holds an address.
func HintAt(b *elfbin.Binary, address uint64, argument int) ccg.Hint {
	routine, found := b.RoutineAt(address)
	if !found {
		return ccg.UnknownHint
	}
	g := flowGraph{binary: b}
	g.read(&routine)
	return agreed(g.settings(g.instructions[g.indexOf(address+1)-1].Address, argument))
}

// appendRun adds the instructions from one on that no other path shares. Some of them have the line of the call.
func (g *flowGraph) appendRun(found []setting, written value, first int) []setting {
	for at := first; at < len(g.instructions); at++ {
		i := &g.instructions[at]
		if at > first && (i.Flow != elfbin.Onward || len(g.jumpsTo(i.Address)) > 0) {
			break
		}
		found = append(found, setting{written, i.Address})
	}
	return found
}

func (g *flowGraph) predecessors(at int) []int {
	jumps := g.jumpsTo(g.instructions[at].Address)
	before := at - 1
	for before >= 0 && g.decode(before).Op == x86asm.NOP && len(g.jumpsTo(g.instructions[before].Address)) == 0 {
		before-- // padding
	}
	if before < 0 || g.instructions[before].Flow == elfbin.Jump || g.instructions[before].Flow == elfbin.Stop {
		return jumps
	}
	if g.instructions[before].Next != g.instructions[before+1].Address || g.instructions[at].Address == g.entry {
		return jumps // That is the end of another part of the routine.
	}
	return append(slices.Clip(jumps), before)
}

func (g *flowGraph) decode(at int) x86asm.Inst {
	i := g.instructions[at]
	code := g.binary.Code(i.Address)
	return decode(code[:min(uint64(len(code)), i.Next-i.Address)])
}

// effect says what a register holds after an instruction: a value that is written there, or what some registers held before it.
func (g *flowGraph) effect(at int, register x86asm.Reg) (_ value, sources []x86asm.Reg, isWritten bool) {
	if g.instructions[at].Flow == elfbin.Call && !slices.Contains(keptByCalls, register) {
		return computed, nil, false // The compiler would not rely on the register, so that call never returns.
	}
	inst := g.decode(at)
	if !writes(&inst, register) {
		return computed, []x86asm.Reg{register}, false
	}
	source := inst.Args[1]
	switch {
	case inst.Op == x86asm.POP && at > 0 && g.decode(at-1).Op == x86asm.PUSH: // shorter than a move
		return constant(g.decode(at - 1).Args[0]), nil, true
	case inst.Op == x86asm.XOR && source == inst.Args[0]:
		return 0, nil, true
	case inst.Op == x86asm.MOV, inst.Op == x86asm.MOVZX, inst.Op == x86asm.MOVSX:
		if from := whole(source); from != 0 {
			return computed, []x86asm.Reg{from}, false
		}
		return constant(source), nil, true
	case inst.Op >= x86asm.CMOVA && inst.Op <= x86asm.CMOVS && whole(source) != 0:
		return computed, []x86asm.Reg{cmp.Or(whole(inst.Args[2]), register), whole(source)}, false
	}
	return computed, nil, true
}

func writes(inst *x86asm.Inst, register x86asm.Reg) bool {
	switch inst.Op {
	case x86asm.CMP, x86asm.TEST, x86asm.PUSH, x86asm.BT, x86asm.CALL, x86asm.JMP:
		return false
	case x86asm.MUL, x86asm.DIV, x86asm.IDIV, x86asm.CDQ, x86asm.CQO:
		return register == x86asm.RAX || register == x86asm.RDX
	case x86asm.XCHG, x86asm.XADD:
		return whole(inst.Args[0]) == register || whole(inst.Args[1]) == register
	}
	return whole(inst.Args[0]) == register
}

// whole is the register whose lowest byte an operand has, or 0.
func whole(operand x86asm.Arg) x86asm.Reg {
	r, _ := operand.(x86asm.Reg)
	switch {
	case r >= x86asm.AL && r <= x86asm.BL:
		return x86asm.RAX + r - x86asm.AL
	case r >= x86asm.SPB && r <= x86asm.R15B:
		return x86asm.RSP + r - x86asm.SPB
	case r >= x86asm.AX && r <= x86asm.R15:
		return x86asm.RAX + (r-x86asm.AX)%16
	case r >= r16 && r <= r31:
		return r
	}
	return 0
}

// agreed is the hint of all the settings, or UnknownHint.
func agreed(settings []setting) ccg.Hint {
	if len(settings) == 0 || slices.ContainsFunc(settings, func(s setting) bool { return s.hint() != settings[0].hint() }) {
		return ccg.UnknownHint
	}
	return settings[0].hint()
}
