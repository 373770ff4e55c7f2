package load

import (
	"path"
	"slices"
	"strings"

	"ccgview/ccg/recipe"
)

// withOwnLibraries adds the shared libraries that were built together with a program, by one of ccgview's configurations.
// A program in its build folder names their folders.
func (s Set) withOwnLibraries(o Options) Set {
	isConfigured := slices.ContainsFunc(s.parts, func(p *part) bool { return p.Name == recipe.ConfigName })
	isOwn := func(p *part) bool {
		return p.isBinary() && (p.binary.CommandLine != "" || isConfigured && isInstrumented(p))
	}
	// The list grows, as a library can need others.
	for i := 0; i < len(s.parts); i++ {
		user := s.parts[i]
		if user.near == nil || user.inFolder || !isOwn(user) {
			continue
		}
		for _, file := range user.libraries() {
			file.near, file.Built, file.Compared = nearPath(file.Name), user.built, user.compared
			// A library that cannot be read counts as one that was not given.
			p, err := readFile(file, o, func(int64) {})
			if err != nil || !isOwn(p) || slices.ContainsFunc(s.parts, p.isSameBinary) {
				continue
			}
			s.parts = append(slices.Clip(s.parts), p)
		}
	}
	return s
}

func (p *part) libraries() (files []File) {
	for _, name := range p.binary.Needed {
		for _, folder := range p.binary.RunPath {
			beside := strings.NewReplacer("$ORIGIN", ".", "${ORIGIN}", ".").Replace(folder)
			if file, found := p.near(path.Join(beside, name)); found {
				files = append(files, file)
				break
			}
		}
	}
	return files
}

func (p *part) isSameBinary(other *part) bool {
	return other.isBinary() && other.binary.BuildID == p.binary.BuildID && (p.binary.BuildID != "" || other.Name == p.Name)
}
