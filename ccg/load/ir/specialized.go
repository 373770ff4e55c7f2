package ir

import "ccgview/ccg/load/code/meta"

// fieldSet has a bit for each field.
type fieldSet uint32

// specialized encodes a node such as DILocation(line: 1, ...). Only those that
// lead from a call to its source are looked into.
func (p *parser) specialized(distinct, topLevel bool) {
	if p.usualLocation() {
		return
	}
	switch string(p.word()) {
	case "DILocation":
		p.fields(meta.Location, 1<<meta.LineField|1<<meta.ColumnField|1<<meta.ScopeField|1<<meta.InlinedAtField, topLevel)
		return
	case "DILexicalBlock", "DILexicalBlockFile":
		p.fields(meta.Block, 1<<meta.ScopeField|1<<meta.FileField, topLevel)
		return
	case "DIFile":
		p.fields(meta.File, 1<<meta.NameField|1<<meta.DirectoryField, topLevel)
		return
	case "DISubprogram":
		if distinct { // the others declare a function, and are never a scope
			start := uint32(len(p.encoded))
			p.fields(meta.Subprogram, 1<<meta.NameField|1<<meta.FileField|1<<meta.LineField|1<<meta.BodyLineField, topLevel)
			if topLevel {
				p.subprograms = append(p.subprograms, meta.Span{Start: start, End: uint32(len(p.encoded))})
			}
			return
		}
	}
	if !topLevel || p.peek() != '(' || !p.skipRestOfList() {
		p.arguments()
	}
}

// usualLocation reads a location if it is spelled as LLVM prints it. Half of
// the lines in optimized code with debug info are. It takes 5% off a summary of clang's IR.
func (p *parser) usualLocation() bool {
	start, size := p.pos, len(p.encoded)
	// Two literals, since one of over 16 bytes is compared by a slow call in WebAssembly.
	if !p.literal("DILocation(") || !p.numberAfter("line: ") {
		p.pos = start
		return false
	}
	p.encoded.Kind(meta.Location)
	p.encoded.Integer(meta.LineField, p.number())
	if p.numberAfter(", column: ") {
		p.encoded.Integer(meta.ColumnField, p.number())
	}
	if p.numberAfter(", scope: !") {
		p.encoded.Ref(meta.ScopeField, p.reference())
	}
	if p.numberAfter(", inlinedAt: !") {
		p.encoded.Ref(meta.InlinedAtField, p.reference())
	}
	if p.numberAfter(", atomGroup: ") {
		p.number()
		if p.numberAfter(", atomRank: ") {
			p.number()
		}
	}
	if p.accept(')') || p.problem != "" {
		return true
	}
	p.pos, p.encoded = start, p.encoded[:size]
	return false
}

// skipRestOfList skips to the end of the line, without looking at it, if a list
// closes there. The last line of a text is not trusted: it may have been cut off.
// That saves about 5% of the time on IR with full debug info.
func (p *parser) skipRestOfList() bool {
	end := p.lineEnd()
	if end == len(p.text) {
		return false
	}
	last := end - 1
	if p.text[last] == '\r' {
		last--
	}
	if last < p.pos || p.text[last] != ')' {
		return false
	}
	p.pos = end
	return true
}

// fields encodes the fields of a node until it has the wanted ones.
func (p *parser) fields(kind meta.Kind, wanted fieldSet, topLevel bool) {
	p.encoded.Kind(kind)
	p.require('(')
	if p.accept(')') {
		return
	}
	var sourceName []byte
	for more := true; more; more = p.nextItem(')') {
		label := p.word()
		p.require(':')
		if string(label) == "name" {
			sourceName = p.quoted()
		} else if wanted &^= 1 << p.field(label); wanted == 0 && topLevel && p.skipRestOfList() {
			break
		}
	}
	// A function in C, and main, has no linkage name but its name.
	if wanted&(1<<meta.NameField) != 0 {
		p.encoded.Text(meta.NameField, Unescape(sourceName))
	}
}

// field encodes the value that follows a label, if it is of interest.
func (p *parser) field(label []byte) (f meta.Field) {
	switch string(label) {
	case "line":
		p.encoded.Integer(meta.LineField, p.number())
		return meta.LineField
	case "scopeLine":
		p.encoded.Integer(meta.BodyLineField, p.number())
		return meta.BodyLineField
	case "column":
		p.encoded.Integer(meta.ColumnField, p.number())
		return meta.ColumnField
	case "linkageName", "filename":
		if name := p.quoted(); len(name) > 0 {
			p.encoded.Text(meta.NameField, Unescape(name))
			return meta.NameField
		}
		return meta.NoField
	case "directory":
		p.encoded.Text(meta.DirectoryField, Unescape(p.quoted()))
		return meta.DirectoryField
	case "scope":
		f = meta.ScopeField
	case "inlinedAt":
		f = meta.InlinedAtField
	case "file":
		f = meta.FileField
	}
	if f == meta.NoField || p.peek() == 'n' { // null
		p.skipItem()
	} else {
		p.nodeOperand(f)
	}
	return f
}
