package ir

import (
	"bytes"
	"ccgview/ccg/load/code"
	"ccgview/ccg/load/code/meta"
	"strconv"
)

func (p *parser) attributeGroup() {
	p.require('#')
	g := group{id: p.id()}
	p.require('=')
	for p.require('{'); !p.accept('}'); p.skipSpace() {
		_, found := p.spelledAttribute()
		if g.attributes |= found; p.atEnd() {
			p.fail(cutOff)
			return
		}
	}
	if g.attributes != 0 {
		p.groups = append(p.groups, g)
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
		if p.skipBlanks(); p.accept('=') {
			p.skipSpace()
			value = p.quoted()
		}
		return nil, code.StringAttribute(key, value)
	}
	if word = p.word(); len(word) == 0 {
		p.skipToken()
	}
	return word, keywordAttribute(word)
}

func keywordAttribute(word []byte) code.Attributes {
	switch string(word) {
	case "builtin":
		return code.Builtin
	case "nobuiltin":
		return code.NoBuiltin
	case "optnone":
		return code.OptNone
	case "noinline":
		return code.NoInline
	case "alwaysinline":
		return code.AlwaysInline
	}
	return 0
}

// passedHint reads the last argument of a call, which ends the text, if the callee takes a hint.
func passedHint(callee, text []byte) code.Attributes {
	if len(callee) == 0 || callee[0] != '_' || !code.TakesHint(string(callee)) {
		return 0
	}
	words := bytes.Fields(bytes.TrimSuffix(text, []byte(")")))
	value, _ := strconv.Atoi(string(words[len(words)-1])) // what is no number is no hint
	return code.Passing(uint8(value))
}
