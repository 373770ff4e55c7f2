// Package names reads the linkage names that label a nameless profile: a plain
// list with one on each line, or what nm prints in its BSD, POSIX or System V form.
package names

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"ccgview/ccg/load/fault"
	"ccgview/ccg/load/wire"
	"ccgview/ccg/profile"
)

// maxLine is far above the longest names that templates produce.
const maxLine = 16 << 20

const advice = "Give one linkage name on each line, or the output of nm without -C."

// Sniff reports whether a file that starts with head looks like names. Little
// marks such a file, so try every other format first.
func Sniff(head []byte) bool {
	if bytes.IndexByte(head, 0) >= 0 {
		return false
	}
	names, others := 0, 0
	for line := range strings.Lines(string(head)) {
		switch _, kind := parse(line); {
		case kind == demangled || kind == named:
			names++
		case kind == unknown && (names == 0 || strings.HasSuffix(line, "\n")):
			others++
		}
	}
	return names > 0 && others <= (names+7)/8 && names > others
}

// Read returns the names in a file, with their places if it comes from nm -l.
func Read(source io.Reader) (profile.Symbols, error) {
	symbols := profile.Symbols{}
	scanner := bufio.NewScanner(source)
	scanner.Buffer(make([]byte, 64<<10), maxLine)
	number := 1
	for ; scanner.Scan(); number++ {
		switch symbol, kind := parse(scanner.Text()); {
		case kind == named:
			symbols.Add(symbol)
		case kind == demangled:
			return nil, fault.AtLine(number, "this name is demangled, and a profile knows only mangled ones", advice)
		case kind == unknown && len(symbols) > 0:
			// Before the first name it is a title, or the command that printed the list.
			return nil, fault.AtLine(number, "this is neither a linkage name nor a line of nm", advice)
		}
	}
	switch err := scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fault.AtLine(number, fmt.Sprintf("the line is longer than %d bytes", maxLine), advice)
	case err != nil:
		return nil, wire.ReadFault(err, fmt.Sprintf("line %d", number))
	case len(symbols) == 0:
		return nil, &fault.Error{Problem: "the file has no names", Next: advice}
	}
	return symbols, nil
}

type lineKind int

const (
	unknown lineKind = iota
	// filler is a blank line, a comment, or one of nm's headings and remarks.
	filler
	named
	demangled
)

var heading = regexp.MustCompile(`^(#|Symbols from |Undefined symbols from |Name +Value +Class|\S*nm(-\d+)?: )|:$|: no symbols$`)

func parse(line string) (profile.Symbol, lineKind) {
	line = strings.TrimSpace(line)
	var symbol profile.Symbol
	// nm -l puts a tab and file:line last.
	if tab, colon := strings.LastIndexByte(line, '\t'), strings.LastIndexByte(line, ':'); tab > 0 && colon > tab {
		if number, err := strconv.ParseUint(line[colon+1:], 10, 32); err == nil && number > 0 {
			symbol.File, symbol.Line = line[tab+1:colon], uint32(number)
		}
		line = line[:tab]
	}
	name, fromNM := nameField(line)
	// nm -D adds the version of the library.
	name, _, _ = strings.Cut(name, "@")
	switch {
	case isLinkageName(name):
		symbol.Name = name
		return symbol, named
	case line == "" || heading.MatchString(line):
		return symbol, filler
	case strings.Contains(name, "::") && (fromNM || strings.HasSuffix(strings.TrimSuffix(name, " const"), ")")),
		fromNM && strings.Contains(name, "("):
		return symbol, demangled
	case fromNM:
		return symbol, filler
	}
	return symbol, unknown
}

// nameField picks the name out of a line, and says whether nm's other columns were there.
func nameField(line string) (name string, fromNM bool) {
	if strings.Count(line, "|") >= 6 {
		name, _, _ = strings.Cut(line, "|")
		return withoutFile(strings.TrimSpace(name)), true
	}
	fields := strings.Fields(line)
	// nm -A starts each line with the file and a colon, and perhaps a blank.
	if len(fields) > 1 {
		if fields[0] = withoutFile(fields[0]); fields[0] == "" {
			fields = fields[1:]
		}
	}
	numbers := 0
	for numbers < min(2, len(fields)) && len(fields[numbers]) >= 8 && isHex(fields[numbers]) {
		numbers++
	}
	switch rest := fields[numbers:]; {
	case numbers == 0 && len(rest) >= 3 && isType(rest[1]) && isHex(rest[2]),
		numbers == 0 && len(rest) == 2 && isType(rest[1]) && !isType(rest[0]):
		return rest[0], true
	case len(rest) > 0 && isType(rest[0]) && (numbers > 0 || len(rest) > 1 && strings.ContainsAny(rest[0], "Uwv")),
		len(rest) == 2 && isType(rest[0]):
		return strings.Join(rest[1:], " "), true
	}
	return line, false
}

func withoutFile(field string) string {
	if strings.Contains(field, "::") {
		return field
	}
	return field[strings.LastIndexByte(field, ':')+1:]
}

func isType(field string) bool {
	return len(field) == 1 && strings.ContainsAny(field, "AaBbCcDdGgIiNnpRrSsTtUuVvWw-?")
}

// isHex also takes the dashes that llvm-nm prints for an address in bitcode.
func isHex(field string) bool { return strings.Trim(field, "0123456789abcdefABCDEF-") == "" }

func isLinkageName(name string) bool {
	for i, c := range name {
		letter := c == '_' || c == '$' || c == '.' || c|0x20 >= 'a' && c|0x20 <= 'z' || c > 0xa0 && c != '\uFFFD'
		if !letter && (i == 0 || c != '-' && (c < '0' || c > '9')) {
			return false
		}
	}
	return name != ""
}
