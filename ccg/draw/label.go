package draw

import (
	"strings"
	"unicode"

	"ccgview/ccg/internal/wording"
)

const (
	nameSize, detailSize = 12, 11
	// A name with more characters is broken, and a line with more is cut.
	longestUnbroken = 18
	longestLine     = 22
)

// breakName spreads a long name over three lines: its class, and two for the function.
func breakName(name string) (scope, first, second string) {
	if at := strings.Index(name, "::"); at > 0 && len([]rune(name)) > longestUnbroken {
		scope, name = wording.Printable(name[:at], longestLine-2)+"::", name[at+2:]
	}
	runes := []rune(name)
	if len(runes) <= longestUnbroken {
		return scope, "", name
	}
	// Of the places between two words, take the one nearest to the middle.
	middle := min(len(runes)/2+1, longestLine)
	best := 0
	for at := 4; at < min(len(runes)-2, longestLine); at++ {
		atCapital := unicode.IsUpper(runes[at]) && !unicode.IsUpper(runes[at-1])
		afterSeparator := strings.ContainsRune("_: ", runes[at-1]) && runes[at] != ':'
		between := atCapital || afterSeparator
		if between && max(at-middle, middle-at) < max(best-middle, middle-best) {
			best = at
		}
	}
	if best == 0 {
		best = middle
	}
	return scope, string(runes[:best]), wording.Printable(string(runes[best:]), longestLine)
}

func (l *look) fontSize(slot int) int {
	if slot <= copyLine && !l.is("more") {
		return nameSize
	}
	return detailSize
}

// size is that of the label's text, in whole pixels so that sums of sizes are exact.
func (l *look) size() size {
	var width, height int
	for slot, line := range l.lines {
		if line != "" {
			width = max(width, textWidth(line)*l.fontSize(slot)/100+1)
			height += l.fontSize(slot) + 2
		}
	}
	return size{float64(width), float64(height)}
}

// textWidth estimates a line's width in Helvetica, in percent of the font size.
func textWidth(text string) int {
	const firstWideScript = 0x2e80
	width := 0
	for _, r := range text {
		switch {
		case strings.ContainsRune(" !',./:;I[]\\fijlt|()-r", r):
			width += 28
		case strings.ContainsRune("mwMW", r):
			width += 84
		case r >= firstWideScript || r == '…':
			width += 100
		case r >= 'A' && r <= 'Z' || r > '~':
			width += 68
		default:
			width += 55
		}
	}
	return width
}
