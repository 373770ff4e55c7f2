package machine

import (
	"slices"

	"golang.org/x/arch/x86/x86asm"

	"ccgview/ccg/built"
	"ccgview/ccg/load/elfbin"
)

// followRegisters finds the callees of calls that only look indirect. Under -fno-plt the
// compiler loads a function's address once, and then calls it through a register.
func (s *scanner) followRegisters(r *body) {
	loads := map[uint64]callee{}
	for i := range s.binary.Instructions(&r.Routine, true) {
		if target, isLoad := s.binary.Loaded(i); isLoad {
			if routine := s.around(target.Address); target.Imported || routine >= 0 && s.starts[routine] == target.Address {
				loads[i.Address] = s.calleeAt(target)
			}
		}
	}
	if len(loads) == 0 {
		return
	}
	g := flowGraph{binary: s.binary}
	g.read(&r.Routine)
	for at, i := range g.instructions {
		if i.Flow == elfbin.Jump && i.To == 0 {
			g.tableJumps = append(g.tableJumps, at)
		}
	}
	for i := range r.calls {
		if c := &r.calls[i]; c.routine == built.Indirect {
			if inst := g.decode(g.indexOf(c.address)); whole(inst.Args[0]) != 0 {
				c.callee = g.calleeIn(whole(inst.Args[0]), c, loads)
			}
		}
	}
	r.calls = slices.DeleteFunc(r.calls, func(c call) bool { return c.releases })
}

// calleeIn is the function that a register holds on every path to a call, or else the call's own callee.
func (g *flowGraph) calleeIn(register x86asm.Reg, c *call, loads map[uint64]callee) callee {
	var found []callee
	for at := range g.writers(c.address, register) {
		if at == outside {
			return c.callee
		}
		loaded, isLoad := loads[g.instructions[at].Address]
		if found = append(found, loaded); !isLoad || loaded != found[0] {
			return c.callee
		}
	}
	if found == nil {
		return c.callee
	}
	return found[0]
}
