package machine

import (
	"bytes"

	"golang.org/x/arch/x86/x86asm"
)

// Package x86asm does not know APX, which adds 16 registers and two prefixes that name them.

const (
	rex2, evex = 0xd5, 0x62
	// The new registers take the numbers of the control registers, which only a kernel uses.
	r16, r31 = x86asm.CR0, x86asm.CR15
)

// decode gives an instruction without an Op if it is not known.
func decode(code []byte) x86asm.Inst {
	rest := bytes.TrimLeft(code, "\x66\x67\x64\x65\x2e\x3e")
	const shortestREX2, shortestEVEX, integerTable = 3, 6, 4
	switch {
	case len(rest) >= shortestREX2 && rest[0] == rex2:
		return decodeREX2(code[:len(code)-len(rest)], rest[1], rest[2:])
	case len(rest) >= shortestEVEX && rest[0] == evex && rest[1]&7 == integerTable:
		return decodeEVEX(rest)
	}
	inst, _ := x86asm.Decode(code, 64)
	return inst
}

// decodeREX2 reads the instruction as if it had the old prefix, which lacks the highest bit of each register.
// The operands that change when those bits are flipped into the next ones are the new registers.
func decodeREX2(prefixes []byte, bits byte, rest []byte) x86asm.Inst {
	const rex, secondTable = 0x40, 0x80
	with := func(low byte) x86asm.Inst {
		code := append(bytes.Clone(prefixes), rex|low&0x0f)
		if bits&secondTable != 0 {
			code = append(code, 0x0f)
		}
		inst, _ := x86asm.Decode(append(code, rest...), 64)
		return inst
	}
	inst, flipped := with(bits), with(bits^bits>>4&7)
	for i, operand := range inst.Args {
		if register := whole(operand); register != 0 && operand != flipped.Args[i] {
			inst.Args[i] = r16 + register - x86asm.RAX
		}
	}
	return inst
}

// decodeEVEX tells only what a walk for a hint needs: a conditional move, with its
// sources second and third, or else the registers that may change, as an exchange of them.
func decodeEVEX(code []byte) x86asm.Inst {
	numbered := func(number byte) x86asm.Arg {
		if number >= 16 {
			return r16 + x86asm.Reg(number-16)
		}
		return x86asm.RAX + x86asm.Reg(number)
	}
	const ownDestination, conditionalMoves = 0x10, 0x40
	opcode, modRM := code[4], code[5]
	first := numbered(modRM>>3&7 | ^code[1]>>4&8 | ^code[1]&16)
	var second x86asm.Arg = x86asm.Mem{}
	if modRM>>6 == 3 {
		second = numbered(modRM&7 | ^code[1]>>2&8 | code[1]<<1&16)
	}
	third := numbered(^code[2]>>3&15 | ^code[3]<<1&16)
	switch hasDestination := code[3]&ownDestination != 0; {
	case hasDestination && opcode&0xf0 == conditionalMoves && code[2]&3 < 2:
		return x86asm.Inst{Op: x86asm.CMOVE, Args: x86asm.Args{third, second, first}}
	case hasDestination && opcode&0xf0 != conditionalMoves && !changesOwnOperand(opcode, modRM):
		return x86asm.Inst{Op: x86asm.ADD, Args: x86asm.Args{third}}
	}
	return x86asm.Inst{Op: x86asm.XCHG, Args: x86asm.Args{first, second}}
}

// changesOwnOperand is for the instructions in which the bit for a destination means something else: imulzu and pop2.
func changesOwnOperand(opcode, modRM byte) bool {
	return opcode == 0x69 || opcode == 0x6b || (opcode == 0x8f && modRM>>3&7 == 0)
}
