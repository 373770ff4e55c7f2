package built

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"ccgview/ccg/profile"
)

// Namer reads the symbols of a build, and remembers the clones among them.
type Namer struct {
	profiled map[uint64]bool
	clones   map[uint64]int32
}

// NewNamer returns one for a profile with these functions.
func NewNamer(guids []uint64) *Namer {
	n := &Namer{make(map[uint64]bool, len(guids)), map[uint64]int32{}}
	for _, guid := range guids {
		n.profiled[guid] = true
	}
	return n
}

// IsProfiled reports whether some stack has the function.
func (n *Namer) IsProfiled(name Name) bool { return n.profiled[name.Function] }

// completeVariant matches what may be the mark of the constructor or destructor of a complete object.
var completeVariant = regexp.MustCompile(`[CD]1[EIB]|CI1`)

// MayBeProfiledAsBase reports whether a constructor or destructor has a variant for base classes that some stack has.
// The two mostly share their code, and the link may keep only the symbol that the debug info does not use.
func (n *Namer) MayBeProfiledAsBase(symbol string) bool {
	if !strings.Contains(symbol, "C1") && !strings.Contains(symbol, "D1") && !strings.Contains(symbol, "CI1") {
		return false // The pattern is slow to fail.
	}
	for _, at := range completeVariant.FindAllStringIndex(symbol, -1) {
		base := symbol[:at[0]] + strings.Replace(symbol[at[0]:], "1", "2", 1)
		if name, _ := n.Parse(base); n.IsProfiled(name) {
			return true
		}
	}
	return false
}

const cloneMark = ".memprof."

// CutClone takes the ending of a clone out of a symbol. The number is 0 if there is none.
func CutClone(symbol string) (original string, number int32) {
	original, rest, _ := strings.Cut(symbol, cloneMark)
	digits, _, _ := strings.Cut(rest, ".")
	if n, err := strconv.Atoi(digits); rest != "" && err == nil && n > 0 && n < MostCopies {
		return original + rest[len(digits):], int32(n)
	}
	return symbol, 0
}

// Parse says which function of the source a symbol stands for, and gives that one's symbol. It changes nothing.
func (n *Namer) Parse(symbol string) (Name, string) {
	symbol, number := CutClone(symbol)
	name := Name{profile.GUID(symbol), number}
	// The link adds endings to a function that it renames, specializes or splits.
	for shorter := symbol; !n.IsProfiled(name) && strings.Contains(shorter, "."); {
		shorter = shorter[:strings.LastIndexByte(shorter, '.')]
		if guid := profile.GUID(shorter); n.profiled[guid] {
			return Name{guid, number}, shorter
		}
	}
	return name, symbol
}

// Saw records that the build has a copy.
func (n *Namer) Saw(name Name) {
	if name.Copy > 0 {
		n.clones[name.Function] = max(n.clones[name.Function], name.Copy)
	}
}

// Settle puts first the name by which the debug info knows a function. It drops those that no
// stack has, such as aliases, which are cloned along with their function and would count twice.
func (n *Namer) Settle(f *Function, described Name) {
	// Older compilers leave a clone the debug info of its original.
	i := slices.IndexFunc(f.Names, func(name Name) bool { return name.Function == described.Function })
	if i >= 0 && !slices.Contains(f.Names, described) {
		described = f.Names[i]
	}
	for _, call := range f.Calls {
		if outermost := &call.Frames[len(call.Frames)-1]; outermost.Function == described.Function {
			outermost.Copy = described.Copy
		}
	}
	others := slices.DeleteFunc(slices.Clone(f.Names), func(name Name) bool { return name == described || !n.IsProfiled(name) })
	f.Names = slices.Insert(others, 0, described)
	for _, name := range f.Names {
		n.Saw(name)
	}
}

// Clones is the value for [Program.Clones].
func (n *Namer) Clones() (clones []Name) {
	for _, guid := range slices.Sorted(maps.Keys(n.clones)) {
		clones = append(clones, Name{guid, n.clones[guid]})
	}
	return clones
}
