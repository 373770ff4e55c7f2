package ir

import (
	"bytes"
	"fmt"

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
	if last := len(p.runs) - 1; last < 0 || p.runs[last].FirstID+uint32(len(p.runs[last].Spans)) != id {
		p.runs = append(p.runs, meta.Run{FirstID: id, At: p.line})
	}
	p.require('=')
	p.node(true)
	run := &p.runs[len(p.runs)-1]
	run.Spans = append(run.Spans, meta.Span{Start: start, End: uint32(len(p.encoded))})
}

// node encodes a tuple or a specialized node.
func (p *parser) node(topLevel bool) {
	distinct := p.literal("distinct")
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
	for more := true; more; more = p.nextItem('}') {
		p.tupleOperand()
	}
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
	isNegative := p.accept('-')
	if !isDigit(p.peek()) {
		return false
	}
	value := p.number()
	if isNegative {
		value = -value
	}
	p.encoded.Integer(meta.NoField, value)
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

func (p *parser) reference() uint32 {
	id := p.id()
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
