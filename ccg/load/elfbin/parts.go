package elfbin

import (
	"cmp"
	"regexp"
	"slices"
)

// Stretch is code without a gap.
type Stretch struct{ Start, Size uint64 }

func (s Stretch) holds(address uint64) bool { return address-s.Start < s.Size }

// partEnding is what -fsplit-machine-functions and -fbasic-block-sections add to a function's name for the blocks that they move.
var partEnding = regexp.MustCompile(`\.(cold|eh|__part\.\d+)$`)

// wholeName is the name of the function that a symbol is a part of, or empty.
func wholeName(symbol string) string {
	// Few symbols have a dot, and the pattern is slow to fail.
	for at := len(symbol) - 1; at >= max(0, len(symbol)-len(".__part.1234567")); at-- {
		if symbol[at] == '.' && partEnding.FindString(symbol[at:]) == symbol[at:] {
			return symbol[:at]
		}
	}
	return ""
}

// joinParts gives the routines the blocks that were moved out of them.
func (b *Binary) joinParts(routines []Routine) {
	if len(b.parts) == 0 {
		return
	}
	named := map[string][]*function{}
	for i := range b.functions {
		f := &b.functions[i]
		named[f.name] = append(named[f.name], f)
	}
	for _, part := range b.parts {
		whole := wholeOf(&part, named[wholeName(part.name)])
		if whole == nil || part.size > uint64(len(b.Code(part.start))) {
			continue
		}
		at, found := slices.BinarySearchFunc(routines, whole.start, func(r Routine, start uint64) int {
			return cmp.Compare(r.Start, start)
		})
		if found && !routines[at].Holds(part.start) {
			routines[at].Parts = append(routines[at].Parts, Stretch{part.start, part.size})
		}
	}
}

// wholeOf chooses among functions of one name. Several files can each have a local one.
func wholeOf(part *function, candidates []*function) (whole *function) {
	for _, f := range candidates {
		if f.file == part.file {
			return f
		}
		if whole == nil || f.file == noFile {
			whole = f
		}
	}
	return whole
}

// Holds reports whether an address is in the routine, or in one of its parts.
func (r *Routine) Holds(address uint64) bool {
	if r.holds(address) {
		return true
	}
	after, _ := slices.BinarySearchFunc(r.Parts, address+1, func(s Stretch, limit uint64) int { return cmp.Compare(s.Start, limit) })
	return after > 0 && r.Parts[after-1].holds(address)
}
