package ir

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
)

var powersOfTen = [...]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8}

const eightZeros = 0x3030303030303030

// nonDigits has the top bit set in each of eight bytes of ASCII that is no digit.
func nonDigits(eight uint64) uint64 {
	eight ^= eightZeros
	return (eight | (eight + 0x7676767676767676)) & 0x8080808080808080
}

// trailingDigits counts the digits at the end of the last eight bytes of text.
func trailingDigits(text []byte) int {
	return bits.LeadingZeros64(nonDigits(binary.LittleEndian.Uint64(text[len(text)-8:]))) >> 3
}

// leadingDigits converts the decimal digits among the first of eight bytes, all
// at once. Ids and line numbers are most of what has to be understood in a module.
func leadingDigits(eight uint64) (value uint64, count int) {
	count = bits.TrailingZeros64(nonDigits(eight)) >> 3
	eight = (eight ^ eightZeros) << uint(64-8*count)
	eight = (eight * (10<<8 + 1) >> 8) & 0x00ff00ff00ff00ff
	eight = (eight * (100<<16 + 1) >> 16) & 0x0000ffff0000ffff
	return eight * (10000<<32 + 1) >> 32, count
}

// maxDigits is how far decimal looks.
const maxDigits = 24

// decimal converts the digits at the start of text. Their length is 0 if there are none, or too many for 64 bits.
func decimal(text *[maxDigits]byte) (value uint64, length int) {
	value, length = leadingDigits(binary.LittleEndian.Uint64(text[:]))
	if length < 8 {
		return value, length
	}
	digits, count := leadingDigits(binary.LittleEndian.Uint64(text[8:]))
	value = value*powersOfTen[count] + digits
	if count < 8 {
		return value, 8 + count
	}
	digits, count = leadingDigits(binary.LittleEndian.Uint64(text[16:]))
	const alwaysFits = 3 // more digits
	if count > alwaysFits && (count == 8 || value > (math.MaxUint64-digits)/powersOfTen[count]) {
		return 0, 0
	}
	return value*powersOfTen[count] + digits, 16 + count
}

// number reads an unsigned decimal number.
func (s *scanner) number() uint64 {
	rest := s.text[s.pos:]
	if len(rest) < maxDigits {
		var padded [maxDigits]byte
		copy(padded[:], rest)
		rest = padded[:]
	}
	value, length := decimal((*[maxDigits]byte)(rest))
	if length == 0 {
		s.expected("a number of at most 64 bits")
	}
	s.pos += length
	return value
}

// id reads the number of a metadata node or an attribute group.
func (s *scanner) id() uint32 {
	value := s.number()
	if value >= math.MaxUint32 {
		s.fail(fmt.Sprintf("the id %d is too large", value))
	}
	return uint32(value)
}
