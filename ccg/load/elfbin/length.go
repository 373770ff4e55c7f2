package elfbin

// Package x86asm takes twenty times as long to find the end of an instruction,
// and does not know those of AVX. So the search for calls has these tables.

// What follows an opcode, a row of 16 to a line:
//
//	.  nothing        m  an operand       b  a byte          B  an operand and a byte
//	z  16 or 32 bits  Z  an operand and z w  two bytes       e  three bytes
//	d  four bytes     v  z, or 64 bits    a  an address      t, T  as B and Z for a test, and else as m
//	p  it is a prefix r  it is REX        x  another table   2, 3, 4  it is a prefix of that length for a vector
//	R  it is REX2, the prefix of APX
const (
	oneByteForms = "mmmmbz..mmmmbz.x" + "mmmmbz..mmmmbz.." + "mmmmbzp.mmmmbzp." + "mmmmbzp.mmmmbzp." +
		"rrrrrrrrrrrrrrrr" + "................" + "..4mppppzZbB...." + "bbbbbbbbbbbbbbbb" +
		"BZ.Bmmmmmmmmmmmm" + "................" + "aaaa....bz......" + "bbbbbbbbvvvvvvvv" +
		"BBw.32BZe.w..b.." + "mmmm.R..mmmmmmmm" + "bbbbbbbbdd.b...." + "p.pp..tT......mm"
	twoByteForms = "mmmm.........m.B" + "mmmmmmmmmmmmmmmm" + "mmmm....mmmmmmmm" + "........x.x....." +
		"mmmmmmmmmmmmmmmm" + "mmmmmmmmmmmmmmmm" + "mmmmmmmmmmmmmmmm" + "BBBBmmm.mm..mmmm" +
		"dddddddddddddddd" + "mmmmmmmmmmmmmmmm" + "...mBm.....mBmmm" + "mmmmmmmmmmBmmmmm" +
		"mmBmBBBm........" + "mmmmmmmmmmmmmmmm" + "mmmmmmmmmmmmmmmm" + "mmmmmmmmmmmmmmmm"
)

const rex2, rex2SecondTable, rexWide = 0xd5, 0x80, 8

// longestInstruction leaves room for the limit of 15 bytes to be passed before that is noticed.
const longestInstruction = 32

// measure returns the length of the x86-64 instruction that code starts with, and where its opcode is.
func measure(code *[longestInstruction]byte) (length, opcode int) {
	const mostPrefixes = 14
	wide, narrow := false, false
	form := oneByteForms[code[0]]
	for ; (form == 'p' || form == 'r') && opcode < mostPrefixes; form = oneByteForms[code[opcode]] {
		wide, narrow = form == 'r' && code[opcode]&rexWide != 0, narrow || code[opcode] == 0x66
		opcode++
	}
	at := opcode + 1
	switch form {
	case 'x':
		if form = twoByteForms[code[at]]; form == 'x' {
			form, at = formInTable(2+code[at]>>1&1, 0), at+1
		}
		at++
	case 'R':
		wide = code[at]&rexWide != 0
		if code[at]&rex2SecondTable != 0 {
			form = twoByteForms[code[at+1]]
		} else {
			form, opcode = oneByteForms[code[at+1]], at+1
		}
		at += 2
	case '2':
		form, at = formInTable(1, code[at+1]), at+2
	case '3':
		form, at = formInTable(code[at]&0x1f, code[at+2]), at+3
	case '4':
		wide, narrow = code[at+1]&0x80 != 0, code[at+1]&3 == 1
		form, at = formInTable(code[at]&7, code[at+3]), at+4
	}
	full := 4
	if narrow && !wide {
		full = 2
	}
	if (form == 't' || form == 'T') && code[at]>>3&7 > 1 {
		form = 'm'
	}
	switch form {
	case 'm':
		at += operandLength(code[at], code[at+1])
	case 'B', 't':
		at += operandLength(code[at], code[at+1]) + 1
	case 'Z', 'T':
		at += operandLength(code[at], code[at+1]) + full
	case 'b':
		at++
	case 'w':
		at += 2
	case 'e':
		at += 3
	case 'd':
		at += 4
	case 'a':
		at += 8
	case 'z', 'v':
		at += full
		if wide && form == 'v' {
			at += 4
		}
	}
	return at, opcode
}

// formInTable is for the tables that follow 0F (1), 0F 38 (2) and 0F 3A (3), and the later ones.
func formInTable(table, opcode byte) byte {
	const clearUpperHalves, integerTable, registerTable = 0x77, 4, 7
	switch {
	case table == integerTable:
		return integerForm(opcode)
	case table == registerTable:
		return 'Z'
	case table == 3, table == 1 && twoByteForms[opcode] == 'B':
		return 'B'
	case table == 1 && opcode == clearUpperHalves:
		return '.'
	}
	return 'm'
}

// integerForm is for the instructions to which APX gives a third operand, or which it keeps from setting flags.
func integerForm(opcode byte) byte {
	switch opcode {
	case 0x24, 0x2c: // the shifts of two registers have moved here
		return 'B'
	case 0x69, 0x6b, 0x80, 0x81, 0x83, 0xc0, 0xc1, 0xf6, 0xf7:
		return oneByteForms[opcode]
	}
	return 'm'
}

// operandLength counts the ModRM byte, the SIB byte and the displacement.
func operandLength(modRM, sib byte) int {
	mode, base, length := modRM>>6, modRM&7, 1
	if mode != 3 && base == 4 {
		base, length = sib&7, 2
	}
	switch {
	case mode == 1:
		return length + 1
	case mode == 2, mode == 0 && base == 5:
		return length + 4
	}
	return length
}
