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

// addFunctions adds every function that is defined, also if only inline. It
// leaves all reading to debug/dwarf, which knows the relocations of an object.
func (d *debugInfo) addFunctions(symbols profile.Symbols) {
	for _, u := range d.units {
		if u.splitName() == "" {
			continue
		}
		if split := d.splitOf(u); split != nil {
			d.addSplitFunctions(u, split, symbols)
		}
	}
	var last dwarf.Offset
	for r, count := d.debug.Reader(), 0; d.err == nil; count++ {
		// At a number that runs off the end of a unit, debug/dwarf gives empty entries for ever.
		if count > len(d.sections["info"]) {
			d.check(dwarf.DecodeError{Name: "info", Offset: last, Err: "an entry after this one does not end"})
		}
		entry, err := r.Next()
		d.check(err)
		if entry == nil {
			return
		}
		last = max(last, entry.Offset)
		if entry.Tag != dwarf.TagSubprogram || entry.Val(dwarf.AttrDeclaration) != nil {
			continue
		}
		if f := d.declaration(entry, 0); f.Name != "" {
			symbols.Add(f.Symbol)
		}
	}
}

const maxHops, attrMIPSLinkageName = 8, 0x2007

// over takes each fact from the nearest entry that has it: an inlined copy
// refers to a definition, and that to a declaration in a class.
func (f declaration) over(origin declaration) declaration {
	if f.Name == "" || origin.hasLinkageName && !f.hasLinkageName {
		f.Name, f.hasLinkageName = origin.Name, origin.hasLinkageName
	}
	f.File, f.Line = cmp.Or(f.File, origin.File), cmp.Or(f.Line, origin.Line)
	return f
}

func (d *debugInfo) declaration(entry *dwarf.Entry, hops int) declaration {
	var own, origin declaration
	for _, attr := range []dwarf.Attr{dwarf.AttrAbstractOrigin, dwarf.AttrSpecification} {
		if offset, ok := entry.Val(attr).(dwarf.Offset); ok && hops < maxHops {
			origin = *d.declarationAt(offset, hops+1)
			break
		}
	}
	own.Name = cmp.Or(text(entry, dwarf.AttrLinkageName), text(entry, attrMIPSLinkageName))
	if own.hasLinkageName = own.Name != ""; !own.hasLinkageName {
		own.Name = text(entry, dwarf.AttrName)
	}
	own.Line = uint32(number(entry, dwarf.AttrDeclLine))
	if index, ok := entry.Val(dwarf.AttrDeclFile).(int64); ok {
		own.File = d.fileName(d.unitOf(entry.Offset), uint64(index))
	}
	return own.over(origin)
}

func (d *debugInfo) declarationAt(offset dwarf.Offset, hops int) *declaration {
	f := d.declarations[offset]
	if f == nil {
		f = &declaration{}
		if entry := d.entryAt(offset); entry != nil {
			*f = d.declaration(entry, hops)
		}
		d.declarations[offset] = f
	}
	return f
}

func text(entry *dwarf.Entry, attr dwarf.Attr) string {
	value, _ := entry.Val(attr).(string)
	return value
}
