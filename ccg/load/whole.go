package load

import (
	"slices"
	"strings"

	"ccgview/ccg/load/indexed"
	"ccgview/ccg/load/profyaml"
	"ccgview/ccg/profile"
)

// WholeProfile returns the profile with all that an ordinary load leaves out, such as
// PGO counters. For that it reads the indexed and YAML profiles again.
func (in *Inputs) WholeProfile() (*indexed.File, error) {
	whole := &indexed.File{}
	isIndexed := func(p *part) bool { return strings.HasPrefix(p.Format, "indexed") }
	for _, p := range in.profiles.those(isIndexed) {
		if err := p.readAgain(func(s *source) error {
			data, err := s.whole()
			if err != nil {
				return err
			}
			return whole.AddIndexed(data, s.size)
		}); err != nil {
			return nil, err
		}
	}
	others := in.profiles.those(func(p *part) bool { return !isIndexed(p) })
	if len(others) > 0 {
		whole.AddMissing(in.Spliced.Profile())
	}
	for _, p := range others.those(func(p *part) bool { return p.raw == nil && p.extract == nil }) {
		if err := p.readAgain(func(s *source) error {
			rest, err := profyaml.ReadRest(s.text())
			if err != nil {
				return err
			}
			whole.SetCallees(func(places []profile.Frame) []uint64 { return rest.Callees[places[0]] })
			return whole.AddDataAccesses(&rest.DataAccesses)
		}); err != nil {
			return nil, err
		}
	}
	return whole, nil
}

// HasWholeProfile is false if an extract stands for an indexed profile, of which it has only the contexts.
func (in *Inputs) HasWholeProfile() bool {
	return !slices.ContainsFunc(in.profiles, func(p *part) bool {
		isIndexed := func(f FileInfo) bool { return strings.HasPrefix(f.Format, "indexed") }
		return p.extract != nil && slices.ContainsFunc(p.extract.Files, isIndexed)
	})
}

func (p *part) readAgain(read func(*source) error) error {
	s, err := openSource(File{Name: p.path, Size: p.Size, Data: p.data}, func(int64) {})
	if err == nil {
		err = read(s)
	}
	if err != nil {
		return inFile(p.path, err)
	}
	return nil
}
