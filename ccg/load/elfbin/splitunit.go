package elfbin

import (
	"cmp"
	"debug/dwarf"

	"ccgview/ccg/profile"
)

// splitUnit holds the entries of a skeleton. Package debug/dwarf cannot read
// them, since it knows neither their sections nor the GNU forms.
type splitUnit struct {
	unit
	file         string
	table        *abbreviations
	declarations map[dwarf.Offset]*declaration
}

// readIdentity finds the id by which the skeleton knows the unit. DWARF 5 has it in the header.
func (u *splitUnit) readIdentity() error {
	if u.entries.version >= 5 || u.entries.err != nil {
		return u.entries.err
	}
	c := u.entries
	u.visit(&c, func(attr dwarf.Attr, value encoded, _ uint64) {
		if attr == attrGNUSplitID {
			u.splitID = value.value
		}
	})
	return c.err
}

// visit reads the entry at a cursor, and shows each value with its offset. It returns nil for the end of a list.
func (u *splitUnit) visit(c *cursor, see func(attr dwarf.Attr, value encoded, at uint64)) *abbreviation {
	if u.table == nil {
		var err error
		if u.table, err = u.readAbbreviations(); err != nil {
			c.fail("its abbreviations are damaged")
		}
	}
	number := c.unsigned()
	if number == 0 {
		return nil
	}
	a := u.table.of(number)
	if a == nil {
		c.fail(unknownAbbreviation)
		return nil
	}
	for i := range a.fields {
		at := c.at
		value, form := c.value(&a.fields[i])
		see(a.fields[i].attr, encoded{value, form}, at)
	}
	return a
}

// text returns a string value, which stands at an offset of the unit.
func (u *splitUnit) text(value encoded, at uint64) (string, error) {
	c := u.entries
	if value.form != formString {
		offsets := u.cursor("str_offsets", value.value*c.offsetSize)
		if c.version >= 5 {
			offsets.at += 2 * c.offsetSize // The table's header.
		}
		at = offsets.fixed(c.offsetSize)
		if offsets.err != nil {
			return "", offsets.err
		}
		c = u.cursor("str", 0)
	}
	c.at = at
	s := c.text()
	return s, c.err
}

// splitDeclarationAt is [debugInfo.declarationAt] for a split unit, whose files are in the skeleton's line table.
func (d *debugInfo) splitDeclarationAt(skeleton *unit, u *splitUnit, offset dwarf.Offset, hops int) *declaration {
	if f := u.declarations[offset]; f != nil {
		return f
	}
	var own, origin declaration
	c := u.entries
	c.at = uint64(offset)
	u.visit(&c, func(attr dwarf.Attr, value encoded, at uint64) {
		switch attr {
		case dwarf.AttrAbstractOrigin, dwarf.AttrSpecification:
			if target, isReference := u.reference(value); isReference && hops < maxHops {
				origin = *d.splitDeclarationAt(skeleton, u, target, hops+1)
			}
		case dwarf.AttrName, dwarf.AttrLinkageName, attrMIPSLinkageName:
			if !own.hasLinkageName {
				name, err := u.text(value, at)
				d.checkIn(u.file, err)
				own.Name, own.hasLinkageName = name, attr != dwarf.AttrName
			}
		case dwarf.AttrDeclLine:
			own.Line = uint32(value.value)
		case dwarf.AttrDeclFile:
			own.File = d.fileName(skeleton, value.value)
		}
	})
	d.checkIn(u.file, c.err)
	u.declarations[offset] = new(own.over(origin))
	return u.declarations[offset]
}

// addSplitFunctions is [debugInfo.addFunctions] for a split unit.
func (d *debugInfo) addSplitFunctions(skeleton *unit, u *splitUnit, symbols profile.Symbols) {
	c := u.entries
	for c.more() && d.err == nil {
		offset, defined := dwarf.Offset(c.at), true
		a := u.visit(&c, func(attr dwarf.Attr, _ encoded, _ uint64) { defined = defined && attr != dwarf.AttrDeclaration })
		if a != nil && a.tag == dwarf.TagSubprogram && defined {
			if f := d.splitDeclarationAt(skeleton, u, offset, 0); f.Name != "" {
				symbols.Add(f.Symbol)
			}
		}
	}
	d.checkIn(u.file, c.err)
}

// splitCodeReader reads the ranges of a split unit, whose addresses are the skeleton's.
func (d *debugInfo) splitCodeReader(skeleton *unit, u *splitUnit) *codeReader {
	r := d.codeReader(skeleton)
	r.addressTable = cmp.Or(r.addressTable, number(skeleton.entry, attrGNUAddrBase))
	if u.entries.version >= 5 {
		const restOfHeader = 8
		r.lists, r.listTable = u.cursor("rnglists", 0), 2*u.entries.offsetSize-4+restOfHeader
	} else {
		r.lists.data = r.lists.data[min(number(skeleton.entry, attrGNURangesBase), uint64(len(r.lists.data))):]
	}
	return r
}
