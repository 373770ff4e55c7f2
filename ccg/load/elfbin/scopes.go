package elfbin

import (
	"cmp"
	"debug/dwarf"
)

// scope is a function, or an inlined copy of one, that holds an address.
type scope struct {
	// function is the entry that describes the function.
	function dwarf.Offset
	// outer is where it was inlined, at callLine and callColumn, or nil. Depth counts those scopes.
	outer                *scope
	callLine, callColumn uint32
	depth                int
}

// scopes finds the innermost scope of each address.
func (u *unit) scopes(code *codeReader, w wanted) ([]*scope, error) {
	innermost := make([]*scope, len(w.addresses))
	c := u.entries
	table, err := u.readAbbreviations()
	// current is the scope of the entries being read, or nil if that holds no
	// address. Around has what it was in each entry that they are within.
	var current *scope
	var around []*scope
	for c.more() {
		offset := c.at
		number := c.unsigned()
		if number == 0 {
			if len(around) <= 1 {
				break
			}
			current, around = around[len(around)-1], around[:len(around)-1]
			continue
		}
		a := table.of(number)
		if a == nil {
			c.fail(unknownAbbreviation)
			break
		}

		inner := current
		inlined := a.tag == dwarf.TagInlinedSubroutine
		if inlined || a.tag == dwarf.TagSubprogram {
			inner = nil
		}
		if a.hasCode && (a.tag == dwarf.TagSubprogram || inlined && current != nil) {
			s := scope{function: dwarf.Offset(offset)}
			if inlined {
				s.outer, s.depth = current, current.depth+1
			}
			for _, r := range code.rangesOf(u.readScope(&c, a, &s)) {
				for i, end := w.between(r[0], r[1]); i < end; i++ {
					if inner == nil {
						inner = new(s)
					}
					innermost[i] = inner
				}
			}
		} else {
			c.skipEntry(a)
		}
		if a.children {
			around, current = append(around, current), inner
		}
	}
	c.skip(0) // The last entry may have run past the end.
	return innermost, cmp.Or(err, c.err, code.err())
}

// readScope reads the values of an entry into s, and returns those that say where its code is.
func (u *unit) readScope(c *cursor, a *abbreviation, s *scope) (code extent) {
	for i := range a.fields {
		f := &a.fields[i]
		value, form := c.value(f)
		switch f.attr {
		case dwarf.AttrLowpc:
			code.low = encoded{value, form}
		case dwarf.AttrHighpc:
			code.high = encoded{value, form}
		case dwarf.AttrRanges:
			code.ranges = encoded{value, form}
		case dwarf.AttrCallLine:
			s.callLine = uint32(value)
		case dwarf.AttrCallColumn:
			s.callColumn = uint32(value)
		case dwarf.AttrAbstractOrigin:
			// An inlined copy says nothing of the function itself, so all copies can share one declaration.
			if origin, isReference := u.reference(encoded{value, form}); isReference && s.outer != nil {
				s.function = origin
			}
		}
	}
	return code
}

// reference returns the entry that a value refers to.
func (u *unit) reference(e encoded) (entry dwarf.Offset, isReference bool) {
	if e.form >= formRef1 && e.form <= formRefUdata {
		return dwarf.Offset(u.start + e.value), true
	}
	return dwarf.Offset(e.value), e.form == formRefAddr
}
