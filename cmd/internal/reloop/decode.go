package main

import (
	"encoding/binary"
	"fmt"
	"io"
)

const (
	opUnreachable  = 0x00
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opElse         = 0x05
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opDrop         = 0x1a
	opSelect       = 0x1b
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opLocalTee     = 0x22
	opGlobalGet    = 0x23
	opGlobalSet    = 0x24
	opFirstLoad    = 0x28
	opI64Store     = 0x37
	opLastStore    = 0x3e
	opMemorySize   = 0x3f
	opMemoryGrow   = 0x40
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opFirstNumeric = 0x45
	opI32Eqz       = 0x45
	opI32Eq        = 0x46
	opI64Eqz       = 0x50
	opI64Eq        = 0x51
	opI32Add       = 0x6a
	opI32Sub       = 0x6b
	opI64Add       = 0x7c
	opI32Wrap      = 0xa7
	opI64ExtendU   = 0xad
	opLastNumeric  = 0xc4
	opPrefix       = 0xfc

	// These follow opPrefix, and the ones below them have no operands.
	lastTruncation = 7
	memoryCopy     = 10
	memoryFill     = 11

	typeNone = 0x40
	typeI32  = 0x7f
	typeI64  = 0x7e
)

// instruction is one instruction, as it was encoded.
type instruction struct {
	op byte
	// operand is the first one, and is right only where it is not negative.
	operand int
	code    []byte
}

func (i instruction) is(op byte, operand int) bool { return i.op == op && i.operand == operand }

func (i instruction) opens() bool { return i.op == opBlock || i.op == opLoop || i.op == opIf }

// labels are the targets of a br_table, the default last.
func (i instruction) labels() []int {
	r := &reader{data: i.code[1:]}
	labels := make([]int, r.number()+1)
	for at := range labels {
		labels[at] = r.number()
	}
	return labels
}

// reader yields zeros after its first error.
type reader struct {
	data []byte
	err  error
}

func (r *reader) more() bool { return len(r.data) > 0 }

func (r *reader) fail(err error) {
	r.data = nil
	if r.err == nil {
		r.err = err
	}
}

func (r *reader) take(size int) (taken []byte) {
	if size < 0 || size > len(r.data) {
		r.fail(io.ErrUnexpectedEOF)
		return nil
	}
	taken, r.data = r.data[:size], r.data[size:]
	return taken
}

func (r *reader) byte() byte {
	if taken := r.take(1); taken != nil {
		return taken[0]
	}
	return 0
}

func (r *reader) sized() []byte { return r.take(r.number()) }

// number also steps over a signed one, which can be too long for binary.Uvarint.
func (r *reader) number() (value int) {
	for shift := 0; ; shift += 7 {
		b := r.byte()
		value |= int(b&0x7f) << shift
		if b < 0x80 {
			return value
		}
	}
}

// instruction knows the instructions that Go emits.
func (r *reader) instruction() instruction {
	start := r.data
	i := instruction{op: r.byte()}
	switch op := i.op; {
	case op == opUnreachable, op == opNop, op == opElse, op == opEnd, op == opReturn, op == opDrop, op == opSelect,
		opFirstNumeric <= op && op <= opLastNumeric:
	case i.opens(), op == opBr, op == opBrIf, op == opCall, opLocalGet <= op && op <= opGlobalSet,
		op == opMemorySize, op == opMemoryGrow, op == opI32Const, op == opI64Const:
		i.operand = r.number()
	case op == opCallIndirect, opFirstLoad <= op && op <= opLastStore:
		r.number()
		r.number()
	case op == opBrTable:
		for left := r.number(); left >= 0 && r.err == nil; left-- {
			r.number()
		}
	case op == opF32Const:
		r.take(4)
	case op == opF64Const:
		r.take(8)
	case op == opPrefix:
		r.prefixed()
	default:
		r.fail(fmt.Errorf("opcode %#x is new to this program", op))
	}
	i.code = start[:len(start)-len(r.data)]
	return i
}

func (r *reader) prefixed() {
	switch op := r.number(); {
	case op == memoryCopy:
		r.take(2)
	case op == memoryFill:
		r.take(1)
	case op > lastTruncation:
		r.fail(fmt.Errorf("opcode %#x %d is new to this program", opPrefix, op))
	}
}

// appendConst appends an i32.const that is not negative.
func appendConst(out []byte, value int) []byte {
	out = binary.AppendUvarint(append(out, opI32Const), uint64(value))
	if last := len(out) - 1; out[last]&0x40 != 0 { // it would be read as the sign
		out[last] |= 0x80
		out = append(out, 0)
	}
	return out
}
