package elfbin

import (
	"cmp"
	"debug/dwarf"
)

// extent is the attributes that say where an entry's code is.
type extent struct{ low, high, ranges encoded }

// codeReader turns the extents in one unit into ranges of addresses.
type codeReader struct {
	addresses, lists cursor
	// base is the unit's own address, and the others are where its tables start.
	base, addressTable, listTable uint64
	ranges                        [][2]uint64
}

// codeReader takes the addresses of a split unit from its skeleton, and in DWARF 4 also the lists of ranges.
func (u *unit) codeReader() *codeReader {
	own, isSplit := u.skeleton.own, u != u.skeleton
	r := &codeReader{
		addresses: u.skeleton.cursor("addr", 0), addressTable: cmp.Or(own[dwarf.AttrAddrBase], own[attrGNUAddrBase]).value,
		lists: u.cursor("rnglists", 0), listTable: own[dwarf.AttrRnglistsBase].value,
	}
	r.base = r.address(own[dwarf.AttrLowpc])
	if u.entries.version < 5 {
		r.lists = u.skeleton.cursor("ranges", 0)
	}
	switch {
	case isSplit && u.entries.version < 5:
		r.lists.data = r.lists.data[min(own[attrGNURangesBase].value, uint64(len(r.lists.data))):]
	case isSplit:
		const restOfHeader = 8
		r.listTable = 2*u.entries.offsetSize - 4 + restOfHeader
	}
	return r
}

func (r *codeReader) err() error { return cmp.Or(r.addresses.err, r.lists.err) }

// rangesOf returns pairs of a first address and one past the last, which are good until the next call.
func (r *codeReader) rangesOf(e extent) [][2]uint64 {
	r.ranges = r.ranges[:0]
	if e.low.form != 0 && e.high.form != 0 {
		low, high := r.address(e.low), r.address(e.high)
		if e.high.form != formAddr && !e.high.form.isAddressIndex() {
			high += low
		}
		r.add(low, high)
	}
	if e.ranges.form == 0 {
		return r.ranges
	}
	c := &r.lists
	c.at = e.ranges.value
	if e.ranges.form == formRnglistx {
		c.at = r.listTable + e.ranges.value*c.offsetSize
		offset := c.fixed(c.offsetSize)
		c.at = r.listTable + offset
	}
	if c.version < 5 {
		r.readPairs(c)
	} else {
		r.readList(c)
	}
	return r.ranges
}

func (r *codeReader) add(low, high uint64) { r.ranges = append(r.ranges, [2]uint64{low, high}) }

func (r *codeReader) address(e encoded) uint64 {
	if e.form.isAddressIndex() {
		return r.indexed(e.value)
	}
	return e.value
}

func (r *codeReader) indexed(index uint64) uint64 {
	c := &r.addresses
	c.at = r.addressTable + index*c.addressSize
	return c.fixed(c.addressSize)
}

// readPairs reads a list of DWARF 4.
func (r *codeReader) readPairs(c *cursor) {
	setsBase := uint64(1)<<(8*c.addressSize) - 1
	for base := r.base; ; {
		switch low, high := c.fixed(c.addressSize), c.fixed(c.addressSize); {
		case low == 0 && high == 0:
			return
		case low == setsBase:
			base = high
		default:
			r.add(base+low, base+high)
		}
	}
}

// readList reads a list of DWARF 5.
func (r *codeReader) readList(c *cursor) {
	const (
		end = iota
		baseIndex
		twoIndexes
		indexAndLength
		twoOffsets
		baseAddress
		twoAddresses
		addressAndLength
	)
	for base := r.base; ; {
		switch c.fixed(1) {
		case end:
			return
		case baseIndex:
			base = r.indexed(c.unsigned())
		case twoIndexes:
			r.add(r.indexed(c.unsigned()), r.indexed(c.unsigned()))
		case indexAndLength:
			low := r.indexed(c.unsigned())
			r.add(low, low+c.unsigned())
		case twoOffsets:
			r.add(base+c.unsigned(), base+c.unsigned())
		case baseAddress:
			base = c.fixed(c.addressSize)
		case twoAddresses:
			r.add(c.fixed(c.addressSize), c.fixed(c.addressSize))
		case addressAndLength:
			low := c.fixed(c.addressSize)
			r.add(low, low+c.unsigned())
		default:
			c.fail("a list of ranges has an unknown kind of item")
		}
	}
}
