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
	// arguments has how many each standard opcode takes. Higher opcodes are special.
	arguments []byte
	// special has how far each such opcode moves.
	special [256]struct{ address, line uint32 }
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
	lineBase, lineRange, firstSpecial := int8(p.fixed(1)), p.fixed(1), p.fixed(1)
	if lineRange == 0 || firstSpecial == 0 || !p.skip(firstSpecial-1) {
		p.fail("a line table has a bad header")
		return
	}
	p.arguments = p.data[p.at-firstSpecial : p.at]
	for n := range 256 - firstSpecial {
		move := &p.special[firstSpecial+n]
		move.address, move.line = uint32(n/lineRange*p.instructionSize), uint32(lineBase)+uint32(n%lineRange)
	}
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
		fields[i] = (field{form: f, size: p.size(f)})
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
func (d *debugInfo) lineProgram(u *unit) *lineProgram {
	p := &lineProgram{}
	if u.entry.Val(dwarf.AttrStmtList) != nil {
		p.cursor = u.cursor("line", number(u.entry, dwarf.AttrStmtList))
		p.readHeader()
	}
	return p
}

// rows finds the row of the line table that covers each address. It changes nothing in d.
func (d *debugInfo) rows(u *unit, w wanted) ([]row, error) {
	rows := make([]row, len(w.addresses))
	p := d.lineProgram(u)
	for p.more() {
		p.sequence(w, rows)
	}
	return rows, p.err
}

// The opcodes that matter here, and then those that follow opExtended.
const (
	opExtended, opCopy, opAdvanceAddress, opAdvanceLine, opSetFile, opSetColumn = 0, 1, 2, 3, 4, 5
	opNegateStatement, opConstantAdvance, opFixedAdvance                        = 6, 8, 9

	opEndSequence, opSetAddress = 1, 2
)

// sequence runs the program through one stretch of code, and fills in the rows that cover wanted addresses.
func (p *lineProgram) sequence(w wanted, rows []row) {
	state := row{file: 1, line: 1, found: true}
	// Most rows go on from the last and stay at or below next, and so cover nothing that is wanted.
	last, next := row{address: math.MaxUint64}, uint64(0)
	discarded := false
	for ended := false; !ended && p.more(); {
		op := p.data[p.at]
		p.at++
		switch {
		case int(op) >= len(p.arguments):
			state.address += uint64(p.special[op].address)
			state.line += p.special[op].line
		case op == opCopy:
		// These are the most common instructions, and calls for them would take most of the time.
		case op == opSetColumn && p.more() && p.data[p.at] < 0x80:
			state.column = uint32(p.data[p.at])
			p.at++
			continue
		case op == opAdvanceLine && p.more() && p.data[p.at] < 0x80:
			state.line += uint32(int8(p.data[p.at]<<1) >> 1)
			p.at++
			continue
		case op == opSetFile && p.more() && p.data[p.at] < 0x80:
			state.file = uint64(p.data[p.at])
			p.at++
			continue
		case op == opNegateStatement:
			continue
		case op == opExtended:
			if ended = p.extended(&state); !ended {
				continue
			}
		default:
			p.standard(op, &state)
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
			if i := w.from(state.address); i < len(w.addresses) {
				next = w.addresses[i]
			}
		}
		last = state
	}
}

func (p *lineProgram) standard(op byte, state *row) {
	switch op {
	case opSetColumn:
		state.column = uint32(p.unsigned())
	case opAdvanceLine:
		state.line += uint32(p.signed())
	case opSetFile:
		state.file = p.unsigned()
	case opAdvanceAddress:
		state.address += p.unsigned() * p.instructionSize
	case opConstantAdvance:
		state.address += uint64(p.special[255].address)
	case opFixedAdvance:
		state.address += p.fixed(2)
	default:
		for range p.arguments[op] {
			p.unsigned()
		}
	}
}

// extended reports whether the sequence ends.
func (p *lineProgram) extended(state *row) bool {
	length := p.unsigned()
	start := p.at
	if length == 0 || !p.skip(length) {
		return false
	}
	op := p.data[start]
	if op == opSetAddress {
		p.at = start + 1
		state.address = p.fixed(length - 1)
	}
	return op == opEndSequence
}
