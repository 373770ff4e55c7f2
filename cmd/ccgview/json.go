package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

func printJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(jsonPrinter{bufio.NewWriterSize(w, 1<<16)})
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// jsonPrinter takes whole JSON values without spaces, and indents them as it prints. The encoder's
// own indenting needs a second copy, and took 44% of the time of a summary with 100,000 obstacles.
type jsonPrinter struct{ out *bufio.Writer }

func (p jsonPrinter) Write(text []byte) (int, error) {
	const indent = "  "
	lineBreak := []byte("\n")
	for i := 0; i < len(text); i++ {
		line := p.out.AvailableBuffer()
		switch b := text[i]; {
		case b == '"':
			line, i = appendString(line, text, i)
		case b == ':':
			line = append(line, ": "...)
		case b == ',':
			line = append(append(line, b), lineBreak...)
		case isOpening(b) && !isClosing(text[i+1]):
			lineBreak = append(lineBreak, indent...)
			line = append(append(line, b), lineBreak...)
		case isClosing(b) && !isOpening(text[i-1]):
			lineBreak = lineBreak[:len(lineBreak)-len(indent)]
			line = append(append(line, lineBreak...), b)
		default:
			line = append(line, b)
		}
		if _, err := p.out.Write(line); err != nil {
			return i, err
		}
	}
	return len(text), p.out.Flush()
}

func isOpening(b byte) bool { return b == '{' || b == '[' }
func isClosing(b byte) bool { return b == '}' || b == ']' }

// appendString copies the JSON string that starts at a position, and returns the position of its closing quote.
// It escapes the characters that encoding/json leaves to steer a terminal or to reorder its text.
func appendString(out, text []byte, start int) (_ []byte, end int) {
	const firstUnescaped = 0x7f
	for end = start + 1; text[end] != '"'; end++ {
		if text[end] == '\\' {
			end++
		} else if text[end] >= firstUnescaped && utf8.RuneStart(text[end]) {
			if r, size := utf8.DecodeRune(text[end:]); !unicode.IsGraphic(r) {
				out, start = append(out, text[start:end]...), end+size
				for _, unit := range utf16.AppendRune(nil, r) {
					out = fmt.Appendf(out, `\u%04x`, unit)
				}
			}
		}
	}
	return append(out, text[start:end+1]...), end
}
