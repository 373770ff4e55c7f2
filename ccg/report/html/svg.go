package html

import (
	"cmp"
	"errors"
	"regexp"
	"strings"
)

var (
	svgOutline = regexp.MustCompile(`(?s)<svg [^>]*viewBox="[\d.]+ [\d.]+ ([\d.]+) ([\d.]+)"[^>]*>(.*)</svg>`)
	// Graphviz's names would show as tooltips and clash between drawings, and the style sheet picks the font.
	svgNames     = regexp.MustCompile(`<!--.*?-->|<title>.*?</title>| (?:id|font-family)="[^"]*"`)
	svgGraphical = regexp.MustCompile(`</?(?:g|path|polygon|polyline|text)(?: (?:[a-np-z][a-z-]*|xml:space)="[^"<>]*")*/?>`)
)

// inlineSVG turns Graphviz's file into an element, which holds nothing but shapes and text.
func (w *htmlWriter) inlineSVG(svg, label string) markup {
	parts := svgOutline.FindStringSubmatch(svg)
	if parts == nil {
		w.err = cmp.Or(w.err, errors.New("a drawing for the report is not SVG"))
		return ""
	}
	content := svgNames.ReplaceAllString(parts[3], "")
	if strings.Contains(svgGraphical.ReplaceAllString(content, ""), "<") {
		w.err = cmp.Or(w.err, errors.New("a drawing for the report holds more than shapes and text"))
		return ""
	}
	return w.fill("drawing", holes{"label": label, "width": parts[1], "height": parts[2], "content": markup(content)})
}
