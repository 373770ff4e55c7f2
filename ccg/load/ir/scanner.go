package ir

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"math"
)

// scanner moves through the text of one chunk. After a failure it stands at the
// end of the text, so that every loop ends without checking for an error.
type scanner struct {
	text []byte
	pos  int
	// line counts the line ends before pos.
	line int
	// problem is the first failure, at line.
	problem string
}

const (
	cutOff     = "the text ends in the middle of a statement or function"
	unfinished = "the statement or function before this line is not finished"
)

type byteSet [256]bool

func setOf(members string) (set byteSet) {
	for _, c := range []byte(members) {
		set[c] = true
	}
	return set
}

var (
	wordBytes         = setOf("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.$-")
	spaceBytes        = setOf(" \t\r\n;")
	continuationBytes = setOf(`[{<",`)
	// structureBytes are those that matter when a group is skipped.
	structureBytes = setOf("()[]{}\";\n")
)

func isDigit(c byte) bool { return c-'0' < 10 }

func (s *scanner) fail(problem string) {
	if s.problem == "" {
		s.problem = problem
	}
	s.pos = len(s.text)
}

// expected fails with what should have come next and what came instead.
func (s *scanner) expected(what string) {
	if s.atEnd() {
		s.fail(cutOff)
		return
	}
	found, _, _ := bytes.Cut(s.text[s.pos:min(s.pos+24, len(s.text))], []byte("\n"))
	s.fail(fmt.Sprintf("expected %s, found %q", what, bytes.TrimSpace(found)))
}

func (s *scanner) atEnd() bool { return s.pos >= len(s.text) }

// peek is the next byte, or 0 at the end.
func (s *scanner) peek() byte { return s.peekAt(0) }

func (s *scanner) peekAt(ahead int) byte {
	if i := uint(s.pos + ahead); i < uint(len(s.text)) {
		return s.text[i]
	}
	return 0
}

// accept steps over c if it comes next.
func (s *scanner) accept(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.pos++
	return true
}

// literal steps over text if it comes next.
func (s *scanner) literal(text string) bool {
	rest := s.text[s.pos:]
	if len(rest) < len(text) || string(rest[:len(text)]) != text {
		return false
	}
	s.pos += len(text)
	return true
}

// numberAfter steps over text if it comes next, and a digit follows it.
func (s *scanner) numberAfter(text string) bool {
	return isDigit(s.peekAt(len(text))) && s.literal(text)
}

// require steps over c and the space around it.
func (s *scanner) require(c byte) {
	s.skipSpace()
	if !s.accept(c) {
		s.expected(fmt.Sprintf("%q", c))
	}
	s.skipSpace()
}

// skipBlanks stays on the line.
func (s *scanner) skipBlanks() {
	for s.peek() == ' ' || s.peek() == '\t' || s.peek() == '\r' {
		s.pos++
	}
}

// lineEnd is the offset of the next line end, or the end of the text.
func (s *scanner) lineEnd() int {
	if n := bytes.IndexByte(s.text[s.pos:], '\n'); n >= 0 {
		return s.pos + n
	}
	return len(s.text)
}

// skipEmpty steps over blanks, comments and line ends.
func (s *scanner) skipEmpty() {
	text, i := s.text, s.pos
	for ; i < len(text) && spaceBytes[text[i]]; i++ {
		switch text[i] {
		case '\n':
			s.line++
		case ';':
			s.pos = i
			i = s.lineEnd() - 1
		}
	}
	s.pos = i
}

// skipSpace is skipEmpty for the inside of an entity.
func (s *scanner) skipSpace() {
	if s.pos < len(s.text) && spaceBytes[s.text[s.pos]] {
		s.skipSomeSpace()
	}
}

// skipSomeSpace is apart from skipSpace so that the compiler inlines that.
func (s *scanner) skipSomeSpace() {
	if s.accept(' ') && !spaceBytes[s.peek()] {
		return
	}
	line := s.line
	s.skipEmpty()
	if s.line != line && startsEntity(s.text[s.pos:]) {
		s.fail(unfinished)
	}
}

// word returns the keyword, number or bare name that comes next, which may be empty.
func (s *scanner) word() []byte {
	text, start := s.text, s.pos
	i := start
	for i < len(text) && wordBytes[text[i]] {
		i++
	}
	s.pos = i
	return text[start:i]
}

