package profyaml

import (
	"fmt"
)

// begin moves to a value whose key or dash is in the given column, and reports whether there is one.
func (p *parser) begin(parent int) bool {
	if !p.advance() {
		return false
	}
	switch c := p.line[p.at]; {
	case p.flow == 0 && p.at == p.margin && p.at <= parent:
		return false
	case p.flow > 0 && (c == ',' || c == '}' || c == ']'):
		return false
	case c == '&' || c == '*' || c == '!' || c == '|' || c == '>':
		p.fail("Write the value out in full, on its line.", "a profile cannot use anchors, aliases, tags or block scalars")
		return false
	}
	return true
}

// continues reports whether a block collection in a column has another line.
func (p *parser) continues(column int) bool {
	if !p.advance() {
		return false
	}
	if p.at != p.margin {
		p.expected("the end of the line")
	} else if p.at > column {
		p.fail("Align it with the keys or dashes that it belongs to, using spaces and no tabs.",
			"this line's indentation matches nothing above it")
	}
	return p.err == nil && p.at == column
}

// sequence calls item for each item of a list, with the column that it must be to the right of.
func (p *parser) sequence(parent int, item func(parent int)) {
	// The dashes may stand right under their key.
	underKey := p.advance() && p.flow == 0 && p.at == parent && p.atDash()
	switch {
	case !underKey && !p.begin(parent):
	case p.line[p.at] == '[':
		p.brackets(']', func() { item(parent) })
	case p.flow == 0 && p.atDash():
		for column, more := p.at, true; more; more = p.continues(column) && p.atDash() {
			p.at++
			item(column)
		}
	default:
		p.null("a list")
	}
}

// mapping calls value for each key, which is good only until the value is read.
func (p *parser) mapping(parent int, value func(key []byte, parent int)) {
	switch {
	case !p.begin(parent):
	case p.line[p.at] == '{':
		p.brackets('}', func() { value(p.key(), parent) })
	case p.flow > 0 || p.atDash() || p.line[p.at] == '[':
		p.expected("keys and values")
	default:
		for column, more := p.at, true; more; more = p.continues(column) {
			value(p.key(), column)
		}
	}
}

// null passes over an explicit empty value.
func (p *parser) null(instead string) {
	start := p.at
	if word := string(p.token()); word != "~" && word != "null" && p.err == nil {
		p.at = start
		p.expected(instead)
	}
}

// brackets reads the items of a flow collection.
func (p *parser) brackets(closer byte, item func()) {
	p.at++
	p.flow++
	for p.advance() && p.line[p.at] != closer {
		item()
		if !p.advance() || p.line[p.at] != ',' {
			break
		}
		p.at++
	}
	if p.advance() && p.line[p.at] == closer {
		p.at++
	} else {
		p.expected(fmt.Sprintf("a comma or %c", closer))
	}
	p.flow--
}

// skip passes over a value of any shape.
func (p *parser) skip(parent int) {
	if p.flow == 0 && (!p.advance() || p.line[p.at] != '[' && p.line[p.at] != '{') {
		for p.advance() && (p.at != p.margin || p.at > parent || p.at == parent && p.atDash()) {
			p.at = len(p.line)
		}
		return
	}
	outer := p.flow
	for p.advance() {
		switch c := p.line[p.at]; {
		case p.flow == outer && (c == ',' || c == ']' || c == '}'):
			return
		case c == '[' || c == '{':
			p.flow++
			p.at++
		case c == ']' || c == '}':
			p.at++
			if p.flow--; p.flow == outer {
				return
			}
		case c == ',' || c == ':':
			p.at++
		default:
			p.token()
		}
	}
	p.expected("a closing bracket")
}
