package profyaml

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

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
	if p.unfinished && !strings.Contains(next, "cut off") {
		next = "The file ends inside this line, so it may be cut off. If not: " + next
	}
	p.stop(fault.AtLine(p.number, fmt.Sprintf(format, args...), next))
}

func (p *parser) stop(err error) {
	if p.err == nil {
		p.err = err
	}
	p.ended, p.line, p.at = true, nil, 0
}

func (p *parser) expected(what string) {
	switch {
	case p.ended || p.marker:
		p.fail("If the file was cut off, make it again. Otherwise complete this line.", "the profile ends where %s should follow", what)
	case p.unfinished:
		p.fail("The file ends inside this line, so it may be cut off. Make it again, or correct the line.",
			"expected %s, found %.40q", what, p.line[p.at:])
	default:
		p.fail("Check the line's indentation and punctuation.", "expected %s, found %.40q", what, p.line[p.at:])
	}
}

// advance moves to the next token, and reports whether the document has one.
func (p *parser) advance() bool {
	for !p.ended && !p.marker {
		p.skipBlanks()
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
	line := p.lines.Bytes()
	// Text that was pasted from a web page may have no-break spaces, and the fence of its code block.
	if bytes.IndexByte(line, noBreakSpace[0]) >= 0 {
		line = bytes.ReplaceAll(line, []byte(noBreakSpace), []byte(" "))
	}
	if bytes.HasPrefix(line, []byte("```")) {
		line = nil
	}
	p.line, p.at = line, 0
	p.skipBlanks()
	p.margin = p.at
	if p.margin > 0 || len(line) == 0 {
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

func (p *parser) skipBlanks() {
	for p.at < len(p.line) && isBlank(p.line[p.at]) {
		p.at++
	}
}

func (p *parser) blankAt(i int) bool { return i >= len(p.line) || isBlank(p.line[i]) }

func (p *parser) atDash() bool { return p.line[p.at] == '-' && p.blankAt(p.at+1) }
