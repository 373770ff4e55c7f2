package draw

import "strings"

// captionWidth, in characters, keeps a caption from widening any but the smallest drawing.
const captionWidth = 80

// Captioned returns a drawing's DOT with paragraphs under the picture, in place of any that it had.
func Captioned(dot string, paragraphs []string) string {
	var label strings.Builder
	for _, paragraph := range paragraphs {
		used := captionWidth
		for word := range strings.FieldsSeq(paragraph) {
			if used += 1 + len(word); used > captionWidth {
				label.WriteString("<br/>")
				used = len(word)
			} else {
				label.WriteString(" ")
			}
			label.WriteString(escape(word))
		}
	}
	if label.Len() == 0 {
		return dot
	}
	return strings.TrimSuffix(dot, "}\n") + "  label=<" + label.String() + ">\n}\n"
}
