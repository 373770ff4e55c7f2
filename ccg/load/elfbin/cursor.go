package elfbin

import (
	"bytes"
	"debug/dwarf"
	"encoding/binary"
	"math/bits"
)

// cursor reads numbers from a debug section. After a failure it reads zeros.
type cursor struct {
	section string
	data    []byte
	at      uint64
	layout
	err error
}

// layout is how a unit writes its numbers.
type layout struct {
	bigEndian                        bool
	version, offsetSize, addressSize uint64
}

func (c *cursor) more() bool { return c.at < uint64(len(c.data)) }

func (c *cursor) fail(problem string) {
	if c.err == nil {
		c.err = dwarf.DecodeError{Name: c.section, Offset: dwarf.Offset(c.at), Err: problem}
	}
	c.data, c.at = nil, 0
}

const endsTooEarly = "it ends too early"

// skip reports whether so many bytes were there.
func (c *cursor) skip(size uint64) bool {
	if length := uint64(len(c.data)); c.at > length || size > length-c.at {
		c.fail(endsTooEarly)
		return false
	}
	c.at += size
	return true
}

// fixed reads a number of up to eight bytes.
func (c *cursor) fixed(size uint64) (n uint64) {
	if !c.skip(size) {
		return 0
	}
	if rest := c.data[c.at-size:]; len(rest) >= 8 {
		n = binary.LittleEndian.Uint64(rest) & (1<<(8*size) - 1)
	} else {
		for i, b := range rest[:size] {
			n |= uint64(b) << (8 * uint(i))
		}
	}
	if c.bigEndian {
		return bits.ReverseBytes64(n) >> (64 - 8*size)
	}
	return n
}

// unsigned reads a number in LEB128.
func (c *cursor) unsigned() (n uint64) {
	for shift := uint(0); c.more(); shift += 7 {
		b := c.data[c.at]
		c.at++
		n |= uint64(b&0x7f) << shift
		if b < 0x80 {
			return n
		}
	}
	c.fail(endsTooEarly)
	return 0
}

// signed reads a number in LEB128, as its two's complement.
func (c *cursor) signed() uint64 {
	start := c.at
	n := c.unsigned()
	if width := 7 * (c.at - start); width < 64 {
		return uint64(int64(n<<(64-width)) >> (64 - width))
	}
	return n
}

// text reads a string that ends in a zero.
func (c *cursor) text() string {
	start := c.at
	if !c.skip(0) || !c.skip(uint64(max(bytes.IndexByte(c.data[start:], 0), 0))+1) {
		return ""
	}
	return string(c.data[start : c.at-1])
}

// enter reads the length that a unit or a line table starts with, and ends the data there.
func (c *cursor) enter() {
	const is64Bit = 0xffffffff
	length := c.fixed(4)
	c.offsetSize = 4
	if length == is64Bit {
		length, c.offsetSize = c.fixed(8), 8
	}
	start := c.at
	if c.skip(length) {
		c.data, c.at = c.data[:c.at], start
	}
}
