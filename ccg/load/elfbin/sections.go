package elfbin

import (
	"bytes"
	"debug/dwarf"
	"debug/elf"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"ccgview/ccg/load/fault"
)

// MaxSectionBytes limits the sections that are read, after decompression.
const MaxSectionBytes = 8 << 30

func (b *Binary) readDebugSections(file *elf.File) (err error) {
	b.sections, b.splitSections, b.bigEndian = map[string][]byte{}, map[string][]byte{}, file.Data == elf.ELFDATA2MSB
	for _, section := range file.Sections {
		kind, isDebug := debugKind(section)
		if !isDebug {
			continue
		}
		data, err := sectionData(section)
		if err != nil {
			return err
		}
		if kind, isSplit := strings.CutSuffix(kind, splitSuffix); isSplit || kind == "cu_index" {
			// Each unit of types may have a section of its own.
			b.splitSections[kind], section.Name = append(b.splitSections[kind], data...), ""
		} else {
			b.sections[kind] = data
		}
	}
	if !b.HasDebugInfo {
		return nil
	}
	// Only debug/elf can apply the relocations of an object, and it does not share what it has read.
	if file.Type == elf.ET_REL {
		b.debug, err = file.DWARF()
		return err
	}
	s := b.sections
	if b.debug, err = dwarf.New(s["abbrev"], nil, nil, s["info"], s["line"], nil, s["ranges"], s["str"]); err != nil {
		return err
	}
	// debug/dwarf reads a unit's first strings before it knows where their table
	// starts. With 64-bit offsets it then takes the header for one, and fails.
	if offsets := s["str_offsets"]; bytes.HasPrefix(offsets, []byte{0xff, 0xff, 0xff, 0xff}) {
		clear(offsets[:min(len(offsets), 16)])
	}
	for kind, data := range s {
		err = errors.Join(err, b.debug.AddSection(".debug_"+kind, data))
	}
	return err
}

// sectionData reads in one piece what checkSections found to be in the file. Section.Data grows its buffer step by step.
func sectionData(s *elf.Section) ([]byte, error) {
	if s.Size != s.FileSize || s.Flags&elf.SHF_COMPRESSED != 0 || strings.HasPrefix(s.Name, ".zdebug") {
		return s.Data()
	}
	data := make([]byte, s.Size)
	_, err := io.ReadFull(s.Open(), data)
	return data, err
}

// debugKind returns the name of a debug section without its prefix.
func debugKind(s *elf.Section) (kind string, isDebug bool) {
	prefix, kind, _ := strings.Cut(s.Name, "_")
	return kind, prefix == ".debug" || prefix == ".zdebug"
}

// neededDebugSections leaves out the locations of variables, which are often the largest part.
var neededDebugSections = []string{"abbrev", "addr", "cu_index", "info", "line", "line_str", "ranges", "rnglists", "str", "str_offsets"}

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
		if kind, isDebug := debugKind(s); isDebug {
			if !slices.Contains(neededDebugSections, strings.TrimSuffix(kind, splitSuffix)) {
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
