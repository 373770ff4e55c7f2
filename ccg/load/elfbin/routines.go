package elfbin

import (
	"encoding/binary"
	"iter"
	"slices"
)

// Routine is the code of a function. It has several names if they are aliases, or the linker folded equal code.
type Routine struct {
	Stretch
	// Parts are the blocks that lie elsewhere, by address.
	Parts []Stretch
	Names []string
}

// Routines lists them by address.
func (b *Binary) Routines() []Routine {
	routines, names := make([]Routine, 0, len(b.functions)), make([]string, len(b.functions))
	for from, to := 0, 0; from < len(b.functions); from = to {
		r := Routine{Stretch: Stretch{Start: b.functions[from].start}}
		for ; to < len(b.functions) && b.functions[to].start == r.Start; to++ {
			names[to], r.Size = b.functions[to].name, max(r.Size, b.functions[to].size)
		}
		r.Names = names[from:to:to]
		if r.Size > 0 && r.Size <= uint64(len(b.Code(r.Start))) {
			routines = append(routines, r)
		}
	}
	b.joinParts(routines)
	return routines
}

// RoutineAt returns the code around an address, without its names and parts.
func (b *Binary) RoutineAt(address uint64) (r Routine, found bool) {
	f := b.functionAround(address)
	if f == nil || f.size > uint64(len(b.Code(f.start))) {
		return Routine{}, false
	}
	return Routine{Stretch: Stretch{f.start, f.size}}, true
}

// FunctionNames yields the symbols of all functions that the file defines.
func (b *Binary) FunctionNames() iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := 0; i < len(b.functions) && yield(b.functions[i].name); {
			i++
		}
	}
}

// Imports yields the names that the loader is asked for, some of them twice.
func (b *Binary) Imports() iter.Seq[string] {
	return func(yield func(string) bool) {
		if b.code == nil {
			return
		}
		for _, s := range b.code.slots {
			if s.name != "" && !yield(s.name) {
				return
			}
		}
	}
}

// Flow says where the processor goes after an instruction.
type Flow uint8

// The values of Flow.
const (
	Onward Flow = iota
	Call
	Jump
	// Branch is a jump that may not be taken.
	Branch
	// Stop is a return or a trap.
	Stop
)

// Instruction is as much of one as finding calls needs.
type Instruction struct {
	Address, Next uint64
	// To is where a direct call or jump goes, or the address of the pointer if ThroughSlot is set. Otherwise it is 0.
	To          uint64
	ThroughSlot bool
	// ThroughRegister says that a register holds where it goes.
	ThroughRegister bool
	Flow            Flow
}

// Instructions yields all of a routine's, or only those that do not go onward. Those of its parts come last.
func (b *Binary) Instructions(r *Routine, all bool) iter.Seq[Instruction] {
	return func(yield func(Instruction) bool) {
		for _, s := range append([]Stretch{r.Stretch}, r.Parts...) {
			code := b.Code(s.Start)
			for i := (Instruction{Next: s.Start}); s.holds(i.Next); {
				i.decode(code[i.Next-s.Start:], i.Next)
				if (all || i.Flow != Onward) && !yield(i) {
					return
				}
			}
		}
	}
}

// decode reads the instruction that code starts with. Bytes that are missing count as zeros.
func (i *Instruction) decode(code []byte, address uint64) {
	if len(code) < longestInstruction {
		code = slices.Concat(code, make([]byte, longestInstruction))
	}
	length, opcode := measure((*[longestInstruction]byte)(code))
	*i = Instruction{Address: address, Next: address + uint64(length)}
	code = code[opcode:]
	far := func(at int) uint64 { return i.Next + signed32(code[at:]) }
	switch op := code[0]; {
	case op == 0xe8:
		i.Flow, i.To = Call, far(1)
	case op == 0xe9:
		i.Flow, i.To = Jump, far(1)
	case op == 0xeb:
		i.Flow, i.To = Jump, i.Next+uint64(int8(code[1]))
	case op&0xf0 == 0x70, op&0xfc == 0xe0:
		i.Flow, i.To = Branch, i.Next+uint64(int8(code[1]))
	case op == 0x0f && code[1]&0xf0 == 0x80:
		i.Flow, i.To = Branch, far(2)
	case op == 0xc3, op == 0xc2, op == 0xcc, op == 0xf4, op == 0x0f && code[1] == 0x0b:
		i.Flow = Stop
	case op == 0xff:
		const relativeToNext = 5
		i.Flow = [8]Flow{2: Call, 4: Jump}[code[1]>>3&7]
		i.ThroughRegister = i.Flow != Onward && code[1]>>6 == 3
		if i.Flow != Onward && code[1]&0xc7 == relativeToNext {
			i.To, i.ThroughSlot = far(2), true
		}
	}
}

// signed32 reads a displacement, as its two's complement.
func signed32(code []byte) uint64 { return uint64(int32(binary.LittleEndian.Uint32(code))) }

// Loaded returns what an instruction puts into a register, if that is an entry of the GOT
// or, as the linker rewrites that for a function of its own, an address.
func (b *Binary) Loaded(i Instruction) (target Target, isLoad bool) {
	const length, wide, relativeToNext, move, address, constant = 7, 0x48, 5, 0x8b, 0x8d, 0xc7
	size := i.Next - i.Address
	if size != length && size != length+1 {
		return Target{}, false
	}
	code := b.Code(i.Address)
	switch {
	case uint64(len(code)) < size:
		return Target{}, false
	case size == length+1 && code[0] == rex2 && code[1]&(rex2SecondTable|rexWide) == rexWide:
		code = code[1:]
	case size != length || code[0]&0xf8 != wide:
		return Target{}, false
	}
	operand, isRelative := signed32(code[3:]), code[2]&0xc7 == relativeToNext
	switch {
	case code[1] == move && isRelative:
		if s, found := b.code.slots[i.Next+operand]; found {
			return b.targetIn(s), true
		}
	case code[1] == address && isRelative:
		return Target{Address: i.Next + operand}, true
	case code[1] == constant && code[2]>>6 == 3:
		return Target{Address: operand}, true
	}
	return Target{}, false
}
