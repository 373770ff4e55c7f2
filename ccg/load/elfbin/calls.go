package elfbin

import "strings"

// Target is where a call or a jump goes. It is the zero value for an indirect one.
type Target struct {
	// Address is 0 for a function of another binary.
	Address uint64
	// Name is empty if the symbol table lacks it.
	Name string
	// Imported says that the function is in another binary.
	Imported bool
}

// Follow returns the target of a call or a jump, also through the PLT or the GOT.
func (b *Binary) Follow(i Instruction) Target {
	if s, found := b.code.slots[i.To]; found && i.ThroughSlot {
		return b.targetIn(s)
	}
	if i.ThroughSlot || i.To == 0 {
		return Target{}
	}
	return b.targetAt(i.To)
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
	const directOpcode, directLength, indirectOpcode, longestIndirect = 0xe8, 5, 0xff, 8
	callOf := func(opcode byte, length uint64) (i Instruction, isCall bool) {
		code := b.Code(returnAddress - length)
		if uint64(len(code)) >= length && code[0] == opcode {
			i.decode(code, returnAddress-length)
		}
		return i, i.Flow == Call && i.Next == returnAddress
	}
	var direct Target
	if call, isCall := callOf(directOpcode, directLength); isCall {
		if direct = b.Follow(call); direct.Name != "" || direct.Address == 0 {
			return direct, true
		}
	}
	// The longest reading comes first, because a call through a slot may end in a shorter one.
	for length := uint64(longestIndirect); length >= 2; length-- {
		if call, isCall := callOf(indirectOpcode, length); isCall {
			return b.Follow(call), true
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
