package html

import (
	"errors"
	"regexp"
	"strings"
)

var (
	svgOutline   = regexp.MustCompile(`(?s)<svg [^>]*viewBox="[\d.]+ [\d.]+ ([\d.]+) ([\d.]+)"[^>]*>(.*)</svg>`)
	svgFiller    = regexp.MustCompile(`<!--.*?-->|<title>.*?</title>| (?:id|font-family)="[^"]*"| text-anchor="start"|\n`)
	svgGraphical = regexp.MustCompile(`</?(?:g|path|polygon|polyline|text)(?: (?:[a-np-z][a-z-]*|xml:space)="[^"<>]*")*/?>`)
)

// inlineSVG turns Graphviz's file into an element, which holds nothing but shapes and text.
func (w *htmlWriter) inlineSVG(svg, label string) (markup, error) {
	parts := svgOutline.FindStringSubmatch(svg)
	if parts == nil {
		return "", errors.New("a drawing for the report is not SVG")
	}
	content := svgFiller.ReplaceAllString(parts[3], "")
	if strings.Contains(svgGraphical.ReplaceAllString(content, ""), "<") {
		return "", errors.New("a drawing for the report holds more than shapes and text")
	}
	return w.fill("drawing", holes{"label": label, "width": parts[1], "height": parts[2], "content": markup(content)}), nil
}
