package elfbin

import (
	"cmp"
	"debug/dwarf"
	"errors"
	"path"
	"sort"

	"ccgview/ccg/load/fault"
)

// debugInfo is the state of one pass over the DWARF.
//
// Package debug/dwarf reads the units' own entries, the names of files and the
// declarations of functions. It cannot pass over an entry or a row of a line
// table without building it, which takes ten times as long as the cursor does.
// So the search for addresses, which passes over nearly all, reads the bytes itself.
type debugInfo struct {
	*Binary
	reader       *dwarf.Reader
	units        []*unit
	declarations map[dwarf.Offset]*declaration
	// splitUnits are those found so far, by their id.
	splitUnits      map[uint64]*splitUnit
	searchedPackage bool
	// err is the first failure, and errFile where it was. Later results are then meaningless.
	err     error
	errFile string
}

// unit is a compilation unit.
type unit struct {
	entry *dwarf.Entry
	// entries stands at entry, and ends with the unit.
	entries cursor
	// start is the offset of the header in .debug_info, and abbreviations one in .debug_abbrev.
	start, abbreviations uint64
	sections             map[string][]byte
	// splitID pairs a skeleton with its split unit.
	splitID uint64
	// files is nil until it is asked for.
	files []string
}

// withDebugInfo runs a pass, and names the file in its fault.
func (b *Binary) withDebugInfo(pass func(*debugInfo)) error {
	d := &debugInfo{Binary: b, declarations: map[dwarf.Offset]*declaration{}}
	err := guard(func() error {
		d.reader = b.debug.Reader()
		d.findUnits()
		if d.err == nil {
			pass(d)
		}
		return d.err
	})
	if known, ok := errors.AsType[*fault.Error](err); ok {
		known.File = cmp.Or(d.errFile, b.Name)
	}
	return err
}

func (d *debugInfo) check(err error) { d.checkIn(d.Name, err) }

func (d *debugInfo) checkIn(file string, err error) {
	if d.err == nil && err != nil {
		d.err, d.errFile = err, file
	}
}

// cursor stands at an offset in one of the unit's sections.
func (u *unit) cursor(section string, at uint64) cursor {
	return cursor{section: section, data: u.sections[section], at: at, layout: u.entries.layout}
}

func (d *debugInfo) findUnits() {
	for start := uint64(0); start < uint64(len(d.sections["info"])) && d.err == nil; {
		u := new(unitAt(d.sections, start, d.bigEndian))
		c := &u.entries
		if c.more() {
			if u.entry = d.entryAt(dwarf.Offset(c.at)); u.entry != nil {
				d.units = append(d.units, u)
			}
		}
		d.check(c.err)
		start = uint64(len(c.data))
	}
}

// unitAt reads the header of a unit. The next starts where the data of its entries ends.
func unitAt(sections map[string][]byte, start uint64, bigEndian bool) unit {
	u := unit{start: start, sections: sections}
	u.entries.bigEndian = bigEndian
	u.entries = u.cursor("info", start)
	u.entries.enter()
	if u.entries.more() {
		u.readHeader()
	}
	return u
}

func (u *unit) readHeader() {
	const typeUnit, skeleton, splitUnit, splitTypeUnit = 2, 4, 5, 6
	c := &u.entries
	if c.version = c.fixed(2); c.version < 5 {
		u.abbreviations, c.addressSize = c.fixed(c.offsetSize), c.fixed(1)
		return
	}
	kind := c.fixed(1)
	c.addressSize, u.abbreviations = c.fixed(1), c.fixed(c.offsetSize)
	switch kind {
	case skeleton, splitUnit:
		u.splitID = c.fixed(8)
	case typeUnit, splitTypeUnit:
		c.skip(8 + c.offsetSize)
	}
}

// entryAt returns nil if there is none.
func (d *debugInfo) entryAt(offset dwarf.Offset) *dwarf.Entry {
	d.reader.Seek(offset)
	entry, err := d.reader.Next()
	d.check(err)
	return entry
}

// unitOf returns the unit that holds an entry, or nil. After LTO, that need not be the unit that refers to it.
func (d *debugInfo) unitOf(entry dwarf.Offset) *unit {
	after := sort.Search(len(d.units), func(i int) bool { return d.units[i].entry.Offset > entry })
	if after == 0 {
		return nil
	}
	return d.units[after-1]
}

// fileName returns a file of a unit's line table, or "".
func (d *debugInfo) fileName(u *unit, index uint64) string {
	if u == nil {
		return ""
	}
	if u.files == nil && d.err == nil {
		d.check(d.readFileNames(u))
	}
	if index >= uint64(len(u.files)) {
		return ""
	}
	return u.files[index]
}

func (d *debugInfo) readFileNames(u *unit) error {
	if err := u.lineProgram().err; err != nil {
		return err
	}
	lines, err := d.debug.LineReader(u.entry)
	if lines == nil {
		return err
	}
	own, folder := text(u.entry, dwarf.AttrName), text(u.entry, dwarf.AttrCompDir)
	// In DWARF 5, debug/dwarf puts the build's folder before the unit's own file even if that has a whole path.
	misjoined := path.Join(folder, own)
	u.files = make([]string, len(lines.Files()))
	for i, file := range lines.Files() {
		switch {
		case file == nil:
		case path.IsAbs(own) && file.Name == misjoined:
			u.files[i] = path.Clean(own)
		default:
			u.files[i] = file.Name
		}
	}
	return nil
}

// number returns an attribute that is a constant or an offset, or else 0.
func number(entry *dwarf.Entry, attr dwarf.Attr) uint64 {
	value, _ := entry.Val(attr).(int64)
	return uint64(value)
}
