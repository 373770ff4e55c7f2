package elfbin

import (
	"bytes"
	"debug/elf"
	"errors"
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
	err = eachRelocation(file, func(_ *elf.Section, r elf.Rela64) {
		switch elf.R_X86_64(elf.R_TYPE64(r.Info)) {
		case elf.R_X86_64_JMP_SLOT, elf.R_X86_64_GLOB_DAT:
			// debug/elf leaves out symbol 0.
			if i := uint64(elf.R_SYM64(r.Info)) - 1; i < uint64(len(symbols)) {
				s := slot{name: symbols[i].Name}
				if symbols[i].Section != elf.SHN_UNDEF {
					s.address = symbols[i].Value
				}
				slots[r.Off] = s
			}
		case elf.R_X86_64_RELATIVE:
			if got != nil && r.Off-got.Addr < got.Size {
				slots[r.Off] = slot{address: uint64(r.Addend)}
			}
		}
	})
	return slots, err
}

// eachRelocation visits those that the loader applies, or for an object the linker.
func eachRelocation(file *elf.File, visit func(table *elf.Section, r elf.Rela64)) error {
	const relocationSize = 24
	word := file.ByteOrder.Uint64
	for _, s := range file.Sections {
		if s.Type != elf.SHT_RELA || s.Flags&elf.SHF_ALLOC == 0 && file.Type != elf.ET_REL { //nolint:misspell // It is ELF's name.
			continue
		}
		data, err := s.Data()
		if err != nil {
			return err
		}
		for ; len(data) >= relocationSize; data = data[relocationSize:] {
			visit(s, elf.Rela64{Off: word(data), Info: word(data[8:]), Addend: int64(word(data[16:]))})
		}
	}
	return nil
}

// slotOfStub follows an entry of the procedure linkage table, which jumps through its slot or, under
// -z retpolineplt, loads it. An endbr64 may come first, and the mold linker then sets a register.
func (c *machineCode) slotOfStub(address uint64) (s slot, isStub bool) {
	const mostInstructions, loadIntoR11 = 3, "\x4c\x8b\x1d"
	if bytesAt(c.stubs, address) == nil {
		return slot{}, false
	}
	i := Instruction{Next: address}
	for range mostInstructions {
		code := bytesAt(c.stubs, i.Next)
		i.decode(code, i.Next)
		operand, isLoad := bytes.CutPrefix(code, []byte(loadIntoR11))
		switch {
		case i.ThroughSlot:
			return c.slots[i.To], true
		case isLoad && len(operand) >= 4:
			return c.slots[i.Next+signed32(operand)], true
		case i.Flow != Onward:
			return slot{}, true
		}
	}
	return slot{}, true
}
