package flags

import (
	"slices"
	"strings"

	"ccgview/ccg/load/fault"
)

// word is one argument, and the line on which it starts.
type word struct {
	text string
	line int
}

// split reads a response file as LLVM does. Unlike a shell, it has no comments,
// and a backslash escapes the next character inside single quotes too.
func split(text string) (words []word, err error) {
	var current strings.Builder
	var quote rune
	line, start, escaped := 1, 1, false
	for _, c := range text + "\n\n" {
		switch {
		case escaped:
			current.WriteRune(c)
			escaped = false
		case c == '\\':
			escaped = true
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote != 0 || !strings.ContainsRune(" \t\r\n", c):
			current.WriteRune(c)
		case current.Len() > 0:
			words = append(words, word{current.String(), start})
			current.Reset()
		}
		if c == '\n' {
			line++
		}
		if current.Len() == 0 && quote == 0 {
			start = line
		}
	}
	if quote != 0 {
		return nil, fault.AtLine(start, "a quote is never closed", "Close it, or put a backslash before it.")
	}
	return words, nil
}

// take parts the values of an option from the other words. A value is the next word, or follows "=".
func take(words []word, spellings ...string) (values, others []word) {
	for at := 0; at < len(words); at++ {
		name, value, isJoined := strings.Cut(words[at].text, "=")
		switch {
		case !slices.Contains(spellings, name):
			others = append(others, words[at])
		case isJoined:
			values = append(values, word{value, words[at].line})
		case at+1 < len(words):
			at++
			values = append(values, words[at])
		}
	}
	return values, others
}
