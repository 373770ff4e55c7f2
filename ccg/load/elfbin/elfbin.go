// Package elfbin reads names, source places and calls from an ELF file: a program, a
// shared library, an object, or a separate debug file.
package elfbin

import (
	"bytes"
	"debug/dwarf"
	"debug/elf"
	"encoding/hex"
	"errors"
	"fmt"
	"io"

	"ccgview/ccg/load/fault"
)

// Binary is the part of an ELF file that describes its code.
type Binary struct {
	// Name is the file's name, for messages.
	Name string
	// BuildID is in hex, or empty.
	BuildID      string
	HasDebugInfo bool
	// IsProgram tells an executable from a library or an object.
	IsProgram bool
	// Machine is the architecture that the code is for.
	Machine elf.Machine
	// Text has the addresses at which the executable segments were linked.
	Text []uint64
	// Needed are the shared libraries that it asks for.
	Needed []string
	// RunPath are the folders that it names for them.
	RunPath []string
	// CommandLine compiled one of its files with a profile, if it was recorded.
	CommandLine string
	// HasPGO says that some recorded command line has a PGO profile.
	HasPGO bool

	// functions, and the parts that were split off them, are sorted by address.
	functions, parts []function
	// sections hold the debug info, by their names after ".debug_".
	sections  map[string][]byte
	bigEndian bool
	code      *machineCode

	// splitSections are those whose names end in ".dwo", with the index of a .dwp.
	splitSections map[string][]byte
	splitFiles    []*Binary
	findSplit     SplitFinder
}

// Sniff reports whether a file that starts with head is an ELF file.
func Sniff(head []byte) bool { return bytes.HasPrefix(head, []byte(elf.ELFMAG)) }

// Open copies the symbols, the code and the debug sections, so r may be closed afterwards.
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
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return endsEarly(r.Size())
	} else if err != nil {
		return err
	}
	if err := b.checkSections(file, r.Size()); err != nil {
		return err
	}
	b.Machine = file.Machine
	for _, segment := range file.Progs {
		if segment.Type == elf.PT_LOAD && segment.Flags&elf.PF_X != 0 {
			b.Text = append(b.Text, segment.Vaddr)
		}
		b.IsProgram = b.IsProgram || segment.Type == elf.PT_INTERP || file.Type == elf.ET_EXEC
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
	b.functions, b.parts = functionsByAddress(symbols)
	if b.Needed, err = file.ImportedLibraries(); err != nil {
		return err
	}
	if err := b.readCommandLines(file); err != nil {
		return err
	}
	if b.RunPath, err = runPath(file); err != nil {
		return err
	}
	if b.code, err = readMachineCode(file, symbols); err != nil {
		return err
	}
	return b.readDebugSections(file, symbols)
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

const replace = "Copy the binary again, or build it again."

func endsEarly(size int64) error { return fault.AtByte(size, "the file ends too early", replace) }

// guard turns every failure into a fault. By its own documentation, debug/elf may panic on a damaged file.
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
