package load

import "slices"

// Listing lists what was read.
func (s Set) Listing() []FileInfo {
	files := make([]FileInfo, len(s.parts))
	for i, p := range s.parts {
		files[i] = p.FileInfo
	}
	return files
}

// OnlyNames reports whether the files can do no more than name a profile.
func (s Set) OnlyNames() bool {
	return !slices.ContainsFunc(s.parts, func(p *part) bool { return p.isProfile() || p.isMatched() })
}

// Join returns a Set with the files of both, as if the other's had been added.
func (s Set) Join(other Set) Set {
	joined := Set{slices.Clone(s.parts), slices.Concat(s.skipped, other.skipped), slices.Concat(s.repeated, other.repeated)}
	for _, p := range other.parts {
		if slices.ContainsFunc(joined.parts, p.repeats) {
			joined.repeated = append(joined.repeated, p.Name)
		} else {
			joined.parts = append(joined.parts, p)
		}
	}
	return joined
}