func (s *scanner) skipWords() {
	for s.skipSpace(); len(s.word()) > 0; {
		s.skipSpace()
	}
}

// number reads an unsigned decimal number.
func (s *scanner) number() (value uint64) {
	const largest = "18446744073709551615"
	text, end := s.text, s.pos
	for ; end < len(text) && isDigit(text[end]); end++ {
		value = 10*value + uint64(text[end]-'0')
	}
	if length := end - s.pos; length == 0 || length > len(largest) || length == len(largest) && string(text[s.pos:end]) > largest {
		s.expected("a number of at most 64 bits")
		return 0
	}
	s.pos = end
	return value
}

// id reads the number of a metadata node or an attribute group.
func (s *scanner) id() uint32 {
	value := s.number()
	if value >= math.MaxUint32 {
		s.fail(fmt.Sprintf("the id %d is too large", value))
	}
	return uint32(value)
}

// quoted returns the inside of the string that comes next, with its escapes.
func (s *scanner) quoted() []byte {
	if !s.accept('"') {
		s.expected("a string")
		return nil
	}
	rest := s.text[s.pos:]
	n := bytes.IndexByte(rest, '"')
	if n < 0 && bytes.IndexByte(rest, '\n') < 0 {
		s.fail(cutOff)
		return nil
	} else if n < 0 || bytes.IndexByte(rest[:n], '\n') >= 0 {
		s.fail("a string is not closed")
		return nil
	}
	s.pos += n + 1
	return rest[:n]
}

// name returns the name after the sigil that comes next, without quotes and escapes.
func (s *scanner) name() []byte {
	s.pos++
	if s.peek() == '"' {
		return Unescape(s.quoted())
	}
	name := s.word()
	if len(name) == 0 {
		s.expected("a name")
	} else if isDigit(name[0]) {
		// The sigil keeps the unnamed @1 apart from @"1".
		return s.text[s.pos-len(name)-1 : s.pos]
	}
	return name
}

// Unescape replaces \\ and \XX in a string of LLVM's. It copies only if there is a backslash.
func Unescape(text []byte) []byte {
	if bytes.IndexByte(text, '\\') < 0 {
		return text
	}
	plain := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		c := [1]byte{text[i]}
		if c[0] == '\\' && i+1 < len(text) && text[i+1] == '\\' {
			i++
		} else if c[0] == '\\' && i+2 < len(text) {
			if _, err := hex.Decode(c[:], text[i+1:i+3]); err == nil {
				i += 2
			}
		}
		plain = append(plain, c[0])
	}
	return plain
}

// skipGroup steps from an opening bracket to just after the one that closes it.
func (s *scanner) skipGroup() {
	for depth := 0; ; {
		text, i := s.text, s.pos
		for i < len(text) && !structureBytes[text[i]] {
			i++
		}
		s.pos = i
		switch s.peek() {
		case '(', '[', '{':
			s.pos++
			depth++
		case ')', ']', '}':
			s.pos++
			if depth--; depth == 0 {
				return
			}
		case '"':
			s.quoted()
		case ';', '\n':
			s.skipSomeSpace()
		default:
			s.fail(cutOff)
			return
		}
	}
}

// skipToken steps over a group, a string, a word or one other byte.
func (s *scanner) skipToken() {
	switch c := s.peek(); {
	case c == '(' || c == '[' || c == '{':
		s.skipGroup()
	case c == '"':
		s.quoted()
	case wordBytes[c]:
		s.word()
	case c <= ' ' || c > '~' || c == ')' || c == ']' || c == '}':
		s.expected("LLVM IR")
	default:
		s.pos++
	}
}

// atLineEnd steps over blanks and reports whether the line has nothing more but a comment.
func (s *scanner) atLineEnd() bool {
	s.skipBlanks()
	c := s.peek()
	return c == '\n' || c == ';' || s.atEnd()
}

// skipStatement steps to the first line end that is outside all brackets, and
// not followed by what can only be more of a constant.
func (s *scanner) skipStatement() {
	for {
		for !s.atLineEnd() {
			s.skipToken()
		}
		ahead := *s
		ahead.skipEmpty()
		if !continuationBytes[ahead.peek()] {
			return
		}
		*s = ahead
	}
}
