package bitcode

import (
	"encoding/binary"
	"slices"

	"ccgview/ccg/load/fault"
)

// The abbreviation ids that every block has.
const (
	idEndBlock = iota
	idEnterBlock
	idDefineAbbreviation
	idPlainRecord
	idFirstAbbreviation
)

const (
	topLevelIDWidth = 2
	// leastBlockBits is more than the few bytes with which archivers pad a file.
	leastBlockBits = 96
)

// padding is how many zero bytes follow the file in stream.data, so that any bit can be read with one load.
const padding = 8

// stream reads LLVM's bitstream container. After the first fault every read
// gives zero and every block ends, so callers need to check err only once.
type stream struct {
	data []byte
	// bit and end are the position and the end of the innermost open block.
	bit, end uint64
	err      *fault.Error
	// inherited has the abbreviations that all blocks with an id start with.
	inherited map[uint64][]abbreviation
}

// block is an open block.
type block struct {
	id            uint64
	idWidth       uint64
	end           uint64
	abbreviations []abbreviation
	// isAbandoned ends a scan early.
	isAbandoned bool
}

func (s *stream) refuse(problem, next string) {
	if s.err == nil {
		s.err = fault.AtByte(int64(s.bit/8), problem, next)
	}
	s.bit = s.end
}

func (s *stream) corrupt(problem string) {
	s.refuse("the bitcode is damaged: "+problem, copyAdvice)
}

// left is the number of bits before the block ends.
func (s *stream) left() uint64 { return s.end - s.bit }

const peekBits = 57

// peek has at least the next peekBits, which are zero past the end of the file.
func (s *stream) peek() uint64 { return peekAt(s.data, s.bit) }

func peekAt(data []byte, bit uint64) uint64 {
	if at := bit / 8; at+padding <= uint64(len(data)) {
		return binary.LittleEndian.Uint64(data[at:]) >> (bit % 8)
	}
	return 0
}

const (
	cutRecord  = "a block ends in the middle of a record"
	longNumber = "a number has more than 64 bits"
)

// moveTo follows reads that did not look where the block ends.
func (s *stream) moveTo(bit uint64) {
	s.bit = min(bit, s.end)
	if bit > s.end {
		s.corrupt(cutRecord)
	}
}

func (s *stream) fixed(width uint64) uint64 {
	if s.err != nil || width > s.left() {
		s.corrupt(cutRecord)
		return 0
	}
	word := s.peek()
	s.bit += width
	return word & (1<<width - 1)
}

// variable reads a number in chunks whose top bit says that more follow.
func (s *stream) variable(width uint64) (value uint64) {
	more, bit := uint64(1)<<((width-1)%64), s.bit
	for shift := uint64(0); shift < 64; shift += width - 1 {
		chunk := peekAt(s.data, bit)
		value |= chunk & (more - 1) << shift
		bit += width
		if chunk&more != 0 {
			continue
		}
		if bit > s.end {
			s.corrupt(cutRecord)
			return 0
		}
		s.bit = bit
		return value
	}
	s.corrupt(longNumber)
	return 0
}

func (s *stream) alignToWord() { s.fixed(-s.bit % 32) }

// enter reads the header that follows idEnterBlock.
func (s *stream) enter() block {
	b := block{id: s.variable(8), idWidth: s.variable(4)}
	s.alignToWord()
	length := s.fixed(32) * 32
	switch {
	case b.idWidth < 2 || b.idWidth > maxFieldWidth:
		s.corrupt("a block has an impossible header")
	case length > s.left():
		s.refuse("the bitcode is cut short: a block is longer than what holds it", copyAdvice)
	default:
		b.end, b.abbreviations = s.bit+length, slices.Clip(s.inherited[b.id])
	}
	return b
}

// scan reads a block to its end. It stops after the code of each record, and onRecord must
// read or skip the rest. A block inside is skipped, unless onBlock, which may be nil, scans it in turn.
func (s *stream) scan(b *block, onRecord func(code uint64, a *abbreviation), onBlock func(block)) {
	if s.err != nil {
		return
	}
	outerEnd := s.end
	s.end = b.end
	for s.err == nil && !b.isAbandoned {
		switch id := s.fixed(b.idWidth); {
		case s.err != nil:
			return
		case id == idPlainRecord:
			onRecord(s.variable(6), &unabbreviated)
		case id-idFirstAbbreviation < uint64(len(b.abbreviations)):
			a := &b.abbreviations[id-idFirstAbbreviation]
			onRecord(s.scalar(a.code), a)
		case id == idEndBlock:
			s.alignToWord()
			if s.left() != 0 {
				s.corrupt("a block ends before its stated length")
			}
			s.end = outerEnd
			return
		case id == idEnterBlock:
			s.visit(onBlock)
		case id == idDefineAbbreviation:
			b.abbreviations = append(b.abbreviations, s.abbreviation())
		default:
			s.corrupt("a record uses an abbreviation that was never defined")
		}
	}
	if s.err == nil {
		s.end = outerEnd
	}
}

// walk is scan with every record read whole.
func (s *stream) walk(b block, onRecord func(*record), onBlock func(block)) {
	var r record
	s.scan(&b, func(code uint64, a *abbreviation) {
		s.record(code, a, &r)
		if s.err == nil {
			onRecord(&r)
		}
	}, onBlock)
}

// holds looks ahead for a block inside the one that starts here.
func (s *stream) holds(b block, id uint64) (found bool) {
	ahead := *s
	ahead.scan(&b, func(_ uint64, a *abbreviation) { ahead.skip(a) }, func(inner block) { found = found || inner.id == id })
	return found
}

// readBlockInfo reads the block whose abbreviations are meant for other blocks.
func (s *stream) readBlockInfo(b block) {
	const setBlockID = 1
	s.inherited = map[uint64][]abbreviation{}
	var r record
	var target uint64
	handOver := func() { s.inherited[target], b.abbreviations = append(s.inherited[target], b.abbreviations...), nil }
	s.scan(&b, func(code uint64, a *abbreviation) {
		s.record(code, a, &r)
		if code == setBlockID {
			handOver()
			target = r.at(0)
		}
	}, nil)
	handOver()
}

// visit shows the block that starts here to onBlock, and moves past it.
func (s *stream) visit(onBlock func(block)) {
	b := s.enter()
	if s.err == nil && onBlock != nil {
		onBlock(b)
	}
	if s.err == nil {
		s.bit = b.end
	}
}
