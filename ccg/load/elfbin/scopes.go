package elfbin

import (
	"cmp"
	"debug/dwarf"
)

// scope is a function, or an inlined copy of one, that holds an address.
type scope struct {
	// function is the offset of the entry that describes the function.
	function uint64
	// outer is where it was inlined, at callLine and callColumn, or nil. Depth counts those scopes.
	outer                *scope
	callLine, callColumn uint32
	depth                int
}

// scopes finds the innermost scope of each address.
func (u *unit) scopes(w wanted) ([]*scope, error) {
	innermost := make([]*scope, len(w.addresses))
	c, code := u.entries, u.codeReader()
	// current is the scope of the entries being read, or nil if that holds no
	// address. Around has what it was in each entry that they are within.
	var current *scope
	var around []*scope
	for c.more() {
		offset := c.at
		a := u.nextEntry(&c)
		if a == nil {
			if len(around) <= 1 {
				break
			}
			current, around = around[len(around)-1], around[:len(around)-1]
			continue
		}

		inner := current
		inlined := a.tag == dwarf.TagInlinedSubroutine
		if inlined || a.tag == dwarf.TagSubprogram {
			inner = nil
		}
		if a.hasCode && (a.tag == dwarf.TagSubprogram || inlined && current != nil) {
			s := scope{function: offset}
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
	return innermost, cmp.Or(c.err, code.err())
}

// readScope reads the values of an entry into s, and returns those that say where its code is.
func (u *unit) readScope(c *cursor, a *abbreviation, s *scope) (code extent) {
	for i := range a.fields {
		f := &a.fields[i]
		e := c.value(f)
		switch f.attr {
		case dwarf.AttrLowpc:
			code.low = e
		case dwarf.AttrHighpc:
			code.high = e
		case dwarf.AttrRanges:
			code.ranges = e
		case dwarf.AttrCallLine:
			s.callLine = uint32(e.value)
		case dwarf.AttrCallColumn:
			s.callColumn = uint32(e.value)
		case dwarf.AttrAbstractOrigin:
			// An inlined copy says nothing of the function itself, so all copies can share one declaration.
			if origin, isReference := u.reference(e); isReference && s.outer != nil {
				s.function = origin
			}
		}
	}
	return code
}
