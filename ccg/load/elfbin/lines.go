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

func (p *lineProgram) readHeader() {
	p.enter()
	if p.version = p.fixed(2); p.version >= 5 {
		p.skip(2) // The sizes of an address and of a segment.
	}
	length := p.fixed(p.offsetSize)
	start := p.at
	p.instructionSize = p.fixed(1)
	if p.version >= 4 {
		p.skip(1) // The operations in an instruction, which is 1 wherever MemProf runs.
	}
	p.skip(1) // Whether rows start statements.
	p.lineBase, p.lineRange = int8(p.fixed(1)), byte(p.fixed(1))
	firstSpecial := p.fixed(1)
	if p.lineRange == 0 || firstSpecial == 0 || !p.skip(firstSpecial-1) {
		p.fail("a line table has a bad header")
		return
	}
	p.arguments = p.data[p.at-firstSpecial : p.at]
	if p.version >= 5 {
		p.skipPaths() // the folders
		p.skipPaths() // the files
	}
	p.at = start
	p.skip(length)
}

var pathForms = []form{
	formString, formStrp, formLineStrp, formStrpSup, formStrx, formStrx1, formStrx2, formStrx3, formStrx4,
	formData1, formData2, formData4, formData8, formData16, formUdata, formBlock,
}

// skipPaths checks a list that debug/dwarf makes room for by its count alone, which in a damaged file can be billions.
func (p *lineProgram) skipPaths() {
	fields := make([]field, p.fixed(1))
	for i := range fields {
		p.unsigned() // What the field means.
		f := form(p.unsigned())
		fields[i] = field{form: f, size: p.size(f)}
		if !slices.Contains(pathForms, f) {
			p.fail("a line table lists its files in an unknown form")
		}
	}
	count := p.unsigned()
	if count > uint64(len(p.data))-p.at {
		p.fail("a line table claims more files than it has room for")
	}
	for ; count > 0 && p.err == nil; count-- {
		for i := range fields {
			p.value(&fields[i])
		}
	}
}

// lineProgram reads the header of a unit's line table. A unit without one has an empty program.
func (u *unit) lineProgram() *lineProgram {
	p := &lineProgram{}
	if u.entry.Val(dwarf.AttrStmtList) != nil {
		p.cursor = u.cursor("line", number(u.entry, dwarf.AttrStmtList))
		p.readHeader()
	}
	return p
}

// rows finds the row of the line table that covers each address.
func (u *unit) rows(w wanted) ([]row, error) {
	rows := make([]row, len(w.addresses))
	p := u.lineProgram()
	for p.more() {
		p.sequence(w, rows)
	}
	return rows, p.err
}

// sequence runs the program through one stretch of code, and fills in the rows that cover wanted addresses.
func (p *lineProgram) sequence(w wanted, rows []row) {
	state := row{file: 1, line: 1, found: true}
	// Most rows go on from the last and stay at or below next, and so cover nothing that is wanted. They need no search.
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
