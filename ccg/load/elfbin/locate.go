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
	if b.debug == nil || len(b.Text) == 0 {
		return places, nil
	}
	var needs error
	err := b.withDebugInfo(func(d *debugInfo) {
		var missing []*unit
		all := wanted{addresses: addresses, textStart: slices.Min(b.Text)}
		taken := make([]bool, len(addresses))
		for _, u := range d.units {
			ranges, err := d.debug.Ranges(u.entry)
			d.check(err)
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
			var split *splitUnit
			if u.splitName() != "" {
				if split = d.splitOf(u); split == nil {
					missing = append(missing, u)
					continue
				}
			}
			for i, place := range d.locate(u, split, all.only(indexes)) {
				places[indexes[i]] = place
			}
		}
		if len(missing) > 0 {
			needs = d.needsSplit(missing)
		}
	})
	return places, cmp.Or(err, needs)
}

// locate finds the places of the addresses in one unit. It takes the entries from split, unless that is nil.
func (d *debugInfo) locate(u *unit, split *splitUnit, w wanted) []Place {
	entries, code, file, declarationAt := u, d.codeReader(u), d.Name, d.declarationAt
	if split != nil {
		entries, code, file = &split.unit, d.splitCodeReader(u, split), split.file
		declarationAt = func(at dwarf.Offset, hops int) *declaration { return d.splitDeclarationAt(u, split, at, hops) }
	}
	var rows []row
	var scopes []*scope
	var rowsErr, scopesErr error
	cores.Both(func() { scopes, scopesErr = entries.scopes(code, w) }, func() { rows, rowsErr = u.rows(w) })
	d.checkIn(file, scopesErr)
	d.check(rowsErr)
	places := make([]Place, len(scopes))
	for i, innermost := range scopes {
		places[i] = placeIn(innermost, rows[i], declarationAt)
		if rows[i].found {
			places[i].File = d.fileName(u, rows[i].file)
		}
	}
	return places
}

func placeIn(innermost *scope, at row, declarationAt func(dwarf.Offset, int) *declaration) (place Place) {
	if innermost != nil {
		place.Frames = make([]Frame, 0, innermost.depth+1)
	}
	line, column := at.line, at.column
	for s := innermost; s != nil; s = s.outer {
		place.Frames = append(place.Frames, Frame{&declarationAt(s.function, 0).Symbol, line, column})
		line, column = s.callLine, s.callColumn
	}
	return place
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
