package load

import (
	"slices"

	"ccgview/ccg/load/extract"
)

// Borrowing returns a Set that is completed from another. Without a profile it takes the other's, and with
// nothing but profiles it takes what names them. So a second build or a second run can be given alone.
func (s Set) Borrowing(other Set) Set {
	lacksProfile := !slices.ContainsFunc(s.parts, func(p *part) bool { return p.isProfile() || p.extract != nil })
	onlyProfiles := !slices.ContainsFunc(s.parts, func(p *part) bool { return !p.isProfile() || p.extract != nil })
	if !lacksProfile && !onlyProfiles || !slices.ContainsFunc(other.parts, (*part).isProfile) {
		return s
	}
	var lent partList
	for _, p := range other.parts {
		switch {
		case p.isProfile() && p.extract != nil:
			lent = append(lent, p.withoutCode(lacksProfile))
		case p.isProfile() && lacksProfile, p.namesRuns():
			lent = append(lent, p)
		}
	}
	return s.Join(Set{parts: lent})
}

// namesRuns reports whether the file can name a profile, and says nothing of a build.
func (p *part) namesRuns() bool {
	if p.binary != nil && p.binary.IsProgram && p.binary.HasCode() {
		return isInstrumented(p)
	}
	return !p.isProfile() && !p.isCode() && p.extract == nil && p.index == nil && !p.hinted && !p.built && flagFormats[p.Name] == nil
}

// withoutCode is the names in an extract, and its profile if that is wanted.
func (p *part) withoutCode(withProfile bool) *part {
	lent := &part{FileInfo: FileInfo{Name: "names of the other side", Format: "names"}, content: content{symbols: p.symbols}}
	if withProfile {
		lent.FileInfo, lent.profile = FileInfo{Name: "profile of the other side", Format: p.Format}, p.profile
		lent.extract = &extract.Data{Files: []FileInfo{lent.FileInfo}, Profile: p.profile, Symbols: p.symbols}
	}
	lent.path = lent.Name
	return lent
}

// Compared marks files as those of one side of a comparison, and returns them.
func Compared(files []File) []File {
	for i := range files {
		files[i].Compared = true
	}
	return files
}
