package bitcode

import "math/bits"

// encoding is how an abbreviation stores one field. The values from fixed on
// are the format's own.
type encoding uint8

const (
	literal encoding = iota
	fixed
	variable
	array
	char6
	blob
)

const (
	char6Alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._"
	maxFieldWidth = 32
	// maxFields keeps a two-bit record from expanding into a long row of literals.
	maxFields = 64
)

type field struct {
	encoding encoding
	// value is a literal's value, or the width in bits.
	value uint64
}

// abbreviation is the layout of a record.
type abbreviation struct {
	code    field
	scalars []field
	// last is array or blob if one of them follows the scalars, and item is that of an array.
	last encoding
	item field
}

// usual is how a number is stored unless an abbreviation says otherwise.
var usual = field{variable, 6}

var unabbreviated = abbreviation{last: array, item: usual}

// record is valid until the next one is read into it.
type record struct {
	code   uint64
	values []uint64
	blob   []byte
}

// at is a value, or 0 if the record is too short for it.
func (r *record) at(i int) uint64 {
	if i < len(r.values) {
		return r.values[i]
	}
	return 0
}

func (s *stream) abbreviation() abbreviation {
	n := s.variable(5)
	if n == 0 || n > maxFields {
		s.corrupt("an abbreviation has an impossible length")
		return abbreviation{}
	}
	fields := make([]field, n)
	for i := range fields {
		fields[i] = s.field()
	}
	for i, f := range fields {
		last := len(fields) - 1
		misplacedArray := f.encoding == array && (i == 0 || i != last-1 || fields[last].bits() == 0)
		misplacedBlob := f.encoding == blob && (i == 0 || i != last)
		if misplacedArray || misplacedBlob {
			s.corrupt("an abbreviation has a list in an impossible place")
			return abbreviation{}
		}
	}
	switch last := len(fields) - 1; {
	case fields[last].encoding == blob:
		return abbreviation{code: fields[0], scalars: fields[1:last], last: blob}
	case last > 0 && fields[last-1].encoding == array:
		return abbreviation{fields[0], fields[1 : last-1], array, fields[last]}
	}
	return abbreviation{code: fields[0], scalars: fields[1:]}
}

func (s *stream) field() field {
	if s.fixed(1) == 1 {
		return field{literal, s.variable(8)}
	}
	f := field{encoding: encoding(s.fixed(3))}
	switch f.encoding {
	case fixed, variable:
		f.value = s.variable(5)
		if f.value == 0 {
			return field{literal, 0}
		}
		if f.value > maxFieldWidth || f == (field{variable, 1}) {
			s.corrupt("an abbreviation has a field of impossible width")
		}
	case array, char6, blob:
	default:
		s.corrupt("an abbreviation has an unknown encoding")
	}
	return f
}

// bits is the least room that a scalar field takes, or 0 for any other field.
func (f field) bits() uint64 {
	switch f.encoding {
	case fixed, variable:
		return f.value
	case char6:
		return 6
	default:
		return 0
	}
}

func (s *stream) scalar(f field) uint64 {
	switch f.encoding {
	case fixed:
		return s.fixed(f.value)
	case variable:
		return s.variable(f.value)
	case char6:
		return uint64(char6Alphabet[s.fixed(6)])
	default:
		return f.value
	}
}

// record reads what follows a record's code.
func (s *stream) record(code uint64, a *abbreviation, r *record) {
	r.code, r.values, r.blob = code, r.values[:0], nil
	for _, f := range a.scalars {
		r.values = append(r.values, s.scalar(f))
	}
	switch a.last {
	case array:
		r.values = s.appendItems(r.values, a.item, s.count(a.item))
	case blob:
		r.blob = s.blob()
	default:
	}
}

// appendItems takes many numbers from one load. Calls are dear in WebAssembly, so that saves 4% of the tab's time for large objects.
func (s *stream) appendItems(values []uint64, item field, n uint64) []uint64 {
	if item.encoding != variable {
		for range n {
			values = append(values, s.scalar(item))
		}
		return values
	}
	width, bit := item.value, s.bit
	more := uint64(1) << (width - 1)
	var word, loaded, value, shift uint64
	for ; n > 0; bit += width {
		if loaded < width {
			word, loaded = peekAt(s.data, bit), peekBits
		}
		value |= word & (more - 1) << (shift % 64)
		shift += width - 1
		if word&more == 0 {
			values = append(values, value)
			n, value, shift = n-1, 0, 0
		} else if shift >= 64 {
			s.corrupt(longNumber)
			return values
		}
		word, loaded = word>>(width%64), loaded-width
	}
	s.moveTo(bit)
	return values
}

// skip steps over what follows a record's code. That is the fate of most of a file.
func (s *stream) skip(a *abbreviation) {
	for _, f := range a.scalars {
		s.scalar(f)
	}
	switch a.last {
	case array:
		s.skipItems(a.item, s.count(a.item))
	case blob:
		s.blob()
	default:
	}
}

// count reads the length of an array.
func (s *stream) count(item field) uint64 {
	// Only short lists have narrow items, and a bit must not become a whole value.
	const narrow, mostNarrow = 6, 1 << 20
	n := s.variable(6)
	if width := item.bits(); n > s.left() || n*width > s.left() || width < narrow && n > mostNarrow {
		s.corrupt("a record is longer than its block")
		return 0
	}
	return n
}

// topBits has, for each width, the top bit of every chunk that one load yields.
var topBits = func() (masks [maxFieldWidth + 1]uint64) {
	for width := 2; width < len(masks); width++ {
		for end := width; end <= peekBits; end += width {
			masks[width] |= 1 << (end - 1)
		}
	}
	return masks
}()

// skipItems counts the ends of many numbers at once, which saves 5% of a summary of large objects.
func (s *stream) skipItems(item field, n uint64) {
	if item.encoding != variable {
		s.bit += n * item.bits()
	}
	for n > 0 && item.encoding == variable {
		tops := topBits[item.value]
		ends := ^s.peek() & tops
		if count := uint64(bits.OnesCount64(ends)); count < n {
			n, s.bit = n-count, s.bit+uint64(bits.Len64(tops))
			continue
		}
		for ; n > 1; n-- {
			ends &= ends - 1
		}
		n, s.bit = 0, s.bit+uint64(bits.TrailingZeros64(ends))+1
	}
	s.moveTo(s.bit)
}

func (s *stream) blob() []byte {
	n := s.variable(6)
	s.alignToWord()
	if n > s.left()/8 {
		s.corrupt("a record is longer than its block")
		return nil
	}
	bytes := s.data[s.bit/8:][:n]
	s.bit += n * 8
	s.alignToWord()
	return bytes
}

func decoded[T any](values []uint64, decode func(uint64) T) []T {
	items := make([]T, len(values))
	for i, value := range values {
		items[i] = decode(value)
	}
	return items
}

// text reads a string that is stored one character to a value.
func text(values []uint64) string {
	return string(decoded(values, func(value uint64) byte { return byte(value) }))
}
