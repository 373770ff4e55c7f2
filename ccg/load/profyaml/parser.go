package profyaml

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"

	"ccgview/ccg/load/fault"
	"ccgview/ccg/load/wire"
)

// MaxLine is the most bytes in one line. A profile in flow style may be a single line.
const MaxLine = 256 << 20

const noBreakSpace = "\u00a0"

// parser reads the YAML that LLVM's own parser takes: block and flow
// collections, plain and quoted scalars, comments and documents. A library
// would hold gigabytes of dump in memory; here the caller says what it expects
// next, and nothing is kept. After the first fault it acts as if the file had ended.
type parser struct {
	lines  *bufio.Scanner
	number int
	line   []byte
	// at is the column of the next token, and margin that of the line's first.
	at, margin int
	// flow counts the open brackets.
	flow int
	// ended is set at the end of the file, and marker at "---" or "...".
	ended, marker bool
	// unfinished says that the last line had no line break.
	unfinished bool
	// onComment sees the lines that are only a comment.
	onComment func(text []byte)
	err       error
}

func newParser(source io.Reader) *parser {
	p := &parser{lines: bufio.NewScanner(source)}
	p.lines.Buffer(make([]byte, 64<<10), MaxLine)
	p.lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		if end := bytes.IndexByte(data, '\n'); end >= 0 {
			return end + 1, data[:end], nil
		}
		if !atEOF || len(data) == 0 {
			return 0, nil, nil
		}
		p.unfinished = true
		return len(data), data, nil
	})
	return p
}

func (p *parser) fail(next, format string, args ...any) {
	p.stop(fault.AtLine(p.number, fmt.Sprintf(format, args...), next))
}

func (p *parser) stop(err error) {
	if p.err == nil {
		p.err = err
	}
	p.ended, p.line, p.at = true, nil, 0
}

func (p *parser) expected(what string) {
	if p.ended || p.marker {
		p.fail("If the file was cut short, make it again. Otherwise complete this line.", "the profile ends where %s should follow", what)
	} else {
		p.fail("Check the line's indentation and punctuation.", "expected %s, found %.40q", what, p.line[p.at:])
	}
}

// advance moves to the next token, and reports whether the document has one.
func (p *parser) advance() bool {
	for !p.ended && !p.marker {
		for p.at < len(p.line) && isBlank(p.line[p.at]) {
			p.at++
		}
		if p.at < len(p.line) && p.line[p.at] != '#' {
			return true
		}
		p.nextLine()
	}
	return false
}

func (p *parser) nextLine() {
	if !p.lines.Scan() {
		switch err := p.lines.Err(); {
		case errors.Is(err, bufio.ErrTooLong):
			p.fail("Break the line, or convert the file with llvm-profdata merge.", "the next line is longer than %d MiB", MaxLine>>20)
		case err != nil:
			p.stop(wire.ReadFault(err, fmt.Sprintf("line %d", p.number+1)))
		}
		p.ended, p.line, p.at = true, nil, 0
		return
	}
	p.number++
	line, margin := p.lines.Bytes(), 0
	// Text that was pasted from a web page may have no-break spaces, and the fence of its code block.
	if bytes.IndexByte(line, noBreakSpace[0]) >= 0 {
		line = bytes.ReplaceAll(line, []byte(noBreakSpace), []byte(" "))
	}
	if bytes.HasPrefix(line, []byte("```")) {
		line = nil
	}
	for margin < len(line) && isBlank(line[margin]) {
		margin++
	}
	p.line, p.at, p.margin = line, margin, margin
	if margin > 0 || len(line) == 0 {
		return
	}
	if line[0] == '#' {
		p.onComment(line)
	}
	p.marker = (bytes.HasPrefix(line, []byte("---")) || bytes.HasPrefix(line, []byte("..."))) && p.blankAt(3)
}

// passMarker moves past a document marker, and reports whether it was "...".
func (p *parser) passMarker() (end bool) {
	p.marker, p.at = false, 3
	return p.line[0] == '.'
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' || c == '\r' }

func (p *parser) blankAt(i int) bool { return i >= len(p.line) || isBlank(p.line[i]) }

func (p *parser) atDash() bool { return p.line[p.at] == '-' && p.blankAt(p.at+1) }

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
		p.fail("Align it with the keys or dashes that it belongs to, using spaces and no tabs.", "this line's indentation matches nothing above it")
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

func (p *parser) key() []byte {
	start := p.at
	key := p.token()
	for p.at < len(p.line) && isBlank(p.line[p.at]) {
		p.at++
	}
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
	switch number := p.number; {
	case !p.begin(parent):
		p.stop(fault.AtLine(number, "a value is missing", "Fill it in. If the file was cut short, make it again."))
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
