package load

import (
	"io"
	"strings"

	"ccgview/ccg/load/bitcode"
	"ccgview/ccg/load/elfbin"
	"ccgview/ccg/load/summary"
	"ccgview/ccg/load/thinindex"
)

// readObject reads bitcode, also out of a fat LTO object. It returns nil for a file that has none.
func readObject(r io.ReaderAt, size int64) (*summary.Module, error) {
	head := make([]byte, min(size, 64))
	if n, err := r.ReadAt(head, 0); n < len(head) {
		return nil, err
	}
	if bitcode.Sniff(head) {
		return bitcode.ReadOutline(r, size)
	}
	if !elfbin.Sniff(head) {
		return nil, nil
	}
	section, err := elfbin.Bitcode(r, size)
	if section == nil {
		return nil, err
	}
	return bitcode.ReadOutline(section, section.Size())
}

const thinObject = "ThinLTO object"

func readBitcode(p *part, s *source, _ Options) error {
	data, err := s.whole()
	if err != nil {
		return err
	}
	if err := p.takeObject(data, s.size); err != nil || !strings.HasSuffix(p.Name, thinindex.Suffix) || p.Format == thinObject {
		return err
	}
	p.index, err = readAll(io.NewSectionReader(data, 0, s.size))
	return err
}

// takeObject leaves the part as it is if the file has no bitcode.
func (p *part) takeObject(data io.ReaderAt, size int64) error {
	module, err := readObject(data, size)
	if module != nil && module.ReadWhole != nil && p.mayBeCloned(module) {
		module, err = module.ReadWhole(nil)
	}
	switch {
	case module == nil:
		return err
	case module.Combined:
		p.Format = "combined index"
	case module.NoSummary:
		p.Format = "bitcode"
	case module.FullLTO:
		p.Format = "full-LTO object"
	default:
		p.Format = thinObject
	}
	p.summaries = []*summary.Module{module}
	return nil
}
