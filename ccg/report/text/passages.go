package text

import (
	"strings"
	"unicode/utf8"

	"ccgview/ccg/view"
)

// passages prints lines of source as a compiler does, with the call underlined.
func (p *printer) passages(passages []view.Passage) {
	if len(passages) == 0 {
		return
	}
	p.heading("Source")
	for i, passage := range passages {
		if i > 0 {
			p.blank()
		}
		p.line(headingStyle, "  %s: %s", passage.Title, passage.Text())
		p.prose(missedStyle, "  ", passage.Warning)
		for j, line := range passage.Lines {
			number := passage.First + uint32(j)
			if number != passage.Line {
				p.line(faintStyle, "%7d | %s", number, line)
				continue
			}
			p.line(plainStyle, "%7d | %s", number, line)
			indent, width := utf8.RuneCountInString(passage.Before), utf8.RuneCountInString(passage.Call)
			if width == 0 {
				indent, width = len(line)-len(strings.TrimLeft(line, " ")), 1
			}
			p.line(goodStyle, "%7s | %*s^%s %s", "", indent, "", strings.Repeat("~", width-1), passage.Figures)
		}
	}
}
