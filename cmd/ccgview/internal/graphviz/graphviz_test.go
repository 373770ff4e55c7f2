package graphviz

import (
	"bytes"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestRendersBothFormatsRepeatedly(t *testing.T) {
	const dot = `digraph { subgraph { caller -> callee } }`
	for range 2 {
		svg, err := Render(t.Context(), dot, "svg")
		if err != nil || !bytes.Contains(svg, []byte(">callee</text>")) {
			t.Fatalf("got %s, %v", svg, err)
		}
		data, err := Render(t.Context(), dot, "png")
		if err != nil {
			t.Fatal(err)
		}
		if size, err := png.DecodeConfig(bytes.NewReader(data)); err != nil || size.Height <= size.Width {
			t.Fatalf("two boxes above each other gave %+v, %v", size, err)
		}
	}
}

func TestPNGStrokesWhatIsNotFilled(t *testing.T) {
	data, err := Render(t.Context(), `digraph { a [label=" " shape=box style=rounded color="#ff0000" penwidth=4] }`, "png")
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	middle := picture.Bounds().Size().Div(2)
	inside, border := picture.At(middle.X, middle.Y), picture.At(middle.X, marginPoints*bestScale)
	if inside != (color.RGBA{255, 255, 255, 255}) || border != (color.RGBA{255, 0, 0, 255}) {
		t.Errorf("the box is %v with a border of %v", inside, border)
	}
}

func TestAnUnreadablyLargePNGIsRefused(t *testing.T) {
	if _, err := paintPNG([]byte(`{"bb": "0,0,460691,900"}`)); err == nil {
		t.Error("no error")
	}
}

func TestBadDOTIsAnError(t *testing.T) {
	if _, err := Render(t.Context(), "digraph { a -> ", "svg"); err == nil {
		t.Error("no error")
	}
}

// Package lazy leans on the linker, so this is the test to watch when Go or go-graphviz is upgraded.
func TestNothingIsInitializedAtStartUp(t *testing.T) {
	cmd := exec.Command(os.Args[0], "-test.run=^$")
	cmd.Env = append(os.Environ(), "GODEBUG=inittrace=1")
	trace, err := cmd.CombinedOutput()
	if err != nil || !strings.Contains(string(trace), "init os @") {
		t.Fatalf("no trace of initialization: %v\n%s", err, trace)
	}
	if strings.Contains(string(trace), "init github.com/goccy/go-graphviz") {
		t.Errorf("go-graphviz was initialized:\n%s", trace)
	}
}
