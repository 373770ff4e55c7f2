package elfbin

import (
	"debug/elf"
	"fmt"
	"io"
	"slices"
	"strings"

	"ccgview/ccg/load/fault"
)

// MaxSectionBytes limits the sections that are read, after decompression.
const MaxSectionBytes = 8 << 30

func (b *Binary) readDebugSections(file *elf.File, symbols []elf.Symbol) error {
	b.sections, b.splitSections, b.bigEndian = map[string][]byte{}, map[string][]byte{}, file.Data == elf.ELFDATA2MSB
	contents := map[uint32][]byte{}
	for index, section := range file.Sections {
		kind, isDebug := debugKind(section)
		if !isDebug {
			continue
		}
		data, err := contentOf(section)
		if err != nil {
			return err
		}
		contents[uint32(index)] = data
		switch kind, isSplit := strings.CutSuffix(kind, splitSuffix); {
		case !isSplit && kind != "cu_index":
			b.sections[kind] = data
		case b.splitSections[kind] == nil:
			b.splitSections[kind] = data
		default: // Each unit of types may have a section of its own.
			b.splitSections[kind] = append(b.splitSections[kind], data...)
		}
	}
	if file.Type != elf.ET_REL || file.Class != elf.ELFCLASS64 {
		return nil
	}
	// An object has yet to get the offsets by which its debug sections refer to each other, unless it
	// is for a 32-bit machine. Only their lower halves are filled in, and its addresses are not needed.
	return eachRelocation(file, func(table *elf.Section, r elf.Rela64) {
		data, symbol := contents[table.Info], uint64(elf.R_SYM64(r.Info))-1
		if r.Off < uint64(len(data)) && len(data[r.Off:]) >= 4 && symbol < uint64(len(symbols)) {
			file.ByteOrder.PutUint32(data[r.Off:], uint32(symbols[symbol].Value)+uint32(r.Addend))
		}
	})
}

// contentOf reads a section that [Binary.checkSections] has passed. Section.Data would copy a large one twice over,
// which is a tenth of an audit. It is left for a compressed one, whose size is only a claim.
func contentOf(s *elf.Section) ([]byte, error) {
	if s.Size != s.FileSize || s.Flags&elf.SHF_COMPRESSED != 0 {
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
