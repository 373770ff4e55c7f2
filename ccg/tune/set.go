package tune

import (
	"iter"
	"slices"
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
