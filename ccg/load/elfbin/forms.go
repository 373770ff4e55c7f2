package elfbin

import (
	"debug/dwarf"
	"fmt"
)

// form is DWARF's number for the encoding of a value.
type form uint64

const (
	formAddr form = iota + 1
	_
	formBlock2
	formBlock4
	formData2
	formData4
	formData8
	formString
	formBlock
	formBlock1
	formData1
	formFlag
	formSdata
	formStrp
	formUdata
	formRefAddr
	formRef1
	formRef2
	formRef4
	formRef8
	formRefUdata
	formIndirect
	formSecOffset
	formExprloc
	formFlagPresent
	formStrx
	formAddrx
	formRefSup4
	formStrpSup
	formData16
	formLineStrp
	formRefSig8
	formImplicitConst
	formLoclistx
	formRnglistx
	formRefSup8
	formStrx1
	formStrx2
	formStrx3
	formStrx4
	formAddrx1
	formAddrx2
	formAddrx3
	formAddrx4

	formGNUAddrIndex form = 0x1f01
	formGNUStrIndex  form = 0x1f02
	formGNURefAlt    form = 0x1f20
	formGNUStrpAlt   form = 0x1f21
)

func (f form) isAddressIndex() bool {
	return f == formAddrx || f >= formAddrx1 && f <= formAddrx4 || f == formGNUAddrIndex
}

// These stand in for the size of a form that has none of its own.
const (
	inLEB128 = -1 - iota
	irregular
)

// size is the bytes in every value of a form, or else inLEB128 or irregular.
func (l layout) size(f form) int {
	switch f {
	case formFlagPresent, formImplicitConst:
		return 0
	case formData1, formFlag, formRef1, formStrx1, formAddrx1:
		return 1
	case formData2, formRef2, formStrx2, formAddrx2:
		return 2
	case formStrx3, formAddrx3:
		return 3
	case formData4, formRef4, formRefSup4, formStrx4, formAddrx4:
		return 4
	case formData8, formRef8, formRefSig8, formRefSup8:
		return 8
	case formData16:
		return 16
	case formAddr:
		return int(l.addressSize)
	case formRefAddr:
		if l.version == 2 {
			return int(l.addressSize)
		}
		return int(l.offsetSize)
	case formStrp, formSecOffset, formStrpSup, formLineStrp, formGNURefAlt, formGNUStrpAlt:
		return int(l.offsetSize)
	case formSdata, formUdata, formRefUdata, formStrx, formAddrx, formLoclistx, formRnglistx, formGNUAddrIndex, formGNUStrIndex:
		return inLEB128
	}
	return irregular
}

// field is an attribute with its encoding.
type field struct {
	attr dwarf.Attr
	form form
	size int
	// constant is the value, for formImplicitConst.
	constant uint64
}

// field reads an attribute and its form.
func (c *cursor) field() field {
	f := field{attr: dwarf.Attr(c.unsigned()), form: form(c.unsigned())}
	f.size = c.size(f.form)
	if f.form == formImplicitConst {
		f.constant = c.signed()
	}
	return f
}

// encoded is a value as an entry has it. The form is 0 if the entry has none.
type encoded struct {
	value uint64
	form  form
}

// value reads a field. For text it gives the offset, and for a block 0.
func (c *cursor) value(f *field) encoded {
	switch {
	case f.size == 0:
		return encoded{f.constant, f.form}
	case f.size > 0:
		return encoded{c.fixed(uint64(f.size)), f.form}
	case f.form == formSdata:
		return encoded{c.signed(), f.form}
	case f.size == inLEB128:
		return encoded{c.unsigned(), f.form}
	}
	switch f.form {
	case formString:
		start := c.at
		for c.fixed(1) != 0 {
			continue
		}
		return encoded{start, f.form}
	case formBlock1:
		c.skip(c.fixed(1))
	case formBlock2:
		c.skip(c.fixed(2))
	case formBlock4:
		c.skip(c.fixed(4))
	case formBlock, formExprloc:
		c.skip(c.unsigned())
	case formIndirect:
		if direct := form(c.unsigned()); direct != formIndirect {
			return c.value(&field{form: direct, size: c.size(direct)})
		}
		fallthrough
	default:
		c.fail(fmt.Sprintf("a value has the unknown form %#x", uint64(f.form)))
	}
	return encoded{0, f.form}
}

// abbreviation is the shape that some entries of a unit share.
type abbreviation struct {
	tag               dwarf.Tag
	children, hasCode bool
	fields            []field
	// gaps is the fields for skipping, with neighbours of fixed size as one. With the
	// dense table, that takes two fifths off the search of the entries, or 3% off an audit.
	gaps []field
}

// abbreviations are by their code.
type abbreviations struct {
	// Compilers count the codes from 1, and so need only dense.
	dense  []*abbreviation
	sparse map[uint64]*abbreviation
}

func (t *abbreviations) of(code uint64) *abbreviation {
	if code-1 < uint64(len(t.dense)) {
		return t.dense[code-1]
	}
	return t.sparse[code]
}

func (c *cursor) abbreviations() *abbreviations {
	table := &abbreviations{sparse: map[uint64]*abbreviation{}}
	for code := c.unsigned(); code != 0; code = c.unsigned() {
		a := &abbreviation{tag: dwarf.Tag(c.unsigned()), children: c.fixed(1) != 0}
		for f := c.field(); f.attr != 0 || f.form != 0; f = c.field() {
			a.add(f)
		}
		if code == uint64(len(table.dense))+1 {
			table.dense = append(table.dense, a)
		} else {
			table.sparse[code] = a
		}
	}
	return table
}

func (a *abbreviation) add(f field) {
	a.fields = append(a.fields, f)
	a.hasCode = a.hasCode || f.attr == dwarf.AttrHighpc || f.attr == dwarf.AttrRanges
	if last := len(a.gaps) - 1; last >= 0 && a.gaps[last].size >= 0 && f.size >= 0 {
		a.gaps[last].size += f.size
	} else {
		a.gaps = append(a.gaps, f)
	}
}

// skipEntry passes over the values of an entry.
func (c *cursor) skipEntry(a *abbreviation) {
	for i := range a.gaps {
		switch gap := &a.gaps[i]; gap.size {
		case irregular:
			c.value(gap)
		case inLEB128:
			for c.more() && c.data[c.at] >= 0x80 {
				c.at++
			}
			c.at++
		default:
			c.at += uint64(gap.size)
		}
	}
}
