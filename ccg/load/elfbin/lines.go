package elfbin

import (
	"debug/dwarf"
	"math"
	"slices"
)

// row is the source of the code from an address on.
type row struct {
	address, file uint64
	line, column  uint32
	found         bool
}

// lineProgram is the instructions that make the rows of a unit's line table.
type lineProgram struct {
	cursor
	instructionSize uint64
	// arguments has how many each standard opcode takes. Higher opcodes are special, and move both the address and the line.
	arguments []byte
	lineBase  int8
	lineRange byte
}

// lineHeader reads the unit's line table up to its lists of paths. The instructions begin at an offset after those.
func (u *unit) lineHeader() (p *lineProgram, instructions uint64) {
	p = &lineProgram{cursor: u.cursor("line", u.own[dwarf.AttrStmtList].value)}
	p.enter()
	if p.version = p.fixed(2); p.version >= 5 {
		p.skip(2) // The sizes of an address and of a segment.
	}
	length := p.fixed(p.offsetSize)
	instructions = p.at + min(length, math.MaxInt64)
	p.instructionSize = p.fixed(1)
	if p.version >= 4 {
		p.skip(1) // The operations in an instruction, which is 1 wherever MemProf runs.
	}
	p.skip(1) // Whether rows start statements.
	p.lineBase, p.lineRange = int8(p.fixed(1)), byte(p.fixed(1))
	firstSpecial := p.fixed(1)
	if p.lineRange == 0 || firstSpecial == 0 || !p.skip(firstSpecial-1) {
		p.fail("a line table has a bad header")
		return p, 0
	}
	p.arguments = p.data[p.at-firstSpecial : p.at]
	return p, instructions
}

// rows finds the row of the line table that covers each address.
func (u *unit) rows(w wanted) ([]row, error) {
	rows := make([]row, len(w.addresses))
	if u.own[dwarf.AttrStmtList].form == 0 {
		return rows, nil
	}
	p, instructions := u.lineHeader()
	p.at = instructions
	p.skip(0) // They may lie past the end.
	for p.more() {
		p.sequence(w, rows)
	}
	return rows, p.err
}

// sequence runs the program through one stretch of code, and fills in the rows that cover wanted addresses.
func (p *lineProgram) sequence(w wanted, rows []row) {
	state := row{file: 1, line: 1, found: true}
	// Most rows go on from the last and stay at or below next, and so cover nothing that is wanted.
	// Sparing their searches takes 4% off a summary of a raw profile.
	last, next := row{address: math.MaxUint64}, uint64(0)
	discarded := false
	for ended := false; !ended && p.more(); {
		var isRow bool
		if isRow, ended = p.step(&state); !isRow {
			continue
		}
		if state.address > next || state.address < last.address {
			if !last.found {
				discarded = state.address < w.textStart
			} else if !discarded {
				for i, end := w.between(last.address, state.address); i < end; i++ {
					// Functions that the linker folded into one each have a sequence. LLVM takes the first.
					if !rows[i].found {
						rows[i] = last
					}
				}
			}
			next = math.MaxUint64
			if i, _ := slices.BinarySearch(w.addresses, state.address); i < len(w.addresses) {
				next = w.addresses[i]
			}
		}
		last = state
	}
}

// step runs one instruction, and reports whether that makes a row of the state, and whether the sequence ends with it.
func (p *lineProgram) step(state *row) (isRow, isLast bool) {
	const extended, copyRow, advanceAddress, advanceLine, setFile, setColumn, constantAdvance, fixedAdvance = 0, 1, 2, 3, 4, 5, 8, 9
	op, firstSpecial := p.data[p.at], byte(len(p.arguments))
	p.at++
	if op >= firstSpecial {
		state.address += uint64((op-firstSpecial)/p.lineRange) * p.instructionSize
		state.line += uint32(p.lineBase) + uint32((op-firstSpecial)%p.lineRange)
		return true, false
	}
	switch op {
	case extended:
		isLast = p.extended(state)
	case setColumn:
		state.column = uint32(p.unsigned())
	case advanceLine:
		state.line += uint32(p.signed())
	case setFile:
		state.file = p.unsigned()
	case advanceAddress:
		state.address += p.unsigned() * p.instructionSize
	case constantAdvance:
		state.address += uint64((math.MaxUint8-firstSpecial)/p.lineRange) * p.instructionSize
	case fixedAdvance:
		state.address += p.fixed(2)
	case copyRow:
		return true, false
	default:
		for range p.arguments[op] {
			p.unsigned()
		}
	}
	return isLast, isLast
}

// extended reports whether the sequence ends.
func (p *lineProgram) extended(state *row) bool {
	const endSequence, setAddress = 1, 2
	length := p.unsigned()
	start := p.at
	if length == 0 || !p.skip(length) {
		return false
	}
	op := p.data[start]
	if op == setAddress {
		p.at = start + 1
		state.address = p.fixed(length - 1)
	}
	return op == endSequence
}
