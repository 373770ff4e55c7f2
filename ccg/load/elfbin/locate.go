package elfbin

import (
	"cmp"
	"debug/dwarf"
	"slices"

	"ccgview/ccg/internal/cores"
	"ccgview/ccg/profile"
)

// Place is the source of the code at an address.
type Place struct {
	// File holds the innermost frame's line.
	File string
	// Frames are innermost first. There are none without debug info.
	Frames []Frame
}

// Frame is a line in a function, which may have been inlined into the next frame's.
type Frame struct {
	// Function is shared by the frames that have it from one entry of the debug info.
	Function     *profile.Symbol
	Line, Column uint32
}

// Locate finds the places of addresses, which must be sorted and distinct. It
// reads only the units that hold one, and each of them once.
// The error is a [*NeedsSplit] if the entries of such a unit are missing.
func (b *Binary) Locate(addresses []uint64) ([]Place, error) {
	places := make([]Place, len(addresses))
	if len(b.Text) == 0 {
		return places, nil
	}
	var needs error
	err := b.withDebugInfo(func(d *debugInfo) {
		var missing []*unit
		all := wanted{addresses: addresses, textStart: slices.Min(b.Text)}
		taken := make([]bool, len(addresses))
		for _, u := range d.units {
			code := u.codeReader()
			ranges := code.rangesOf(extent{u.own[dwarf.AttrLowpc], u.own[dwarf.AttrHighpc], u.own[dwarf.AttrRanges]})
			d.check(u.file, code.err())
			var indexes []int
			for _, r := range ranges {
				for i, end := all.between(r[0], r[1]); i < end; i++ {
					// GNU ld lets every unit claim the one copy of an inline function. The first is the real one.
					if !taken[i] {
						taken[i], indexes = true, append(indexes, i)
					}
				}
			}
			slices.Sort(indexes)
			if len(indexes) == 0 || d.err != nil {
				continue
			}
			entries := d.entriesOf(u)
			if entries == nil {
				missing = append(missing, u)
				continue
			}
			for i, place := range d.locate(entries, all.only(indexes)) {
				places[indexes[i]] = place
			}
		}
		if len(missing) > 0 {
			needs = d.needsSplit(missing)
		}
	})
	return places, cmp.Or(err, needs)
}

// locate finds the places of the addresses in one unit.
func (d *debugInfo) locate(u *unit, w wanted) []Place {
	var rows []row
	var scopes []*scope
	var rowsErr, scopesErr error
	// Reading the two side by side saves 4% of the wait for a summary of the benchmark's raw profile.
	cores.Both(func() { scopes, scopesErr = u.scopes(w) }, func() { rows, rowsErr = u.skeleton.rows(w) })
	d.check(u.file, scopesErr)
	d.check(u.skeleton.file, rowsErr)
	places := make([]Place, len(scopes))
	for i, innermost := range scopes {
		place, line, column := &places[i], rows[i].line, rows[i].column
		if rows[i].found {
			place.File = d.fileName(u.skeleton, rows[i].file)
		}
		if innermost != nil {
			place.Frames = make([]Frame, 0, innermost.depth+1)
		}
		for s := innermost; s != nil; s = s.outer {
			place.Frames = append(place.Frames, Frame{&d.declarationAt(u, s.function, 0).Symbol, line, column})
			line, column = s.callLine, s.callColumn
		}
	}
	return places
}

// wanted is some sorted addresses that are looked for.
type wanted struct {
	addresses []uint64
	// textStart tells real code from discarded code, which linkers place at or near 0.
	textStart uint64
}

func (w wanted) only(indexes []int) wanted {
	addresses := make([]uint64, len(indexes))
	for i, index := range indexes {
		addresses[i] = w.addresses[index]
	}
	return wanted{addresses: addresses, textStart: w.textStart}
}

// between returns the range of the addresses from low up to high.
func (w wanted) between(low, high uint64) (first, end int) {
	if low < w.textStart {
		return 0, 0
	}
	first, _ = slices.BinarySearch(w.addresses, low)
	for end = first; end < len(w.addresses) && w.addresses[end] < high; {
		end++
	}
	return first, end
}
