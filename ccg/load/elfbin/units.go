package elfbin

import (
	"cmp"
	"debug/dwarf"
	"errors"
	"fmt"
	"sort"

	"ccgview/ccg/load/fault"
)

// debugInfo is the state of one pass over the DWARF.
//
// Package debug/dwarf only lends its constants. It cannot read split units, and it cannot pass
// over an entry or a row of a line table without building it, which takes ten times as long.
type debugInfo struct {
	*Binary
	units []*unit
	// splitUnits are those found so far, by their id.
	splitUnits      map[uint64]*unit
	searchedPackage bool
	// err is the first failure, and errFile where it was. Later results are then meaningless.
	err     error
	errFile string
}

// unit is a compilation unit.
type unit struct {
	// file holds the sections, and siblings are all the units in them.
	file     string
	sections map[string][]byte
	siblings []*unit
	// start is the offset of the header in .debug_info. Entries stands at the first entry, and ends with the unit.
	start   uint64
	entries cursor
	table   *abbreviations
	// own has the values of that first entry, which describes the unit.
	own map[dwarf.Attr]encoded
	// skeleton has the unit's line table and addresses. It is the unit itself, unless that is split. Both have one splitID.
	skeleton *unit
	splitID  uint64
	// files and declarations are filled in as they are asked for.
	files        []string
	declarations map[uint64]*declaration
}

// withDebugInfo runs a pass, and names the file in its fault.
func (b *Binary) withDebugInfo(pass func(*debugInfo)) error {
	d := &debugInfo{Binary: b}
	err := guard(func() error {
		d.units = d.readUnits(b, b.sections)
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

func (d *debugInfo) check(file string, err error) {
	if d.err == nil && err != nil {
		d.err, d.errFile = err, file
	}
}

// readUnits reads the header and the first entry of each unit in some sections of a file.
func (d *debugInfo) readUnits(file *Binary, sections map[string][]byte) (units []*unit) {
	// After LTO, thousands of units share one table.
	type tableKey struct {
		offset uint64
		layout
	}
	tables := map[tableKey]*abbreviations{}
	for start := uint64(0); start < uint64(len(sections["info"])) && d.err == nil; {
		u := &unit{
			file: file.Name, sections: sections, start: start,
			entries: cursor{section: "info", data: sections["info"], at: start, layout: layout{bigEndian: file.bigEndian}},
			own:     map[dwarf.Attr]encoded{}, declarations: map[uint64]*declaration{},
		}
		u.entries.enter()
		start = uint64(len(u.entries.data))
		if u.entries.more() {
			offset := u.readHeader()
			key := tableKey{offset, u.entries.layout}
			if tables[key] == nil {
				c := u.cursor("abbrev", offset)
				tables[key] = c.abbreviations()
				d.check(u.file, cmp.Or(u.entries.err, c.err))
			}
			u.table, u.skeleton = tables[key], u
			c := u.entries
			u.visit(&c, func(attr dwarf.Attr, value encoded) { u.own[attr] = value })
			d.check(u.file, c.err)
			u.splitID = cmp.Or(u.splitID, u.own[attrGNUSplitID].value)
			units = append(units, u)
		}
		d.check(u.file, u.entries.err)
	}
	for _, u := range units {
		u.siblings = units
	}
	return units
}

// readHeader returns where the unit's abbreviations are.
func (u *unit) readHeader() (abbreviations uint64) {
	const typeUnit, skeleton, splitUnit, splitTypeUnit = 2, 4, 5, 6
	c := &u.entries
	if c.version = c.fixed(2); c.version < 2 || c.version > 5 {
		c.fail(fmt.Sprintf("a unit has the unknown DWARF version %d", c.version))
	}
	if c.version < 5 {
		abbreviations, c.addressSize = c.fixed(c.offsetSize), c.fixed(1)
		return abbreviations
	}
	kind := c.fixed(1)
	c.addressSize, abbreviations = c.fixed(1), c.fixed(c.offsetSize)
	switch kind {
	case skeleton, splitUnit:
		u.splitID = c.fixed(8)
	case typeUnit, splitTypeUnit:
		c.skip(8 + c.offsetSize)
	}
	return abbreviations
}

// cursor stands at an offset in one of the unit's sections.
func (u *unit) cursor(section string, at uint64) cursor {
	return cursor{section: section, data: u.sections[section], at: at, layout: u.entries.layout}
}

// nextEntry reads the number that an entry starts with. It returns nil at the end of a list of entries.
func (u *unit) nextEntry(c *cursor) *abbreviation {
	number := c.unsigned()
	a := u.table.of(number)
	if a == nil && number != 0 {
		c.fail("an entry has an unknown abbreviation")
	}
	return a
}

// visit reads the entry at a cursor, and shows each of its values. It returns the entry's tag, or 0.
func (u *unit) visit(c *cursor, see func(dwarf.Attr, encoded)) dwarf.Tag {
	a := u.nextEntry(c)
	if a == nil {
		return 0
	}
	for i := range a.fields {
		see(a.fields[i].attr, c.value(&a.fields[i]))
	}
	return a.tag
}

// reference returns the offset of the entry that a value refers to.
func (u *unit) reference(e encoded) (offset uint64, isReference bool) {
	if e.form >= formRef1 && e.form <= formRefUdata {
		return u.start + e.value, true
	}
	return e.value, e.form == formRefAddr
}

// holderOf returns the unit that holds an entry. After LTO, that need not be the unit that refers to it.
func (u *unit) holderOf(offset uint64) *unit {
	after := sort.Search(len(u.siblings), func(i int) bool { return u.siblings[i].start > offset })
	return u.siblings[max(0, after-1)]
}

// text returns the string that a value in one of a unit's sections stands for, or "".
func (d *debugInfo) text(u *unit, section string, e encoded) string {
	switch e.form {
	case formString:
	case formStrp:
		section = "str"
	case formLineStrp:
		section = "line_str"
	case formStrx, formStrx1, formStrx2, formStrx3, formStrx4, formGNUStrIndex:
		size, table := u.entries.offsetSize, u.own[dwarf.AttrStrOffsetsBase].value
		if table == 0 && u.entries.version >= 5 {
			table = 2 * size // That of a split unit follows the section's header.
		}
		offsets := u.cursor("str_offsets", table+e.value*size)
		section, e.value = "str", offsets.fixed(size)
		d.check(u.file, offsets.err)
	default:
		return ""
	}
	c := u.cursor(section, e.value)
	text := c.text()
	d.check(u.file, c.err)
	return text
}

func (d *debugInfo) ownText(u *unit, attr dwarf.Attr) string { return d.text(u, "info", u.own[attr]) }

// Sources has the files that were compiled, as the compiler was given them, by their whole paths.
func (b *Binary) Sources() (map[string]string, error) {
	sources := map[string]string{}
	return sources, b.withDebugInfo(func(d *debugInfo) {
		for _, u := range d.units {
			given := d.ownText(u, dwarf.AttrName)
			sources[joinPath(d.ownText(u, dwarf.AttrCompDir), given)] = given
		}
	})
}
