package ir

import (
	"bytes"
	"fmt"
	"math"

	"ccgview/ccg/load/code"
	"ccgview/ccg/load/code/meta"
)

const (
	// maxNesting bounds inline nodes, which are read by recursion.
	maxNesting = 200
	// maxKeyword is longer than any string in a tuple that means something here.
	maxKeyword = 32
)

// metadata reads a top-level definition, "!12 = ..." or "!name = ...".
func (p *parser) metadata() {
	start := uint32(len(p.encoded))
	if !isDigit(p.peekAt(1)) {
		p.name()
		p.require('=')
		p.node(false)
		return
	}
	p.pos++
	id := p.id()
	if last := len(p.runs) - 1; last >= 0 && p.runs[last].firstID+p.runs[last].count == id {
		p.runs[last].count++
	} else {
		p.runs = append(p.runs, run{firstID: id, count: 1, firstNode: len(p.nodes), line: p.line})
	}
	if !p.literal(" = ") {
		p.require('=')
	}
	p.skipSpace()
	p.node(true)
	p.nodes = append(p.nodes, meta.Span{Start: start, End: uint32(len(p.encoded))})
}

// node encodes a tuple or a specialized node.
func (p *parser) node(topLevel bool) {
	distinct := p.peek() == 'd' && (p.literal("distinct ") || p.literal("distinct"))
	p.skipSpace()
	if !p.accept('!') {
		p.expected("a metadata node")
		return
	}
	if p.accept('{') {
		p.tuple()
		return
	}
	p.specialized(distinct, topLevel)
}

func (p *parser) tuple() {
	p.encoded.Kind(meta.Tuple)
	p.skipSpace()
	if p.accept('}') {
		return
	}
	for more := true; more && !p.plainOperands(); more = p.nextItem('}') {
		p.tupleOperand()
	}
}

// plainOperands encodes the integers and references of a tuple for as long as they are spelled as
// LLVM prints them, and reports whether that has closed it. They are most of a module with MemProf data.
func (p *parser) plainOperands() (closed bool) {
	const longest = len("i64 -") + maxDigits + len(", x")
	for !closed && len(p.text)-p.pos >= longest {
		text, start := (*[longest]byte)(p.text[p.pos:]), 1
		var negative uint64
		if string(text[:4]) == "i64 " {
			start = 4
			if text[4] == '-' {
				start, negative = 5, 1
			}
		} else if text[0] != '!' {
			break
		}
		value, length := decimal((*[maxDigits]byte)(text[start:]))
		end := start + length
		closed = text[end] == '}'
		if length == 0 || start == 1 && value >= math.MaxUint32 || !closed && (string(text[end:end+2]) != ", " || spaceBytes[text[end+2]]) {
			return false
		}
		if start > 1 {
			p.encoded.Integer(meta.NoField, (value^-negative)+negative)
		} else {
			p.encoded.Ref(meta.NoField, p.referTo(uint32(value)))
		}
		p.pos += end + len(", ")
		if closed {
			p.pos--
		}
	}
	return closed
}

// nextItem steps over a comma, or over the bracket that closes the list.
func (p *parser) nextItem(closing byte) bool {
	p.skipSpace()
	if p.literal(", ") || p.accept(',') {
		p.skipSpace()
		return true
	}
	if !p.accept(closing) {
		p.expected(fmt.Sprintf("a comma or %q", closing))
	}
	return false
}

// integer encodes the integer that comes next, if there is one.
func (p *parser) integer() bool {
	// Half of all stack ids are negative, so a branch on the sign would be mispredicted.
	var negative uint64
	if p.peek() == '-' {
		negative = 1
	}
	p.pos += int(negative)
	if !isDigit(p.peek()) {
		return false
	}
	p.encoded.Integer(meta.NoField, (p.number()^-negative)+negative)
	return true
}

func (p *parser) tupleOperand() {
	switch {
	case p.literal("i64 "), (p.literal("i64") || p.literal("i32")) && spaceBytes[p.peek()]:
		p.skipSpace()
		if p.integer() {
			return
		}
	case p.peek() == '!' && p.peekAt(1) == '"':
		p.pos++
		text := p.quoted()
		p.fullLTO = p.fullLTO || string(text) == "ThinLTO" && p.literal(", i32 0") // a module flag
		if p.peek() == '}' && bytes.Contains(text, []byte("clang version ")) {     // an operand of llvm.ident
			p.llvm = max(p.llvm, code.Release(text))
		}
		p.encoded.Text(meta.NoField, text[:min(len(text), maxKeyword)])
		return
	case p.peek() == '!':
		p.nodeOperand(meta.NoField)
		return
	}
	p.encoded.Other(meta.NoField)
	p.skipItem()
}

// skipItem steps to the end of an item in a list.
func (p *parser) skipItem() {
	for p.skipSpace(); !p.atEnd(); p.skipSpace() {
		if c := p.peek(); c == ',' || c == ')' || c == '}' {
			return
		}
		p.skipToken()
	}
}

// nodeOperand encodes the reference or the inline node that comes next.
func (p *parser) nodeOperand(f meta.Field) {
	if p.peek() == '!' && isDigit(p.peekAt(1)) {
		p.pos++
		p.encoded.Ref(f, p.reference())
		return
	}
	if p.nesting++; p.nesting > maxNesting {
		p.fail(fmt.Sprintf("metadata is nested deeper than the limit of %d", maxNesting))
	} else {
		p.encoded.Inline(f, func() { p.node(false) })
	}
	p.nesting--
}

func (p *parser) reference() uint32 { return p.referTo(p.id()) }

func (p *parser) referTo(id uint32) uint32 {
	if id >= p.highest.idPlusOne {
		p.highest = reference{id + 1, p.line}
	}
	return id
}

func (p *parser) beginAttachments() uint32 {
	p.encoded.Kind(meta.Attachments)
	return uint32(len(p.encoded) - 1)
}

// attachment reads "!name !node", and encodes it if it is of interest.
func (p *parser) attachment() meta.Field {
	p.pos++
	f := meta.NoField
	switch string(p.word()) {
	case "dbg":
		f = meta.DebugField
	case "callsite":
		f = meta.CallsiteField
	case "memprof":
		f = meta.MemProfField
	case "prof":
		f = meta.ProfField
	case "PGOFuncName":
		p.encodeAttributes(code.NamedForPGO)
	}
	p.skipSpace()
	start := len(p.encoded)
	p.nodeOperand(f)
	if f == meta.NoField {
		p.encoded = p.encoded[:start]
	}
	return f
}
