package profyaml

import (
	"bytes"
	"strconv"

	"ccgview/ccg/load/fault"
)

func (p *parser) key() []byte {
	start := p.at
	key := p.token()
	p.skipBlanks()
	if p.at >= len(p.line) || p.line[p.at] != ':' || len(key) == 0 {
		p.at = min(start, len(p.line))
		p.expected("a key, a colon and a space")
		return nil
	}
	p.at++
	return key
}

// scalar reads a value, which is good until the next one is read.
func (p *parser) scalar(parent int) []byte {
	number := p.number
	switch {
	case !p.begin(parent):
		p.stop(fault.AtLine(number, "a value is missing", "Fill it in. If the file was cut off, make it again."))
	case p.line[p.at] == '[' || p.line[p.at] == '{':
		p.expected("a name or a number")
	default:
		return p.token()
	}
	return nil
}

// special marks the bytes that may end a plain scalar.
var special = [256]bool{':': true, '#': true, ',': true, '[': true, ']': true, '{': true, '}': true}

func (p *parser) token() []byte {
	line, start := p.line, p.at
	if c := line[start]; c == '"' || c == '\'' {
		return p.quoted(c)
	}
	end := start
	for ; end < len(line); end++ {
		c := line[end]
		if !special[c] {
			continue
		}
		if c == ':' && (p.blankAt(end+1) || p.flow > 0 && line[end+1] != ':' && special[line[end+1]]) ||
			c == '#' && end > start && isBlank(line[end-1]) ||
			c != ':' && c != '#' && p.flow > 0 {
			break
		}
	}
	for p.at = end; end > start && isBlank(line[end-1]); {
		end--
	}
	return line[start:end]
}

func (p *parser) quoted(quote byte) []byte {
	line, start := p.line, p.at
	for end := start + 1; end < len(line); end++ {
		switch c := line[end]; {
		case c == '\\' && quote == '"', c == '\'' && quote == c && end+1 < len(line) && line[end+1] == c:
			end++
		case c == quote:
			p.at = end + 1
			return p.unquote(line[start:p.at])
		}
	}
	p.fail("Close the quote on the same line.", "a quote is not closed")
	return nil
}

func (p *parser) unquote(quoted []byte) []byte {
	inner := quoted[1 : len(quoted)-1]
	if quoted[0] == '\'' {
		return bytes.ReplaceAll(inner, []byte("''"), []byte("'"))
	}
	if bytes.IndexByte(inner, '\\') < 0 {
		return inner
	}
	text, err := strconv.Unquote(string(quoted))
	if err != nil {
		p.fail("Put the name in single quotes.", "%.40q has an unknown escape", inner)
	}
	return []byte(text)
}
