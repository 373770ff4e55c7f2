package main

import (
	"encoding/json"
	"fmt"
	"io"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

func printJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(escapingWriter{w})
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// escapingWriter takes whole JSON values, and escapes the characters that
// encoding/json leaves to steer a terminal or to reorder its text.
type escapingWriter struct{ io.Writer }

func (w escapingWriter) Write(text []byte) (int, error) {
	const firstUnescaped = 0x7f
	var escaped []byte
	rest := 0
	for i, b := range text {
		if b < firstUnescaped || !utf8.RuneStart(b) {
			continue
		}
		if r, size := utf8.DecodeRune(text[i:]); !unicode.IsGraphic(r) {
			escaped, rest = append(escaped, text[rest:i]...), i+size
			for _, unit := range utf16.AppendRune(nil, r) {
				escaped = fmt.Appendf(escaped, `\u%04x`, unit)
			}
		}
	}
	if rest == 0 {
		return w.Writer.Write(text)
	}
	if _, err := w.Writer.Write(append(escaped, text[rest:]...)); err != nil {
		return 0, err
	}
	return len(text), nil
}
