package ir

import (
	"bytes"
	"slices"

	"ccgview/ccg/load/code"
	"ccgview/ccg/load/code/meta"
)

// chunk is what a parser found in one piece of text. Lines count from the
// chunk's start, and names may point into its text.
type chunk struct {
	scanner
	sourceFile []byte
	globals    []parsedGlobal
	calls      []parsedCall
	// groups has the attributes of interest in each attribute group.
	groups  map[uint32]code.Attributes
	fullLTO bool
	llvm    int
	summary []byte

	encoded     meta.Encoder
	runs        []meta.Run // of the numbered nodes, which lack their encoding as yet
	subprograms []meta.Span
	// highest is the reference with the highest id, which a whole file must define.
	highest reference
}

type reference struct {
	idPlusOne uint32
	line      int
}

// parsedGlobal is a symbol without what only the whole module can give it.
type parsedGlobal struct {
	code.Symbol
	name, aliasee []byte
	attachments   meta.Span
}

// parsedCall is that for a call. Its Caller indexes the chunk's globals.
type parsedCall struct {
	code.Call
	callee      []byte // empty unless the call is direct
	attachments meta.Span
}

// parser fills a chunk, and can be used again.
type parser struct {
	chunk
	keepText bool
	// nesting counts the inline nodes that are open.
	nesting int
}

func (p *parser) parse(text []byte) {
	p.chunk = chunk{
		scanner: scanner{text: text},
		globals: p.globals[:0], calls: p.calls[:0], encoded: p.encoded[:0], runs: p.runs[:0],
		subprograms: p.subprograms[:0], groups: map[uint32]code.Attributes{},
	}
	for p.skipEmpty(); !p.atEnd(); p.skipEmpty() {
		p.entity()
	}
}

func (p *parser) entity() {
	switch p.peek() {
	case '!':
		p.metadata()
		return
	case '@':
		p.global()
		return
	case '%', '$', '^':
		start := p.pos
		p.name()
		p.require('=')
		p.skipStatement()
		if p.text[start] == '^' {
			p.summary = append(append(p.summary, bytes.TrimSpace(p.text[start:p.lineEnd()])...), '\n') // its GUID is in a comment
		}
		return
	}
	start := p.pos
	switch string(p.word()) {
	case "define":
		p.definition()
	case "declare":
		p.declaration()
	case "attributes":
		p.attributeGroup()
	case "source_filename":
		p.require('=')
		p.sourceFile = Unescape(p.quoted())
	case "module":
		// From LLVM 23 on, the lines of assembly follow as strings of their own.
		for more := true; more; more = p.peek() == '"' {
			p.skipStatement()
			p.skipEmpty()
		}
	case "target", "uselistorder", "uselistorder_bb":
		p.skipStatement()
	default:
		p.pos = start
		p.expected("a function, a global or metadata")
	}
}

var linkages = []string{
	"private", "internal", "available_externally", "linkonce", "linkonce_odr",
	"weak", "weak_odr", "common", "appending", "extern_weak",
}

// noteLinkage keeps word if it is a linkage.
func (g *parsedGlobal) noteLinkage(word []byte) {
	if at := slices.Index(linkages, string(word)); at >= 0 {
		g.Linkage = linkages[at]
	}
}

// global reads a variable, an ifunc or an alias.
func (p *parser) global() {
	g := parsedGlobal{Symbol: code.Symbol{Kind: code.Variable, Linkage: "external", At: p.line}, name: p.name()}
	p.require('=')
	for !p.atLineEnd() {
		switch word := p.word(); string(word) {
		case "":
			p.skipToken()
		case "alias":
			g.Kind, g.aliasee = code.Alias, p.aliasee()
			fallthrough
		case "global", "constant", "ifunc":
			p.skipStatement()
			p.globals = append(p.globals, g)
			return
		default:
			g.noteLinkage(word)
		}
	}
	p.expected("a variable or an alias")
}

// aliasee reads up to the global that an alias stands for, perhaps through a cast.
func (p *parser) aliasee() []byte {
	for p.skipSpace(); p.peek() != '@'; p.skipSpace() {
		if word := p.word(); len(word) == 0 {
			p.skipToken()
		} else if isExpression(word) {
			return p.expression(word)
		}
		if p.atEnd() {
			p.fail(cutOff)
			return nil
		}
	}
	return p.name()
}

// header reads a function's first line through its name.
func (p *parser) header(kind code.SymbolKind) parsedGlobal {
	g := parsedGlobal{Symbol: code.Symbol{Kind: kind, Linkage: "external", At: p.line}}
	for p.skipSpace(); !p.atEnd(); p.skipSpace() {
		if p.peek() == '@' {
			g.name = p.name()
			p.arguments()
			return g
		}
		if p.peek() == '%' {
			p.name()
		} else if word := p.word(); len(word) > 0 {
			g.noteLinkage(word)
		} else {
			p.skipToken()
		}
	}
	p.fail(cutOff)
	return g
}

// arguments steps over a list in parentheses.
func (p *parser) arguments() {
	p.skipSpace()
	if p.peek() != '(' {
		p.expected("an argument list")
		return
	}
	p.skipGroup()
}

func (p *parser) declaration() {
	g := p.header(code.Declaration)
	g.attachments.Start = p.beginAttachments()
	for !p.atLineEnd() {
		p.attribute()
	}
	g.attachments.End = uint32(len(p.encoded))
	p.globals = append(p.globals, g)
	p.skipStatement()
}

func (p *parser) definition() {
	g := p.header(code.Definition)
	g.attachments.Start = p.beginAttachments()
	for p.skipSpace(); !p.accept('{'); p.skipSpace() {
		if p.peek() == '!' {
			p.attachment()
		} else if word := p.attribute(); string(word) == "prefix" || string(word) == "prologue" {
			// The type and the value of such data may be in braces too.
			for range 2 {
				p.skipSpace()
				p.skipToken()
			}
		}
		if p.atEnd() {
			p.fail(cutOff)
			return
		}
	}
	g.attachments.End = uint32(len(p.encoded))
	p.globals = append(p.globals, g)
	p.body()
}
