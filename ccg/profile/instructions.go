package profile

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"ccgview/ccg"
)

// Instruction is what the profiled binary shows of a call, and a stack does not.
// Several have one Place if a macro holds them, or a loop was unrolled.
type Instruction struct {
	Place Place
	// Callee is a GUID, or 0 for an indirect call.
	Callee uint64
	// Name is the callee's, if the profile's symbols may lack it.
	Name string
	// Flags may have New, Invoke, Unwound and Imported.
	Flags ccg.CallFlags
}

// Place is a hash of a real frame and those inlined into it. Extracts store it, so it must not change.
type Place uint64

// PlaceOf returns the place of a call, whose frames are innermost first.
func PlaceOf(frames []Frame) (p Place) {
	for _, frame := range slices.Backward(frames) {
		p = p.inward(frame)
	}
	return p
}

func (p Place) inward(f Frame) Place {
	const odd = 0x9e3779b97f4a7c15
	for _, word := range [...]uint64{f.Function, uint64(f.LineOffset)<<32 | uint64(f.Column)} {
		p = (p ^ Place(word)) * odd
		p ^= p >> 32
	}
	return p
}

// Instructions are sorted by place and callee.
type Instructions []Instruction

// SortInstructions makes one of those that differ only in their exception
// handling. As a forecast is the best case, one plain call stands for all.
func SortInstructions(all []Instruction) Instructions {
	order := func(a, b Instruction) int {
		return cmp.Or(cmp.Compare(a.Place, b.Place), cmp.Compare(a.Callee, b.Callee))
	}
	slices.SortFunc(all, order)
	kept := all[:0]
	for _, next := range all {
		if len(kept) == 0 || order(kept[len(kept)-1], next) != 0 {
			kept = append(kept, next)
			continue
		}
		last := &kept[len(kept)-1]
		last.Name, last.Flags = max(last.Name, next.Name), last.Flags&next.Flags
	}
	return kept
}

func (all Instructions) at(p Place) Instructions {
	first := sort.Search(len(all), func(i int) bool { return all[i].Place >= p })
	end := first
	for end < len(all) && all[end].Place == p {
		end++
	}
	return all[first:end]
}

// SetInstructions is for whoever made the profile with [Splice].
func (s *Spliced) SetInstructions(all Instructions) { s.tree.Instructions = all }

// Callees yields each call that was given to [Splice] with the GUID of every function that the stacks have below it.
func (s *Spliced) Callees() iter.Seq2[int32, uint64] {
	return func(yield func(int32, uint64) bool) {
		for _, step := range s.steps {
			if !yield(step.call, s.tree.Frames[step.frame].Function) {
				return
			}
		}
	}
}
