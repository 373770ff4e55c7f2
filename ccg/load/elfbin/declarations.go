package elfbin

import (
	"cmp"
	"debug/dwarf"

	"ccgview/ccg/profile"
)

// declaration is what an entry, or those that it refers to, say about a function.
type declaration struct {
	// Symbol has the linkage name if there is one, and else the plain name.
	profile.Symbol
	hasLinkageName bool
}

// addFunctions adds every function that a unit defines, also if only inline.
func (d *debugInfo) addFunctions(u *unit, symbols profile.Symbols) {
	c := u.entries
	for c.more() && d.err == nil {
		offset, defined := c.at, true
		tag := u.visit(&c, func(attr dwarf.Attr, _ encoded) { defined = defined && attr != dwarf.AttrDeclaration })
		if tag == dwarf.TagSubprogram && defined {
			if f := d.declarationAt(u, offset, 0); f.Name != "" {
				symbols.Add(f.Symbol)
			}
		}
	}
	d.check(u.file, c.err)
}

// declarationAt takes each fact from the nearest entry that has it: an inlined copy
// refers to a definition, and that to a declaration in a class.
func (d *debugInfo) declarationAt(from *unit, offset uint64, hops int) *declaration {
	const maxHops, attrMIPSLinkageName = 8, 0x2007
	if f := from.declarations[offset]; f != nil {
		return f
	}
	u, f, origin := from.holderOf(offset), &declaration{}, &declaration{}
	c := u.entries
	c.at = offset
	u.visit(&c, func(attr dwarf.Attr, value encoded) {
		switch attr {
		case dwarf.AttrAbstractOrigin, dwarf.AttrSpecification:
			if target, isReference := u.reference(value); isReference && hops < maxHops {
				origin = d.declarationAt(u, target, hops+1)
			}
		case dwarf.AttrName, dwarf.AttrLinkageName, attrMIPSLinkageName:
			if !f.hasLinkageName {
				f.Name = d.text(u, "info", value)
				f.hasLinkageName = attr != dwarf.AttrName && f.Name != ""
			}
		case dwarf.AttrDeclLine:
			f.Line = uint32(value.value)
		case dwarf.AttrDeclFile:
			f.File = d.fileName(u.skeleton, value.value)
		}
	})
	d.check(u.file, c.err)
	if f.Name == "" || origin.hasLinkageName && !f.hasLinkageName {
		f.Name, f.hasLinkageName = origin.Name, origin.hasLinkageName
	}
	f.File, f.Line = cmp.Or(f.File, origin.File), cmp.Or(f.Line, origin.Line)
	from.declarations[offset] = f
	return f
}
