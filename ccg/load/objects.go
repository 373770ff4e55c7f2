package load

import (
	"io"

	"ccgview/ccg/load/bitcode"
	"ccgview/ccg/load/elfbin"
	"ccgview/ccg/load/summary"
)

// readObject reads bitcode, also out of a fat LTO object. It returns nil for a file that has none.
func readObject(r io.ReaderAt, size int64) (*summary.Module, error) {
	head := make([]byte, min(size, 64))
	if n, err := r.ReadAt(head, 0); n < len(head) {
		return nil, err
	}
	if bitcode.Sniff(head) {
		return bitcode.Read(r, size)
	}
	if !elfbin.Sniff(head) {
		return nil, nil
	}
	section, err := elfbin.Bitcode(r, size)
	if section == nil {
		return nil, err
	}
	return bitcode.Read(section, section.Size())
}

func readBitcode(p *part, s *source, _ Options) error {
	data, err := s.whole()
	if err != nil {
		return err
	}
	return p.takeObject(data, s.size)
}

// takeObject leaves the part as it is if the file has no bitcode.
func (p *part) takeObject(data io.ReaderAt, size int64) error {
	module, err := readObject(data, size)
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
		p.Format = "ThinLTO object"
	}
	p.summaries = []*summary.Module{module}
	return nil
}
