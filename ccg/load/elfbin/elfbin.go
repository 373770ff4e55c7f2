// Package elfbin reads names and source places from an ELF file: a program, a
// shared library, an object, or a separate debug file.
package elfbin

import (
	"bytes"
	"cmp"
	"debug/dwarf"
	"debug/elf"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"slices"
	"sort"
	"strings"

	"ccgview/ccg/load/fault"
	"ccgview/ccg/profile"
)

// MaxSectionBytes limits the sections that are read, after decompression.
const MaxSectionBytes = 8 << 30

// Binary is the part of an ELF file that describes its code.
type Binary struct {
	// Name is the file's name, for messages.
	Name string
	// BuildID is in hex, or empty.
	BuildID      string
	HasDebugInfo bool
	// Text has the addresses at which the executable segments were linked.
	Text []uint64

	// functions are sorted by address.
	functions []elf.Symbol
	debug     *dwarf.Data
}

// Sniff reports whether a file that starts with head is an ELF file.
func Sniff(head []byte) bool { return bytes.HasPrefix(head, []byte(elf.ELFMAG)) }

// Open copies the symbols and the debug sections, so r may be closed afterwards.
// The debug info is parsed only when it is asked for.
func Open(name string, r io.ReaderAt, size int64) (*Binary, error) {
	b := &Binary{Name: name}
	if err := guard(func() error { return b.read(io.NewSectionReader(r, 0, size)) }); err != nil {
		return nil, err
	}
	return b, nil
}

func (b *Binary) read(r *io.SectionReader) error {
	file, err := elf.NewFile(r)
	if err != nil {
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return endsEarly(r.Size())
		}
		return err
	}
	if err := b.checkSections(file, r.Size()); err != nil {
		return err
	}
	for _, segment := range file.Progs {
		if segment.Type == elf.PT_LOAD && segment.Flags&elf.PF_X != 0 {
			b.Text = append(b.Text, segment.Vaddr)
		}
	}
	if b.BuildID, err = buildID(file); err != nil {
		return err
	}
	symbols, err := file.Symbols()
	if errors.Is(err, elf.ErrNoSymbols) {
		symbols, err = file.DynamicSymbols()
	}
	if err != nil && !errors.Is(err, elf.ErrNoSymbols) {
		return err
	}
	b.functions = slices.DeleteFunc(symbols, func(s elf.Symbol) bool { return elf.ST_TYPE(s.Info) != elf.STT_FUNC })
	slices.SortStableFunc(b.functions, func(f, g elf.Symbol) int { return cmp.Compare(f.Value, g.Value) })
	if !b.HasDebugInfo {
		return nil
	}
	b.debug, err = file.DWARF()
	return err
}

// neededDebugSections leaves out the locations of variables, which are often the largest part.
var neededDebugSections = []string{"abbrev", "addr", "info", "line", "line_str", "ranges", "rnglists", "str", "str_offsets"}

// checkSections refuses sizes that cannot be right, and hides the debug sections that are not needed.
func (b *Binary) checkSections(file *elf.File, size int64) error {
	total := uint64(0)
	for _, s := range file.Sections {
		if s.Type == elf.SHT_NOBITS || s.Type == elf.SHT_NULL {
			s.Name = ""
			continue
		}
		if s.Offset > uint64(size) || s.FileSize > uint64(size)-s.Offset {
			return endsEarly(size)
		}
		if prefix, kind, _ := strings.Cut(s.Name, "_"); prefix == ".debug" || prefix == ".zdebug" {
			if !slices.Contains(neededDebugSections, kind) {
				s.Name = ""
				continue
			}
			b.HasDebugInfo = b.HasDebugInfo || kind == "info"
			// Opening a section in the old compressed form learns its real size.
			s.Open()
		} else if s.Flags&elf.SHF_COMPRESSED == 0 {
			continue
		}
		if total += min(s.Size, MaxSectionBytes+1); total > MaxSectionBytes {
			return fault.AtByte(int64(s.Offset), fmt.Sprintf("the debug info is larger than the limit of %d GiB", MaxSectionBytes>>30),
				"Build with -gmlt in place of -g, or merge the profile with llvm-profdata and open the result.")
		}
	}
	return nil
}

func buildID(file *elf.File) (string, error) {
	const header, buildIDNote = 12, 3
	padded := func(n uint32) uint64 { return (uint64(n) + 3) &^ 3 }
	for _, section := range file.Sections {
		if section.Type != elf.SHT_NOTE {
			continue
		}
		notes, err := section.Data()
		if err != nil {
			return "", err
		}
		for order := file.ByteOrder; len(notes) >= header; {
			nameSize, size, kind := order.Uint32(notes), order.Uint32(notes[4:]), order.Uint32(notes[8:])
			start := header + padded(nameSize)
			if start+uint64(size) > uint64(len(notes)) {
				break
			}
			if kind == buildIDNote && string(notes[header:start]) == "GNU\x00" {
				return hex.EncodeToString(notes[start:][:size]), nil
			}
			notes = notes[min(start+padded(size), uint64(len(notes))):]
		}
	}
	return "", nil
}

// Symbols names those of the GUIDs that the file knows. Debug info adds their
// files and first lines, and the functions that were always inlined.
func (b *Binary) Symbols(guids []uint64) (profile.Symbols, error) {
	all := profile.Symbols{}
	for _, function := range b.functions {
		all.Add(profile.Symbol{Name: function.Name})
	}
	if b.debug != nil {
		if err := b.withDebugInfo(func(d *debugInfo) { d.addFunctions(all) }); err != nil {
			return nil, err
		}
	}
	return all.Only(guids), nil
}

// FunctionAt returns the symbol table's name for the code at an address, or "".
func (b *Binary) FunctionAt(address uint64) string {
	after := sort.Search(len(b.functions), func(i int) bool { return b.functions[i].Value > address })
	if after == 0 || address-b.functions[after-1].Value >= b.functions[after-1].Size {
		return ""
	}
	return b.functions[after-1].Name
}

const replace = "Copy the binary again, or build it again."

func endsEarly(size int64) error { return fault.AtByte(size, "the file ends too early", replace) }

// guard turns every failure of debug/elf and debug/dwarf into a fault. By
// their own documentation, they may panic on a damaged file.
func guard(read func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = &fault.Error{Problem: "the ELF file is damaged", Next: replace}
		}
	}()
	if err = read(); err == nil {
		return nil
	}
	if known, ok := errors.AsType[*fault.Error](err); ok {
		return known
	}
	if bad, ok := errors.AsType[dwarf.DecodeError](err); ok {
		place := fmt.Sprintf("byte %d of .debug_%s", bad.Offset, bad.Name)
		return &fault.Error{Place: place, Problem: "the debug info is damaged: " + bad.Err, Next: replace}
	}
	return &fault.Error{Problem: "the ELF file is damaged: " + err.Error(), Next: replace}
}
