package extract

import (
	"encoding/binary"

	"ccgview/ccg/internal/cxxname"
	"ccgview/ccg/load/fault"
)

// coder either writes the values that it is shown or fills them in, so that one
// description of the layout serves both directions. It changes nothing while
// writing. After a failure it reads zeros.
type coder struct {
	reading bool
	version uint64
	data    []byte
	pos     int
	err     *fault.Error
	// A string is spelled out once, and then referred to by its index.
	strings []string
	indexOf map[string]int
}

const cutOff = "the extract is cut off or damaged"

func (c *coder) fail(problem string) {
	if c.err == nil {
		c.err = fault.AtByte(int64(c.pos), problem, nextRemake)
	}
	c.pos = len(c.data)
}

func (c *coder) next() uint64 {
	value, size := binary.Uvarint(c.data[c.pos:])
	if size <= 0 {
		c.fail(cutOff)
		return 0
	}
	c.pos += size
	return value
}

func (c *coder) take(size int) []byte {
	if size > len(c.data)-c.pos {
		c.fail(cutOff)
		return make([]byte, size)
	}
	c.pos += size
	return c.data[c.pos-size : c.pos]
}

// number codes an integer that is not negative.
func number[T ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~int | ~int64](c *coder, n *T) {
	if !c.reading {
		c.data = binary.AppendUvarint(c.data, uint64(*n))
		return
	}
	value := c.next()
	if *n = T(value); *n < 0 || uint64(*n) != value {
		c.fail("a number is out of range")
		*n = 0
	}
}

// relative codes an index as its distance from one that it is likely to be near.
func relative[T ~int32](c *coder, n *T, near T) {
	difference := int32(*n - near)
	zigzag := uint32(difference<<1 ^ difference>>31)
	number(c, &zigzag)
	if c.reading {
		*n = near + T(int32(zigzag>>1)^-int32(zigzag&1))
	}
}

// hash codes a number in which all bits are random.
func (c *coder) hash(n *uint64) {
	if c.reading {
		*n = binary.LittleEndian.Uint64(c.take(8))
	} else {
		c.data = binary.LittleEndian.AppendUint64(c.data, *n)
	}
}

func (c *coder) flag(b *bool) {
	var n uint8
	if *b {
		n = 1
	}
	number(c, &n)
	if c.reading {
		*b = n != 0
	}
}

// length codes the length of a list. Each item takes a byte at least, so no
// length can ask for more items than the file has bytes.
func (c *coder) length(n int) int {
	number(c, &n)
	if c.reading && n > len(c.data)-c.pos {
		c.fail(cutOff)
		return 0
	}
	return n
}

func (c *coder) text(s *string) {
	if c.reading {
		*s = c.readText()
		return
	}
	index := c.indexOf[*s]
	number(c, &index)
	if index == 0 {
		c.length(len(*s))
		c.data = append(c.data, *s...)
		c.indexOf[*s] = len(c.indexOf) + 1
	}
}

func (c *coder) readText() string {
	index := c.next()
	if index == 0 {
		c.strings = append(c.strings, string(c.take(c.length(0))))
		index = uint64(len(c.strings))
	}
	if index > uint64(len(c.strings)) {
		c.fail("a string is used before it is spelled out")
		return ""
	}
	return c.strings[index-1]
}

// path codes the name of a file without its folders.
func (c *coder) path(s *string) {
	base := cxxname.PrivatePath(*s)
	c.text(&base)
	if c.reading {
		*s = base
	}
}

// list codes a length and then each item.
func list[T any](c *coder, items *[]T, item func(*T)) {
	n := c.length(len(*items))
	// Large lists grow as they are read, so that a false length costs little.
	const trusted = 1 << 12
	for i := 0; i < n && c.err == nil; i++ {
		if c.reading && i == len(*items) {
			grown := make([]T, min(n, max(trusted, 8*i)))
			copy(grown, *items)
			*items = grown
		}
		item(&(*items)[i])
	}
}

// optional codes whether a value is there, and then the value.
func optional[T any](c *coder, value **T, content func(*T)) {
	present := *value != nil
	c.flag(&present)
	if !present {
		return
	}
	if c.reading {
		*value = new(T)
	}
	content(*value)
}
