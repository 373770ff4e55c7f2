package elfbin

import (
	"cmp"
	"debug/dwarf"
	"errors"
	"iter"
	"sort"

	"ccgview/ccg/load/fault"
	"ccgview/ccg/profile"
)

// debugInfo is the state of one pass over the DWARF.
type debugInfo struct {
	*dwarf.Data
	units []*unit
	// origins follows references, apart from the reader that walks a unit.
	origins   *dwarf.Reader
	functions map[dwarf.Offset]declaration
	// err is the first failure. Later results are then meaningless.
	err error
}

// unit is a compilation unit.
type unit struct {
	entry *dwarf.Entry
	lines *dwarf.LineReader
}

// declaration is what an entry, or those that it refers to, say about a function.
type declaration struct {
	linkageName, name, file string
	line                    uint32
}

func (f declaration) symbol() profile.Symbol {
	return profile.Symbol{Name: cmp.Or(f.linkageName, f.name), File: f.file, Line: f.line}
}

// withDebugInfo runs a pass, and names the file in its fault.
func (b *Binary) withDebugInfo(pass func(*debugInfo)) error {
	err := guard(func() error {
		d := &debugInfo{Data: b.debug, origins: b.debug.Reader(), functions: map[dwarf.Offset]declaration{}}
		for r := d.Reader(); d.err == nil; r.SkipChildren() {
			entry := d.next(r)
			if entry == nil {
				break
			}
			switch entry.Tag {
			case dwarf.TagCompileUnit, dwarf.TagPartialUnit, dwarf.TagSkeletonUnit, dwarf.TagTypeUnit:
				d.units = append(d.units, &unit{entry: entry})
			}
		}
		pass(d)
		return d.err
	})
	if known, ok := errors.AsType[*fault.Error](err); ok {
		known.File = b.Name
	}
	return err
}

func (d *debugInfo) check(err error) { d.err = cmp.Or(d.err, err) }

func (d *debugInfo) next(r *dwarf.Reader) *dwarf.Entry {
	entry, err := r.Next()
	d.check(err)
	return entry
}

// entries yields the entries within a unit, each with its depth from 1.
func (d *debugInfo) entries(u *unit) iter.Seq2[*dwarf.Entry, int] {
	return func(yield func(*dwarf.Entry, int) bool) {
		r := d.Reader()
		r.Seek(u.entry.Offset)
		for depth := 0; ; {
			entry := d.next(r)
			if entry == nil || d.err != nil {
				return
			}
			if entry.Tag == 0 {
				depth--
			} else if depth > 0 && !yield(entry, depth) {
				return
			}
			if entry.Children {
				depth++
			}
			if depth <= 0 {
				return
			}
		}
	}
}

// lineTable returns nil for a unit that has none.
func (d *debugInfo) lineTable(u *unit) *dwarf.LineReader {
	if u.lines == nil {
		var err error
		u.lines, err = d.LineReader(u.entry)
		d.check(err)
	}
	return u.lines
}

// addFunctions adds every function that is defined, also if only inline.
func (d *debugInfo) addFunctions(symbols profile.Symbols) {
	for _, u := range d.units {
		for entry := range d.entries(u) {
			if entry.Tag != dwarf.TagSubprogram || entry.Val(dwarf.AttrDeclaration) != nil {
				continue
			}
			if symbol := d.declaration(entry, 0).symbol(); symbol.Name != "" {
				symbols.Add(symbol)
			}
		}
	}
}

// declaration takes each fact from the nearest entry that has it: an inlined
// copy refers to a definition, and that to a declaration in a class.
func (d *debugInfo) declaration(entry *dwarf.Entry, hops int) declaration {
	const maxHops, attrMIPSLinkageName = 8, 0x2007
	var f declaration
	for _, attr := range []dwarf.Attr{dwarf.AttrAbstractOrigin, dwarf.AttrSpecification} {
		if offset, ok := entry.Val(attr).(dwarf.Offset); ok && hops < maxHops {
			f = d.declarationAt(offset, hops+1)
			break
		}
	}
	f.linkageName = cmp.Or(text(entry, dwarf.AttrLinkageName), text(entry, attrMIPSLinkageName), f.linkageName)
	f.name = cmp.Or(text(entry, dwarf.AttrName), f.name)
	f.line = cmp.Or(number(entry, dwarf.AttrDeclLine), f.line)
	if index, ok := entry.Val(dwarf.AttrDeclFile).(int64); ok {
		f.file = d.fileName(entry.Offset, index)
	}
	return f
}

func (d *debugInfo) declarationAt(offset dwarf.Offset, hops int) declaration {
	f, known := d.functions[offset]
	if !known {
		d.origins.Seek(offset)
		if entry := d.next(d.origins); entry != nil {
			f = d.declaration(entry, hops)
		}
		d.functions[offset] = f
	}
	return f
}

// fileName looks in the unit that holds an entry. After LTO, that need not be the unit that refers to it.
func (d *debugInfo) fileName(entry dwarf.Offset, index int64) string {
	after := sort.Search(len(d.units), func(i int) bool { return d.units[i].entry.Offset > entry })
	if after == 0 {
		return ""
	}
	lines := d.lineTable(d.units[after-1])
	if lines == nil {
		return ""
	}
	if files := lines.Files(); index >= 0 && index < int64(len(files)) && files[index] != nil {
		return files[index].Name
	}
	return ""
}

func text(entry *dwarf.Entry, attr dwarf.Attr) string {
	value, _ := entry.Val(attr).(string)
	return value
}

func number(entry *dwarf.Entry, attr dwarf.Attr) uint32 {
	value, _ := entry.Val(attr).(int64)
	return uint32(value)
}
