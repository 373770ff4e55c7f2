package elfbin

import (
	"encoding/binary"
	"iter"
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
		more := b.instructionsIn(r.Stretch, all, yield)
		for i := 0; more && i < len(r.Parts); i++ {
			more = b.instructionsIn(r.Parts[i], all, yield)
		}
	}
}

func (b *Binary) instructionsIn(s Stretch, all bool, yield func(Instruction) bool) (more bool) {
	code := b.Code(s.Start)
	var last [longestInstruction]byte
	for at := 0; uint64(at) < s.Size; {
		window := &last
		if len(code)-at >= longestInstruction {
			window = (*[longestInstruction]byte)(code[at:])
		} else {
			clear(last[copy(last[:], code[at:]):])
		}
		length, opcode := measure(window)
		i := Instruction{Address: s.Start + uint64(at), Next: s.Start + uint64(at+length)}
		i.readFlow(window[opcode:])
		if (all || i.Flow != Onward) && !yield(i) {
			return false
		}
		at += length
	}
	return true
}

func (i *Instruction) readFlow(code []byte) {
	far := func(at int) uint64 { return i.Next + uint64(int32(binary.LittleEndian.Uint32(code[at:]))) }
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

// Follow returns the target of a call or a jump, also through the PLT or the GOT.
func (b *Binary) Follow(i Instruction) Target {
	if i.ThroughSlot {
		if s, found := b.code.slots[i.To]; found {
			return b.targetIn(s)
		}
	} else if i.To != 0 {
		return b.targetAt(i.To)
	}
	return Target{}
}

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
	operand, isRelative := uint64(int32(binary.LittleEndian.Uint32(code[3:]))), code[2]&0xc7 == relativeToNext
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
