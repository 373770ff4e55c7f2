package elfbin

import (
	"debug/dwarf"
	"errors"
	"io"
	"slices"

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
	Function     profile.Symbol
	Line, Column uint32
}

// Locate finds the places of addresses, which must be sorted and distinct. It
// parses only the units that hold one, and each of them once.
func (b *Binary) Locate(addresses []uint64) ([]Place, error) {
	places := make([]Place, len(addresses))
	if b.debug == nil || len(b.Text) == 0 {
		return places, nil
	}
	err := b.withDebugInfo(func(d *debugInfo) {
		l := locator{debugInfo: d, textStart: slices.Min(b.Text), addresses: addresses}
		taken := make([]bool, len(addresses))
		for _, u := range d.units {
			// GNU ld lets every unit claim the one copy of an inline function. The first is the real one.
			mine := locator{debugInfo: d, textStart: l.textStart}
			l.within(u.entry, func(i int) {
				if !taken[i] {
					taken[i] = true
					mine.addresses = append(mine.addresses, addresses[i])
				}
			})
			slices.Sort(mine.addresses)
			for i, place := range mine.locate(u) {
				at, _ := slices.BinarySearch(addresses, mine.addresses[i])
				places[at] = place
			}
		}
	})
	return places, err
}

// locator looks for some sorted addresses.
type locator struct {
	*debugInfo
	// textStart tells real code from discarded code, which linkers place at or near 0.
	textStart uint64
	addresses []uint64
}

// between visits the addresses from low up to high.
func (l *locator) between(low, high uint64, visit func(i int)) {
	if low < l.textStart {
		return
	}
	for i, _ := slices.BinarySearch(l.addresses, low); i < len(l.addresses) && l.addresses[i] < high; i++ {
		visit(i)
	}
}

// within visits the addresses in an entry's code.
func (l *locator) within(entry *dwarf.Entry, visit func(i int)) {
	ranges, err := l.Ranges(entry)
	l.check(err)
	for _, r := range ranges {
		l.between(r[0], r[1], visit)
	}
}

// scope is a function, or an inlined copy of one, that holds an address.
type scope struct {
	entry *dwarf.Entry
	// outer is where it was inlined, or nil.
	outer *scope
}

func (l *locator) locate(u *unit) []Place {
	if len(l.addresses) == 0 {
		return nil
	}
	rows := l.rows(u)
	places := make([]Place, len(l.addresses))
	for i, s := range l.scopes(u) {
		if rows[i].File != nil {
			places[i].File = rows[i].File.Name
		}
		line, column := uint32(rows[i].Line), uint32(rows[i].Column)
		for ; s != nil; s = s.outer {
			places[i].Frames = append(places[i].Frames, Frame{l.declaration(s.entry, 0).symbol(), line, column})
			line, column = number(s.entry, dwarf.AttrCallLine), number(s.entry, dwarf.AttrCallColumn)
		}
	}
	return places
}

// scopes finds the innermost scope of each address.
func (l *locator) scopes(u *unit) []*scope {
	innermost := make([]*scope, len(l.addresses))
	// around[n] is the scope of the entry at depth n, or nil if that holds no address.
	around := []*scope{nil}
	for entry, depth := range l.entries(u) {
		current := around[depth-1]
		if entry.Tag == dwarf.TagSubprogram || entry.Tag == dwarf.TagInlinedSubroutine && current != nil {
			candidate := &scope{entry: entry}
			if entry.Tag == dwarf.TagInlinedSubroutine {
				candidate.outer = current
			}
			current = nil
			l.within(entry, func(i int) { innermost[i], current = candidate, candidate })
		}
		around = append(around[:depth], current)
	}
	return innermost
}

// rows finds the row of the line table that covers each address.
func (l *locator) rows(u *unit) []dwarf.LineEntry {
	rows := make([]dwarf.LineEntry, len(l.addresses))
	lines := l.lineTable(u)
	if lines == nil {
		return rows
	}
	previous := dwarf.LineEntry{EndSequence: true}
	discarded := false
	for row := previous; ; previous = row {
		if err := lines.Next(&row); err != nil {
			if !errors.Is(err, io.EOF) {
				l.check(err)
			}
			return rows
		}
		if previous.EndSequence {
			discarded = row.Address < l.textStart
		} else if !discarded {
			l.between(previous.Address, row.Address, func(i int) { rows[i] = previous })
		}
	}
}
