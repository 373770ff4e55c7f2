package elfbin

import (
	"cmp"
	"slices"
	"sort"
)

// Handlers finds the code that runs when an exception passes through a call.
// The compiler made an invoke of each call that has such code.
type Handlers struct {
	tables region
	// functions are those that have a table, sorted by address.
	functions []guarded
}

// guarded is a stretch of code, and the address of its language-specific data area.
type guarded struct{ start, size, table uint64 }

// Handlers indexes the unwind information, as far as that is whole.
func (b *Binary) Handlers() *Handlers {
	if b.code == nil {
		return &Handlers{}
	}
	h, unwinding := &Handlers{tables: b.code.handlers}, b.code.unwinding
	shared := map[uint64]encodings{}
	for start := uint64(0); start < uint64(len(unwinding.data)); {
		c := unwinding.cursor(start)
		c.enter()
		if !c.more() {
			break
		}
		// An entry has the distance back to its common part, which has 0 there.
		at := c.at
		if back := c.fixed(4); back == 0 {
			shared[start] = c.commonEntry()
		} else if e := shared[at-back]; e.hasTable {
			f := guarded{start: c.pointer(e.code), size: c.pointer(e.code & pointerFormat)}
			c.unsigned() // The length of the augmentation.
			if f.table = c.pointer(e.table); f.table != 0 {
				h.functions = append(h.functions, f)
			}
		}
		start = uint64(len(c.data))
		if c.err != nil {
			break
		}
	}
	slices.SortFunc(h.functions, func(f, g guarded) int { return cmp.Compare(f.start, g.start) })
	return h
}

// LandingPad returns the address of the handler for the call at an address, or 0 if it has none.
func (h *Handlers) LandingPad(address uint64) uint64 {
	after := sort.Search(len(h.functions), func(i int) bool { return h.functions[i].start > address })
	if after == 0 || address-h.functions[after-1].start >= h.functions[after-1].size {
		return 0
	}
	f := h.functions[after-1]
	c, base := h.tables.cursor(f.table-h.tables.start), f.start
	if encoding := c.fixed(1); encoding != pointerOmitted {
		base = c.pointer(encoding)
	}
	if c.fixed(1) != pointerOmitted {
		c.unsigned() // Where the types are.
	}
	encoding, length := c.fixed(1), c.unsigned()
	for first := c.at; c.at-first < length && c.more(); c.unsigned() {
		start, size, pad := c.pointer(encoding), c.pointer(encoding), c.pointer(encoding)
		if address-f.start-start < size && pad != 0 {
			return base + pad
		} else if address-f.start < start {
			break
		}
	}
	return 0
}

// pointerCursor reads a section that is loaded, whose pointers may count from their own address.
type pointerCursor struct {
	cursor
	start uint64
}

func (r region) cursor(at uint64) *pointerCursor {
	return &pointerCursor{cursor{data: r.data, at: at}, r.start}
}

// A pointer's encoding has its format in the low bits, and what it counts from above them.
const pointerFormat, pointerBase, pointerFromHere, pointerOmitted = 0x0f, 0x70, 0x10, 0xff

func (c *pointerCursor) pointer(encoding uint64) (value uint64) {
	const unsignedLEB, unsigned2, unsigned4, signedLEB, signed2, signed4 = 1, 2, 3, 9, 10, 11
	here := c.start + c.at
	switch encoding & pointerFormat {
	case unsignedLEB:
		value = c.unsigned()
	case signedLEB:
		value = c.signed()
	case unsigned2:
		value = c.fixed(2)
	case signed2:
		value = uint64(int16(c.fixed(2)))
	case unsigned4:
		value = c.fixed(4)
	case signed4:
		value = uint64(int32(c.fixed(4)))
	default:
		value = c.fixed(8)
	}
	if value != 0 && encoding&pointerBase == pointerFromHere {
		value += here
	}
	return value
}

// encodings say how the entries that share a common part write their pointers.
type encodings struct {
	code, table uint64
	hasTable    bool
}

func (c *pointerCursor) commonEntry() (e encodings) {
	c.fixed(1) // The version.
	augmentation := c.text()
	if augmentation == "" || augmentation[0] != 'z' {
		return e
	}
	// Two alignments, the register with the return address, and the length of what follows.
	for range 4 {
		c.unsigned()
	}
	for _, letter := range augmentation {
		switch letter {
		case 'P':
			c.pointer(c.fixed(1))
		case 'L':
			e.table = c.fixed(1)
			e.hasTable = e.table != pointerOmitted
		case 'R':
			e.code = c.fixed(1)
		}
	}
	return e
}
