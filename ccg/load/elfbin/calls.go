package elfbin

import (
	"encoding/binary"
	"strings"

	"golang.org/x/arch/x86/x86asm"
)

// Target is where a call or a jump goes. It is the zero value for an indirect one.
type Target struct {
	// Address is 0 for a function of another binary.
	Address uint64
	// Name is empty if the symbol table lacks it.
	Name string
	// Imported says that the function is in another binary.
	Imported bool
}

// TargetOf follows a call or a jump, also through the PLT or the GOT. Next is
// the address after the instruction. The binary must have code.
func (b *Binary) TargetOf(inst *x86asm.Inst, next uint64) Target {
	distance, isDirect := inst.Args[0].(x86asm.Rel)
	if isDirect {
		return b.targetAt(next + uint64(distance))
	}
	if s, found := b.code.slotOf(inst, next); found {
		return b.targetIn(s)
	}
	return Target{}
}

func (b *Binary) targetAt(address uint64) Target {
	if s, isStub := b.code.slotOfStub(address); isStub {
		return b.targetIn(s)
	}
	name := b.functionStartingAt(address)
	// These stand in for an indirect call, to keep the processor from guessing its target.
	if strings.HasPrefix(name, "__llvm_retpoline_") || strings.HasPrefix(name, "__x86_indirect_thunk_") {
		return Target{}
	}
	return Target{Address: address, Name: name}
}

func (b *Binary) targetIn(s slot) Target {
	if s.name == "" {
		s.name = b.functionStartingAt(s.address)
	}
	return Target{Address: s.address, Name: s.name, Imported: s.address == 0}
}

// CallBefore returns the target of the call that a return address follows.
//
// Machine code cannot be read backward for sure. But bytes that look like a
// direct call by chance hardly ever lead to the very start of a function.
func (b *Binary) CallBefore(returnAddress uint64) (target Target, found bool) {
	const directOpcode, directLength, longestIndirect = 0xe8, 5, 8
	var direct Target
	if code := b.Code(returnAddress - directLength); len(code) >= directLength && code[0] == directOpcode {
		distance := int32(binary.LittleEndian.Uint32(code[1:]))
		if direct = b.targetAt(returnAddress + uint64(distance)); direct.Name != "" || direct.Address == 0 {
			return direct, true
		}
	}
	// The longest reading comes first, because a call through a slot may end in a shorter one.
	for length := uint64(longestIndirect); length >= 2; length-- {
		const indirectOpcode = 0xff
		if code := b.Code(returnAddress - length); uint64(len(code)) >= length && code[0] == indirectOpcode {
			if inst, err := x86asm.Decode(code[:length], 64); err == nil && inst.Op == x86asm.CALL && uint64(inst.Len) == length {
				return b.TargetOf(&inst, returnAddress), true
			}
		}
	}
	return direct, b.Code(direct.Address) != nil
}

// TailCalls lists the other functions that the function at an address jumps to, once for each jump.
func (b *Binary) TailCalls(address uint64) (targets []Target) {
	routine, found := b.RoutineAt(address)
	if !found || routine.Start != address {
		return nil
	}
	for i := range b.Instructions(&routine, false) {
		if i.Flow != Jump {
			continue
		}
		if target := b.Follow(i); target.Name != "" && target.Address != address {
			targets = append(targets, target)
		}
	}
	return targets
}
