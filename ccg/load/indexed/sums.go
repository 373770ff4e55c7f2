package indexed

import (
	"slices"

	"ccgview/ccg/load/wire"
	"ccgview/ccg/profile"
)

// AddUp lists each sum, which is given by its full context hash, in place of its parts.
func (f *File) AddUp(sums map[uint64]profile.Sum) {
	if len(sums) == 0 {
		return
	}
	f.widen(wire.CountersSchema())
	f.summary = nil
	isPart := map[profile.Counters]bool{} // This spares most stacks the hashing.
	for _, sum := range sums {
		for _, part := range sum.Parts {
			isPart[part] = true
		}
	}
	for _, r := range f.records {
		listed, kept := map[uint64]bool{}, r.allocations[:0]
		for _, a := range r.allocations {
			if counters := f.schema.Counters([]byte(a.block)).Deciding(); isPart[counters] {
				hash := profile.HashOf(f.frames(a.stack))
				switch sum := sums[hash]; {
				case !slices.Contains(sum.Parts, counters):
				case listed[hash]:
					continue
				default:
					a.block, listed[hash] = string(f.schema.With([]byte(a.block), sum.Total)), true
				}
			}
			kept = append(kept, a)
		}
		r.allocations = kept
	}
}
