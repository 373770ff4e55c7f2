package ir

import (
	"regexp"
	"strconv"

	"ccgview/ccg/internal/allocator"
	"ccgview/ccg/load/code"
	"ccgview/ccg/load/code/meta"
)

func (p *parser) attributeGroup() {
	p.require('#')
	id := p.id()
	p.require('=')
	for p.require('{'); !p.accept('}'); p.skipSpace() {
		_, found := p.spelledAttribute()
		p.groups[id] |= found
		if p.atEnd() {
			p.fail(cutOff)
			return
		}
	}
}

// attribute steps over a token after a list of arguments, and encodes it if it is
// an attribute of interest or names a group. It returns the token if that is a word.
func (p *parser) attribute() (word []byte) {
	if p.peek() == '#' && isDigit(p.peekAt(1)) {
		p.pos++
		p.encoded.Integer(meta.GroupField, uint64(p.id()))
		return nil
	}
	word, found := p.spelledAttribute()
	p.encodeAttributes(found)
	return word
}

func (p *parser) encodeAttributes(found code.Attributes) {
	if found != 0 {
		p.encoded.Integer(meta.AttributesField, uint64(found))
	}
}

// spelledAttribute steps over a keyword, "key", "key"="value", or any other token.
func (p *parser) spelledAttribute() (word []byte, found code.Attributes) {
	if p.peek() == '"' {
		var value []byte
		key := p.quoted()
		p.skipBlanks()
		if p.accept('=') {
			p.skipSpace()
			value = p.quoted()
		}
		return nil, code.StringAttribute(key, value)
	}
	if word = p.word(); len(word) == 0 {
		p.skipToken()
	}
	return word, keywordAttributes[string(word)]
}

var keywordAttributes = map[string]code.Attributes{
	"builtin": code.Builtin, "nobuiltin": code.NoBuiltin, "optnone": code.OptNone,
	"noinline": code.NoInline, "alwaysinline": code.AlwaysInline, "inlinehint": code.InlineHint,
}

// byteArgument matches a constant of the type of a hint, which no other argument of operator new has.
var byteArgument = regexp.MustCompile(`, i8 (?:\w+ )*(-?\d+)[,)]`)

// passedHint reads the hint from the text of a call, if the callee takes one.
func passedHint(callee, text []byte) code.Attributes {
	if len(callee) == 0 || callee[0] != '_' || allocator.HintArgument(string(callee)) == 0 {
		return 0
	}
	match := byteArgument.FindSubmatch(text)
	if match == nil {
		return 0
	}
	value, _ := strconv.Atoi(string(match[1])) // it has only digits
	return code.Passing(uint8(value))
}
