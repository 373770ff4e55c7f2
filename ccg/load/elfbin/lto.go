package elfbin

import (
	"debug/elf"
	"io"
)

// Bitcode finds the bitcode that -ffat-lto-objects puts beside an object's
// machine code. It returns nil for any other ELF file.
func Bitcode(r io.ReaderAt, size int64) (found *io.SectionReader, err error) {
	const typeOffset = 16
	var kind [2]byte
	if n, _ := r.ReadAt(kind[:], typeOffset); n < len(kind) || elf.Type(kind[0]|kind[1]) != elf.ET_REL { // in either byte order
		return nil, nil
	}
	err = guard(func() error {
		file, err := elf.NewFile(io.NewSectionReader(r, 0, size))
		if err != nil {
			return nil // Open has the words for it
		}
		if section := file.Section(".llvm.lto"); section != nil {
			if section.Offset > uint64(size) || section.FileSize > uint64(size)-section.Offset {
				return endsEarly(size)
			}
			found = io.NewSectionReader(r, int64(section.Offset), int64(section.FileSize))
		}
		return nil
	})
	return found, err
}
