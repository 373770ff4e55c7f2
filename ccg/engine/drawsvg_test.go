//go:build !js

package engine

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/goccy/go-graphviz"

	"ccgview/ccg/ccgtest"
	"ccgview/ccg/view"
)

func (d tester) svg(t *testing.T, dot string) string {
	renderer, err := graphviz.New(t.Context())
	d.check(err)
	defer renderer.Close()
	graph, err := graphviz.ParseBytes([]byte(dot))
	d.check(err)
	defer graph.Close()
	var svg bytes.Buffer
	d.check(renderer.Render(t.Context(), graph, graphviz.SVG, &svg))
	return svg.String()
}

// textsByGroup reads an SVG file as XML, and lists the text elements of each group.
func (d tester) textsByGroup(svg string) map[string][]string {
	texts, decoder, group := map[string][]string{}, xml.NewDecoder(strings.NewReader(svg)), ""
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return texts
		}
		d.check(err)
		switch start, _ := token.(xml.StartElement); start.Name.Local {
		case "g":
			group = start.Attr[0].Value
		case "text":
			var text string
			d.check(decoder.DecodeElement(&text, &start))
			texts[group] = append(texts[group], text)
		}
	}
}

func TestTimelineHasALineForEachTextElement(t *testing.T) {
	everything := ccgtest.Shape{Layers: 5, Width: 3, Contexts: 12, Inlining: true, TailCalls: true, Indirect: true, Recursion: true}
	for seed := range uint64(8) {
		d := newTester(t, ccgtest.Generate(seed, everything))
		timeline := d.timeline(d.pane(0, ""))
		texts := d.textsByGroup(d.svg(t, timeline.DOT))
		for _, step := range timeline.Steps {
			for _, change := range step.Changes {
				if !strings.HasSuffix(change.Class, "absent") && len(change.Lines) != len(texts[change.ID]) {
					t.Fatalf("seed %d: %+v is for the texts %q", seed, change, texts[change.ID])
				}
			}
		}
	}
}

func TestDrawingsFitTheirPanes(t *testing.T) {
	// The page keeps a margin, gives before 45% of the width and after 55%, and crops below this scale.
	const margin, legible = 10, 0.8
	viewBox := regexp.MustCompile(`viewBox="\S+ \S+ (\S+ [^"]+)"`)
	deep := ccgtest.Shape{Layers: 9, Width: 6, Contexts: 150, Inlining: true, TailCalls: true, Indirect: true}
	for seed := range uint64(10) {
		d := newTester(t, ccgtest.Generate(seed, deep))
		for allocation := range d.current.Pass.Graph.Allocations {
			for stage, share := range map[string]float64{"before": 45.0 / 55, "after": 1} {
				request := d.pane(allocation, stage)
				request.Width, request.Height = 450, 300
				var width, height float64
				_, err := fmt.Sscan(viewBox.FindStringSubmatch(d.svg(t, d.draw(request).DOT))[1], &width, &height)
				d.check(err)
				if width*legible > share*float64(request.Width)-margin || height*legible > float64(request.Height)-margin {
					t.Errorf("seed %d, allocation %d: %s is %g by %g", seed, allocation, stage, width, height)
				}
			}
		}
	}
}

func TestAnSVGFileNarrowsDejaVuAsThePageDoes(t *testing.T) {
	tokens, err := os.ReadFile("../report/html/tokens.css")
	d := newTester(t, ccgtest.Parse(wrappedProgram))
	d.check(err)
	inPage := regexp.MustCompile(`size-adjust: (\d+)%`).FindSubmatch(tokens)
	svg := d.svg(t, d.draw(view.DrawRequest{}).DOT)
	if !regexp.MustCompile(`<\?xml-stylesheet href="data:text/css,[^"]*DejaVu[^"]*size-adjust:` + string(inPage[1]) + `%25`).MatchString(svg) {
		t.Errorf("no such style sheet in\n%.600s", svg)
	}
}
