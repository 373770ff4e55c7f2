package ir

import "fmt"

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
		p.encoded = p.encoded[:start]
		return
	}
	p.pos++
	id := p.id()
	if last := len(p.runs) - 1; last >= 0 && p.runs[last].firstID+p.runs[last].count == id {
		p.runs[last].count++
	} else {
		p.runs = append(p.runs, run{firstID: id, count: 1, firstNode: len(p.nodes), line: p.line})
	}
	if !p.usualLocation() {
		if !p.literal(" = ") {
			p.require('=')
		}
		p.skipSpace()
		p.node(true)
	}
	p.nodes = append(p.nodes, span{start, uint32(len(p.encoded))})
}

// usualLocation reads the rest of a definition if it is a location as LLVM
// prints it. Half of the lines in optimized code with debug info are.
func (p *parser) usualLocation() bool {
	start, size := p.pos, len(p.encoded)
	if !p.literal(" = !DILocation(") && !p.literal(" = distinct !DILocation(") {
		return false
	}
	p.encoded.kind(locationNode)
	if p.literal("line: ") && isDigit(p.peek()) {
		p.encoded.integer(lineField, p.number())
		if p.literal(", column: ") && isDigit(p.peek()) {
			p.encoded.integer(columnField, p.number())
		}
		if p.literal(", scope: !") && isDigit(p.peek()) {
			p.encoded.word(scopeField, refTag, p.reference())
			if p.accept(')') {
				return true
			}
		}
		if p.literal(", inlinedAt: !") && isDigit(p.peek()) {
			p.encoded.word(inlinedAtField, refTag, p.reference())
			if p.accept(')') {
				return true
			}
		}
	}
	if p.problem == "" {
		p.pos, p.encoded = start, p.encoded[:size]
	}
	return false
}

// node encodes a tuple or a specialized node. Of the latter, only those that
// lead from a call to its source are looked into.
func (p *parser) node(topLevel bool) {
	distinct := p.literal("distinct")
	if p.skipSpace(); !p.accept('!') {
		p.expected("a metadata node")
		return
	}
	if p.accept('{') {
		p.tuple()
		return
	}
	switch name := string(p.word()); {
	case name == "DILocation":
		p.fields(locationNode)
	case name == "DILexicalBlock" || name == "DILexicalBlockFile":
		p.fields(blockNode)
	case name == "DISubprogram" && distinct: // the others declare methods, and are never a scope
		p.fields(subprogramNode)
	case name == "DIFile":
		p.fields(fileNode)
	case !topLevel || !p.skipWholeLine():
		p.arguments()
	}
}

// skipWholeLine skips a list that closes at the end of its line, without looking
// inside. The last line of a text is not trusted: it may have been cut off.
func (p *parser) skipWholeLine() bool {
	end := p.lineEnd()
	if end == len(p.text) || p.peek() != '(' {
		return false
	}
	last := p.text[end-1]
	if last == '\r' {
		last = p.text[end-2]
	}
	if last == ')' {
		p.pos = end
	}
	return last == ')'
}

func (p *parser) tuple() {
	p.encoded.kind(tupleNode)
	if p.skipSpace(); p.accept('}') {
		return
	}
	for more := true; more; more = p.nextItem('}') {
		p.tupleOperand()
	}
}

// nextItem steps over a comma, or over the bracket that closes the list.
func (p *parser) nextItem(closing byte) bool {
	if p.skipSpace(); p.literal(", ") || p.accept(',') {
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
	if p.pos += int(negative); !isDigit(p.peek()) {
		return false
	}
	p.encoded.integer(noField, (p.number()^-negative)+negative)
	return true
}

func (p *parser) tupleOperand() {
	switch {
	case p.literal("i64 "), (p.literal("i64") || p.literal("i32")) && spaceBytes[p.peek()]:
		if p.skipSpace(); p.integer() {
			return
		}
	case p.peek() == '!' && p.peekAt(1) == '"':
		p.pos++
		text := p.quoted()
		p.encoded.text(noField, text[:min(len(text), maxKeyword)])
		return
	case p.peek() == '!':
		p.nodeOperand(noField)
		return
	}
	p.encoded.other(noField)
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
func (p *parser) nodeOperand(f field) {
	if p.peek() == '!' && isDigit(p.peekAt(1)) {
		p.pos++
		p.encoded.word(f, refTag, p.reference())
		return
	}
	if p.nesting++; p.nesting > maxNesting {
		p.fail(fmt.Sprintf("metadata is nested deeper than the limit of %d", maxNesting))
	} else {
		p.encoded.inline(f, func() { p.node(false) })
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

// fields encodes the fields of a specialized node that say where it is.
func (p *parser) fields(kind nodeKind) {
	p.encoded.kind(kind)
	if p.require('('); p.accept(')') {
		return
	}
	var name []byte
	for more := true; more; more = p.nextItem(')') {
		label := p.word()
		p.require(':')
		switch string(label) {
		case "line":
			p.encoded.integer(lineField, p.number())
		case "column":
			p.encoded.integer(columnField, p.number())
		case "scope":
			p.optionalNode(scopeField)
		case "inlinedAt":
			p.optionalNode(inlinedAtField)
		case "file":
			p.optionalNode(fileField)
		case "linkageName", "filename", "name":
			// A function in C, and main, has no linkage name but its name.
			if text := p.quoted(); len(text) > 0 && (name == nil || string(label) != "name") {
				name = text
			}
		default:
			p.skipItem()
		}
	}
	if name != nil {
		p.encoded.text(nameField, unescape(name))
	}
}

func (p *parser) optionalNode(f field) {
	if p.peek() == 'n' {
		p.skipItem() // null
		return
	}
	p.nodeOperand(f)
}

func (p *parser) beginAttachments() uint32 {
	p.encoded.kind(attachmentsNode)
	return uint32(len(p.encoded) - 1)
}

// attachment reads "!name !node", and encodes it if it is of interest.
func (p *parser) attachment() field {
	p.pos++
	f := noField
	switch string(p.word()) {
	case "dbg":
		f = debugField
	case "callsite":
		f = callsiteField
	case "memprof":
		f = memprofField
	case "prof":
		f = profField
	}
	p.skipSpace()
	start := len(p.encoded)
	if p.nodeOperand(f); f == noField {
		p.encoded = p.encoded[:start]
	}
	return f
}
