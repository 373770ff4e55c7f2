package graphviz

import (
	"bytes"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"strings"
	"testing"

	"ccgview/cmd/ccgview/internal/graphviz/lazy"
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

// Package lazy leans on the linker and on the order of initialization, so
// these are the tests to watch when Go or go-graphviz is upgraded.

func TestInitializationWaitsIfPostponed(t *testing.T) {
	trace := runAlone(t, "^$", "GODEBUG=inittrace=1")
	if !strings.Contains(trace, "init os @") {
		t.Fatalf("no trace of initialization:\n%s", trace)
	}
	if early := strings.Contains(trace, "init github.com/goccy/go-graphviz"); early == lazy.Postponed {
		t.Errorf("go-graphviz was initialized at start-up: %v\n%s", early, trace)
	}
}

func TestMachineCodeStaysOutOfTheSharedFolder(t *testing.T) {
	if shared := os.Getenv("SHARED_FOLDER"); shared != "" {
		before := os.Getenv("TMPDIR")
		lazy.Init()
		if after := os.Getenv("TMPDIR"); before != shared || after != shared {
			t.Errorf("the temporary folder is %s, then %s", before, after)
		}
		return
	}
	shared := t.TempDir()
	runAlone(t, t.Name(), "TMPDIR="+shared, "SHARED_FOLDER="+shared)
	if left, err := os.ReadDir(shared); err != nil || len(left) > 0 {
		t.Errorf("the folder has %v, %v", left, err)
	}
}

// runAlone runs tests in a new process.
func runAlone(t *testing.T, tests string, environment ...string) string {
	cmd := exec.Command(os.Args[0], "-test.run="+tests)
	cmd.Env = append(os.Environ(), environment...)
	printed, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}
	return string(printed)
}
