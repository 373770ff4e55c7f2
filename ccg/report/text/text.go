// Package text writes the views of an analysis for a terminal.
package text

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"ccgview/ccg/internal/wording"
	"ccgview/ccg/view"
)

// Terminal says where text goes, and how it is laid out. A file or a pipe needs only Out.
type Terminal struct {
	Out io.Writer
	// Columns is its width. Sentences are wrapped to it, but names never are.
	Columns int
	Color   bool
}

const (
	widestProse = 100
	// longestText bounds one name or sentence.
	longestText = 2000
)

// style is the parameter of an ANSI escape. It only repeats what the words say.
type style string

const (
	plainStyle   style = ""
	headingStyle style = "1"
	faintStyle   style = "2"
	goodStyle    style = "36"
	missedStyle  style = "33"
	wrongStyle   style = "1;31"
)

var outcomeStyles = map[view.Outcome]style{
	view.Hinted: goodStyle, view.CallerDependent: missedStyle, view.Missed: missedStyle,
	view.WronglyHinted: wrongStyle, view.MaybeWronglyHinted: wrongStyle,
}

// printer collects text. All of it passes through paint, so that no name can
// send a control character to the terminal.
type printer struct {
	text     strings.Builder
	terminal Terminal
	view.Measure
}

func (t Terminal) printer(hasSizes bool) *printer {
	return &printer{terminal: t, Measure: view.Measure{Sized: hasSizes}}
}

func (p *printer) flush() error {
	_, err := io.WriteString(p.terminal.Out, p.text.String())
	return err
}

func (p *printer) paint(s style, text string) string {
	text = wording.Printable(text, longestText)
	if s == plainStyle || text == "" || !p.terminal.Color {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

func (p *printer) line(s style, format string, args ...any) {
	p.text.WriteString(p.paint(s, fmt.Sprintf(format, args...)) + "\n")
}

func (p *printer) blank() { p.text.WriteString("\n") }

func (p *printer) heading(format string, args ...any) {
	p.blank()
	p.line(headingStyle, format, args...)
}

// prose prints each paragraph that is not empty after the prefix.
func (p *printer) prose(s style, prefix string, paragraphs ...string) {
	for _, paragraph := range paragraphs {
		if paragraph != "" {
			p.wrap(s, prefix, paragraph)
		}
	}
}

// wrap indents further lines to match the prefix.
func (p *printer) wrap(s style, prefix, sentences string) {
	width := widestProse
	if p.terminal.Columns > 0 {
		width = min(width, p.terminal.Columns)
	}
	indent := strings.Repeat(" ", utf8.RuneCountInString(prefix))
	line, empty := prefix, true
	for word := range strings.FieldsSeq(sentences) {
		if !empty && utf8.RuneCountInString(line+word) >= width {
			p.line(s, "%s", line)
			line, empty = indent, true
		}
		if !empty {
			line += " "
		}
		line, empty = line+word, false
	}
	p.line(s, "%s", line)
}

// textCell is one entry of a table.
type textCell struct {
	text  string
	style style
}

// table prints rows in columns. Each letter of align is l or r, for one column.
func (p *printer) table(align string, rows [][]textCell) {
	widths := make([]int, len(align))
	for _, row := range rows {
		for i := range row {
			row[i].text = wording.Printable(row[i].text, longestText)
			widths[i] = max(widths[i], utf8.RuneCountInString(row[i].text))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			if widths[i] == 0 {
				continue
			}
			padding := strings.Repeat(" ", widths[i]-utf8.RuneCountInString(cell.text))
			if align[i] == 'r' {
				line.WriteString("  " + padding + p.paint(cell.style, cell.text))
			} else {
				line.WriteString("  " + p.paint(cell.style, cell.text) + padding)
			}
		}
		p.text.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
}

func headerRow(titles ...string) []textCell {
	row := make([]textCell, len(titles))
	for i, title := range titles {
		row[i] = textCell{title, faintStyle}
	}
	return row
}

// partTitles heads the columns of some parts.
func partTitles(parts []view.Part) (titles []string) {
	for _, part := range parts {
		titles = append(titles, part.Words)
	}
	return titles
}

// partCells are the cells of one row under those titles.
func (p *printer) partCells(parts []view.Part, t view.Totals) (cells []textCell) {
	for _, part := range parts {
		cells = append(cells, p.amountCell(part.Of(t), outcomeStyles[part.Outcome]))
	}
	return cells
}

// amountCell is a tally in a table, where nothing is a quiet dash.
func (p *printer) amountCell(t view.Tally, s style) textCell {
	switch {
	case t.Contexts == 0:
		return textCell{"-", faintStyle}
	case p.Sized:
		return textCell{wording.Bytes(t.Bytes), s}
	default:
		return textCell{wording.Number(t.Contexts), s}
	}
}

// Printable makes one line safe for a terminal, and cuts it to at most limit characters.
func Printable(line string, limit int) string { return wording.Printable(line, limit) }
