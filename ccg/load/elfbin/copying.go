package elfbin

import (
	"debug/elf"
	"encoding/binary"
	"slices"
	"strings"

	"ccgview/ccg"
)

// Copying is what the machine code shows against a clone of a routine. It is never Copyable,
// since a macro or a label that the assembler keeps to itself leaves no trace.
func (b *Binary) Copying(r *Routine) ccg.Copying {
	switch {
	case b.hasComputedGoto(r):
		return ccg.ComputedGoto
	case hasAnyWithin(b.code.labels, r.Start, r.Start+r.Size):
		return ccg.DefinesSymbol
	}
	return ccg.Unchecked
}

// hasComputedGoto looks for a jump that names no target, and the address of a place inside the routine.
func (b *Binary) hasComputedGoto(r *Routine) bool {
	jumps := false
	for i := range b.Instructions(r, false) {
		jumps = jumps || i.Flow == Jump && b.Follow(i) == Target{}
	}
	if !jumps {
		return false
	}
	for i := range b.Instructions(r, true) {
		if i.Address > r.Start && hasAnyWithin(b.code.pointedAt, i.Address, i.Address+1) {
			return true
		}
		// Large code takes its own address to find its data.
		if loaded, isLoad := b.Loaded(i); isLoad && !b.code.large && b.code.isMovable &&
			loaded.Address > r.Start && loaded.Address < r.Start+r.Size {
			return true
		}
	}
	return false
}

func hasAnyWithin(sorted []uint64, from, to uint64) bool {
	at, _ := slices.BinarySearch(sorted, from)
	return at < len(sorted) && sorted[at] < to
}

// findLabels notes the places in the code that inline assembly names, and those that data points to.
func (c *machineCode) findLabels(file *elf.File, symbols []elf.Symbol) (err error) {
	for _, s := range symbols {
		// A label that is numbered with %= would be harmless, but it looks like any other.
		if elf.ST_TYPE(s.Info) == elf.STT_NOTYPE && s.Size == 0 && s.Name != "" && bytesAt(c.text, s.Value) != nil {
			c.labels = append(c.labels, s.Value)
		}
	}
	slices.Sort(c.labels)
	c.isMovable = file.Type != elf.ET_EXEC
	if c.isMovable && file.Section(".relr.dyn") == nil {
		err = eachRelocation(file, func(_ *elf.Section, r elf.Rela64) {
			if elf.R_X86_64(elf.R_TYPE64(r.Info)) == elf.R_X86_64_RELATIVE {
				c.notePointer(uint64(r.Addend))
			}
		})
	} else {
		err = c.findStoredPointers(file, symbols)
	}
	slices.Sort(c.pointedAt)
	return err
}

func (c *machineCode) notePointer(address uint64) {
	if bytesAt(c.text, address) != nil {
		c.pointedAt = append(c.pointedAt, address)
	}
}

// findStoredPointers reads only variables, because the table of a switch has such pointers too, and no name.
func (c *machineCode) findStoredPointers(file *elf.File, symbols []elf.Symbol) error {
	const pointerSize = 8
	var data []region
	for _, s := range file.Sections {
		if s.Type != elf.SHT_PROGBITS || !strings.HasPrefix(s.Name, ".data") && !strings.HasPrefix(s.Name, ".rodata") {
			continue
		}
		content, err := s.Data()
		if err != nil {
			return err
		}
		data = append(data, region{s.Addr, content})
	}
	for _, s := range symbols {
		content := bytesAt(data, s.Value)
		if elf.ST_TYPE(s.Info) != elf.STT_OBJECT || s.Value%pointerSize != 0 || s.Size > uint64(len(content)) {
			continue
		}
		for content = content[:s.Size]; len(content) >= pointerSize; content = content[pointerSize:] {
			c.notePointer(binary.LittleEndian.Uint64(content))
		}
	}
	return nil
}
