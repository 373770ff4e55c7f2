package elfbin

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"errors"

	"golang.org/x/arch/x86/x86asm"
)

// slot is a function's address as the loader fills it in: by name, or else from a fixed address.
type slot struct {
	name    string
	address uint64
}

// readSlots leaves out the other relocated pointers, since a call through one of those is indirect in the source too.
func readSlots(file *elf.File) (map[uint64]slot, error) {
	symbols, err := file.DynamicSymbols()
	if err != nil && !errors.Is(err, elf.ErrNoSymbols) {
		return nil, err
	}
	slots, got := map[uint64]slot{}, file.Section(".got")
	err = eachRelocation(file, func(r elf.Rela64) {
		switch elf.R_X86_64(elf.R_TYPE64(r.Info)) {
		case elf.R_X86_64_JMP_SLOT, elf.R_X86_64_GLOB_DAT:
			// debug/elf leaves out symbol 0.
			if i := uint64(elf.R_SYM64(r.Info)) - 1; i < uint64(len(symbols)) {
				slots[r.Off] = slot{symbols[i].Name, definedAt(&symbols[i])}
			}
		case elf.R_X86_64_RELATIVE:
			if got != nil && r.Off-got.Addr < got.Size {
				slots[r.Off] = slot{address: uint64(r.Addend)}
			}
		}
	})
	return slots, err
}

// eachRelocation visits those that the loader applies.
func eachRelocation(file *elf.File, visit func(elf.Rela64)) error {
	const relocationSize = 24
	word := binary.LittleEndian.Uint64
	for _, s := range file.Sections {
		if s.Type != elf.SHT_RELA || s.Flags&elf.SHF_ALLOC == 0 { //nolint:misspell // It is ELF's name.
			continue
		}
		data, err := sectionData(s)
		if err != nil {
			return err
		}
		for ; len(data) >= relocationSize; data = data[relocationSize:] {
			visit(elf.Rela64{Off: word(data), Info: word(data[8:]), Addend: int64(word(data[16:]))})
		}
	}
	return nil
}

func definedAt(s *elf.Symbol) uint64 {
	if s.Section == elf.SHN_UNDEF {
		return 0
	}
	return s.Value
}

// slotOfStub follows an entry of the procedure linkage table, which jumps through its slot
// or, under -z retpolineplt, loads it. That of the mold linker first sets a register.
func (c *machineCode) slotOfStub(address uint64) (s slot, isStub bool) {
	const branchTarget = "\xf3\x0f\x1e\xfa" // endbr64
	stub := bytesAt(c.stubs, address)
	if stub == nil {
		return slot{}, false
	}
	if rest, marked := bytes.CutPrefix(stub, []byte(branchTarget)); marked {
		stub, address = rest, address+uint64(len(branchTarget))
	}
	for range 2 {
		inst, err := x86asm.Decode(stub, 64)
		if err != nil {
			break
		}
		stub, address = stub[inst.Len:], address+uint64(inst.Len)
		if s, found := c.slotOf(&inst, address); found || inst.Op != x86asm.MOV {
			return s, true
		}
	}
	return slot{}, true
}

// slotOf returns the slot that a call or jump goes through, or a move reads. Next is the address after the instruction.
func (c *machineCode) slotOf(inst *x86asm.Inst, next uint64) (slot, bool) {
	source := inst.Args[0]
	if inst.Op == x86asm.MOV {
		source = inst.Args[1]
	}
	operand, isMemory := source.(x86asm.Mem)
	if !isMemory || operand.Base != x86asm.RIP {
		return slot{}, false
	}
	s, found := c.slots[next+uint64(int32(operand.Disp))]
	return s, found
}
