package main

import (
	"bytes"
	"errors"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func output(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	text, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, text)
	}
	return strings.TrimSpace(string(text))
}

func contentOf(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// `make test-wasm` also runs all the core's tests on rewritten code.
func TestRewrittenProgramResumesEverywhere(t *testing.T) {
	path := filepath.Join(t.TempDir(), "resume.wasm")
	build := exec.Command("go", "build", "-o", path, "testdata/resume.go")
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	output(t, build)
	built := contentOf(t, path)
	if err := rewriteFile(path); err != nil {
		t.Fatal(err)
	}

	run := exec.Command(filepath.Join(output(t, exec.Command("go", "env", "GOROOT")), "lib/wasm/go_js_wasm_exec"), path)
	run.Env = []string{"PATH=" + os.Getenv("PATH")}
	// nested: 100·6·12 + 10·7·12 + 3·16.
	const want = "8088 oeo eoeo 1001 7;8;1 true;0 false; 1 true;0 false; doomed 55"
	if got := output(t, run); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}

	tested := slices.Contains(testedReleases, version.Lang(runtime.Version()))
	if changed := !bytes.Equal(contentOf(t, path), built); changed != tested {
		t.Errorf("with %s, the module changed: %v", runtime.Version(), changed)
	}
	if err := rewriteFile(path); tested && (err == nil || !strings.Contains(err.Error(), "have Go's switch")) {
		t.Errorf("a module without Go's switches gave %v", err)
	}

	future := bytes.ReplaceAll(built, []byte(version.Lang(runtime.Version())), []byte("go1.99"))
	if err := errors.Join(os.WriteFile(path, future, 0o600), rewriteFile(path)); err != nil || !bytes.Equal(contentOf(t, path), future) {
		t.Errorf("a module from an untested release was not left alone: %v", err)
	}
}

func TestLoopsNestAroundTheirHeads(t *testing.T) {
	// 0 → 3 → 1 → 2 → 3, as Go lays out a loop, with 2 → 1 inside it, and 3 → 4 leaving.
	jumps := [][]int{{3}, {2}, {1, 3}, {1, 4}, {}}
	f := &function{segments: make([]segment, len(jumps))}
	f.segments[0].resumable = true
	for index, targets := range jumps {
		for _, target := range targets {
			f.segments[index].steps = append(f.segments[index].steps, step{target: target})
		}
	}
	e := &emitter{function: f}
	e.survey(nest(f))
	if want := [][]int{{}, {3, 1}, {3, 1}, {3}, {}}; !slices.EqualFunc(e.loopsOf, want, slices.Equal) {
		t.Errorf("the segments are in the loops %v, want %v", e.loopsOf, want)
	}
	if want := []int{3, 2, 4, 1, stays}; !slices.Equal(e.next, want) {
		t.Errorf("the segments are followed by %v, want %v", e.next, want)
	}
}

func TestRefusesWhatItCannotRead(t *testing.T) {
	for module, want := range map[string]string{
		"\x7fELF":                          "not a WebAssembly module",
		magic + "\x0a\x09\x01":             "unexpected EOF",
		magic + "\x0a\x04\x01\x02\x00\xfd": "function 0: opcode 0xfd",
	} {
		if _, err := rewriteModule([]byte(module)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", module, err, want)
		}
	}
}
