package wording

import (
	"unicode"
	"unicode/utf8"
)

// Printable cuts text to at most limit characters, and replaces those that
// would not show as themselves, such as controls and bytes that are not UTF-8.
func Printable(text string, limit int) string {
	var runes []rune
	for _, r := range text {
		if len(runes) == limit {
			runes[limit-1] = '…'
			break
		}
		if !unicode.IsGraphic(r) {
			r = utf8.RuneError
		}
		runes = append(runes, r)
	}
	return string(runes)
}
