package draw

import (
	"fmt"
	"html"
	"maps"
	"slices"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/internal/wording"
)

// The light colours of the design tokens. Files keep them; pages restyle by
// class, and know the three colours of text by these values.
const (
	textColor  = "#1b2028"
	mutedColor = "#5a6472"
	harmColor  = "#b4233c"
	paperColor = "#ffffff"
)

var kindStyles = [...]struct{ stroke, fill, arrowhead string }{
	ccg.None:    {mutedColor, paperColor, "normal"},
	ccg.NotCold: {"#9a5200", "#fdeed6", "empty"},
	ccg.Cold:    {"#0a62b0", "#dcedfc", "normal"},
	ccg.Mixed:   {mutedColor, "#eceef2", "normal"},
}

const (
	pixelsPerInch = 72.0
	// With more arrows, a careful layout takes minutes, so Graphviz is told to hurry.
	mostCurvedArrows = 1000
	// arrowLabelIndent keeps a label clear of the widest line.
	arrowLabelIndent = 5
)

// fontSheet goes into every SVG, and does for a file what tokens.css does for the page: boxes are laid out
// for Helvetica, and on a machine that has only DejaVu the text must be smaller to stay inside them.
const fontSheet = "data:text/css,@font-face{font-family:Scaled;src:local(DejaVu Sans);size-adjust:86%25}" +
	"text{font-family:Helvetica,Arial,Liberation Sans,Scaled,sans-serif}"

var dotHeader = fmt.Sprintf(`digraph ccg {
  graph [nodesep=%.2f pad=%.2f fontname=Helvetica fontsize=%d fontcolor=%q]
  graph [stylesheet=%q]
  node [width=0 height=0 margin="%.2f,%.2f" fontname=Helvetica]
  edge [fontname=Helvetica]
`, nodeGap/pixelsPerInch, outerPadding/pixelsPerInch, detailSize, mutedColor, fontSheet, paddingX/pixelsPerInch, paddingY/pixelsPerInch)

// dot writes the figure. Names appear only inside labels, and only through [escape].
func (l *layout) dot() string {
	f := l.figure
	var b strings.Builder
	b.WriteString(dotHeader)
	fmt.Fprintf(&b, "  graph [ranksep=%.2f]\n", l.gap()/pixelsPerInch)
	if len(f.arrows) > mostCurvedArrows {
		b.WriteString("  graph [nslimit=1 mclimit=0.1 splines=line]\n")
	} else {
		fmt.Fprintf(&b, "  graph [ratio=compress size=\"%.2f,1000000\"]\n", l.widthLimit()/pixelsPerInch)
	}
	families := map[ccg.NodeID][]string{}
	for _, at := range sortedPlaces(f.shapes) {
		id := at.shapeID()
		b.WriteString(f.shapes[at].dotShape(id))
		if at.isBox() {
			families[f.family(at.callee)] = append(families[f.family(at.callee)], id)
		}
	}
	for _, original := range slices.Sorted(maps.Keys(families)) {
		if members := families[original]; len(members) > 1 {
			fmt.Fprintf(&b, "  {rank=same %s [style=invis]}\n", strings.Join(members, " -> "))
		}
	}
	for _, at := range sortedPlaces(f.arrows) {
		f.writeArrow(&b, at, l.rise(at))
	}
	b.WriteString("}\n")
	return b.String()
}

func (f *figure) writeArrow(b *strings.Builder, at place, rise int) {
	l := f.arrows[at]
	from, to := at.ends()
	style := kindStyles[l.kind]
	headSize := 0.5 + l.width/10
	attributes := fmt.Sprintf("id=%q class=%q color=%q penwidth=%g arrowsize=%.2f",
		at.arrowID(), l.class(), style.stroke, l.width, headSize)
	head := "arrowhead"
	if rise < 0 {
		// Written backward, an arrow that closes a cycle cannot upset the ranks.
		from, to, head = to, from, "dir=back arrowtail"
	}
	if rise > 1 || rise < -1 {
		attributes += fmt.Sprint(" minlen=", max(rise, -rise))
	}
	attributes += " " + head + "=" + style.arrowhead
	if l.is("back") || rise <= 0 {
		attributes += " style=dashed"
	} else if l.is("tail") {
		attributes += " style=dotted"
	}
	if f.isLabelled(at) {
		attributes += " label=" + l.label("right", arrowLabelIndent)
	}
	// Heavy arrows are kept short and straight.
	fmt.Fprintf(b, "  %s -> %s [%s weight=%d]\n", from, to, attributes, int(l.width))
}

// isLabelled is false for an arrow between two copies of one call, since
// Graphviz can fail on a label within a rank.
func (f *figure) isLabelled(at place) bool {
	caller, callee := f.slots(at)
	return f.arrows[at].size().height > 0 && (at.caller == at.callee || caller != callee)
}

func (l *look) dotShape(id string) string {
	shape, style, width := "box", "filled,rounded", 1.0
	stroke, fill := kindStyles[l.kind].stroke, kindStyles[l.kind].fill
	switch {
	case l.is("more"):
		style, fill = style+",dotted", paperColor
	case l.is("inlined") && !l.is("stack"):
		shape, style = "box3d", "filled"
	}
	if l.is("nocall") {
		style += ",dashed"
	}
	if l.is("allocation") {
		width = 2
	}
	if l.is("stack") {
		shape += " peripheries=2"
	}
	if l.is("hinted") {
		fill = kindStyles[ccg.Cold].stroke
	}
	if l.is("obstacle") || l.is("wrong") {
		stroke, width = harmColor, 2.5
	}
	return fmt.Sprintf("  %s [id=%s class=%q shape=%s style=%q color=%q fillcolor=%q penwidth=%g label=%s]\n",
		id, id, l.class(), shape, style, stroke, fill, width, l.label("left", 0))
}

// label has a row for each line. The width is ours, since Graphviz measures only
// Latin letters. No cell may be empty: that corrupts the memory of go-graphviz.
func (l *look) label(align string, indent float64) string {
	var b strings.Builder
	b.WriteString(`<<table border="0" cellpadding="0" cellspacing="0">`)
	for slot, line := range l.lines {
		if line != "" {
			fmt.Fprintf(&b, `<tr><td align=%q width="%g" height="%d"><font point-size="%d" color=%q>%s</font></td></tr>`,
				align, l.size().width+indent, l.fontSize(slot)+2, l.fontSize(slot), l.color(slot), escape(line))
		}
	}
	b.WriteString("</table>>")
	return b.String()
}

func (l *look) color(slot int) string {
	switch {
	case l.is("hinted"):
		return paperColor
	case slot == blockedLine, slot == noteLine && (l.is("obstacle") || l.isArrow()):
		return harmColor
	case slot <= copyLine:
		return textColor
	}
	return mutedColor
}

// escape makes text literal in an HTML-like label, where Graphviz still expands \N and its like.
func escape(text string) string {
	return html.EscapeString(strings.ReplaceAll(wording.Printable(text, len(text)), `\`, `\\`))
}
