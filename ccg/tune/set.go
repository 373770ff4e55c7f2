package tune

import (
	"iter"
	"slices"
	"strings"
)

// Set is some of the [Automatic] remedies.
type Set uint32

// All has every one of them.
var All = Set(1)<<len(Automatic) - 1

// Named is empty unless a remedy has the id.
func Named(id string) Set {
	at := slices.IndexFunc(Automatic, func(r *Remedy) bool { return r.ID == id })
	if at < 0 {
		return 0
	}
	return 1 << at
}

// Set has the remedy alone.
func (r *Remedy) Set() Set { return r.bit }

func numbered(remedies []*Remedy) []*Remedy {
	for i, r := range remedies {
		r.bit = 1 << i
	}
	return remedies
}

// Has reports whether a remedy is in the set.
func (s Set) Has(r *Remedy) bool { return s&r.Set() != 0 }

// Remedies yields them in the order of the table.
func (s Set) Remedies() iter.Seq[*Remedy] {
	return func(yield func(*Remedy) bool) {
		for i, r := range Automatic {
			if s&(1<<i) != 0 && !yield(r) {
				return
			}
		}
	}
}

// Where is the part of the set that passes a test.
func (s Set) Where(test func(*Remedy) bool) (part Set) {
	for r := range s.Remedies() {
		if test(r) {
			part |= r.Set()
		}
	}
	return part
}

// CompileFlags are as clang takes them, with one option in each.
func (s Set) CompileFlags() []string {
	flags := []string{}
	for r := range s.Remedies() {
		for _, flag := range slices.Concat(r.Driver, prefixed("-mllvm ", r.Compile)) {
			// One remedy can include another.
			if !slices.Contains(flags, flag) {
				flags = append(flags, flag)
			}
		}
	}
	return flags
}

// LinkFlags are as clang takes them.
func (s Set) LinkFlags() []string { return s.linkOptions("-Wl,-mllvm,") }

func (s Set) linkOptions(prefix string) []string {
	flags := []string{}
	for r := range s.Remedies() {
		flags = append(flags, prefixed(prefix, r.Link)...)
	}
	return flags
}

func prefixed(prefix string, words []string) (result []string) {
	for _, word := range words {
		result = append(result, prefix+word)
	}
	return result
}

// CompileFile is the response file for compiling.
func (s Set) CompileFile() []byte { return lines(s.CompileFlags()) }

// LinkFile is the response file for the link. It serves the backends of a distributed one too, which take their options in another way.
func (s Set) LinkFile() []byte {
	if len(s.LinkFlags()) == 0 {
		return []byte{}
	}
	return lines(slices.Concat([]string{"--start-no-unused-arguments"}, s.LinkFlags(), s.linkOptions("-mllvm "), []string{"--end-no-unused-arguments"}))
}

func lines(flags []string) []byte { return []byte(strings.Join(append(flags, ""), "\n")) }
