package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestClone(t *testing.T) {
	const remark, size = "created clone make_buffer.memprof.1", "total size 3000000 is Cold after cloning (context id 1)"
	file := example("split.ll")
	if text := succeed(t, "clone", file); !strings.Contains(text, remark) || strings.Contains(text, size) {
		t.Errorf("the default is not the remarks alone:\n%s", text)
	}
	expectText(t, succeed(t, "clone", file, "--remarks", "--report-hinted-sizes"), remark, size)
	expectText(t, succeed(t, "clone", file, "--dump-ccg"), "CCG before cloning:", "call ptr @make_buffer(i64 1000)")
}

func TestGraphFormats(t *testing.T) {
	for extension, mark := range map[string]string{".svg": "<svg", ".PNG": "\x89PNG", ".dot": "digraph"} {
		out := filepath.Join(t.TempDir(), "graph"+extension)
		succeed(t, "graph", example("split.ll"), "-o", out)
		expectText(t, read(t, out), mark)
	}
}

func TestGraphStagesAndScopes(t *testing.T) {
	dot := func(args ...string) string {
		return succeed(t, append([]string{"graph", example("opposite.ll"), "-o", "-"}, args...)...)
	}
	for _, stage := range stageNames() {
		expectText(t, dot("--stage", stage), "digraph")
	}
	if dot("--stage=resolved") != dot("--stage=postbuild") || dot("--stage=before") == dot() {
		t.Error("the stage was not honoured")
	}
	for _, scope := range []string{"--alloc=make_keys", "--context=2", "--function=make_keys"} {
		if text := dot(scope); !strings.Contains(text, "make_keys") || strings.Contains(text, "make_values") {
			t.Errorf("%s drew:\n%s", scope, text)
		}
	}
}

func TestReport(t *testing.T) {
	file := example("opposite.ll")
	all, one := succeed(t, "report", file, "-o", "-"), succeed(t, "report", file, "--alloc", "make_keys", "-o", "-")
	expectText(t, all, "<svg", "make_keys", "make_values")
	if strings.Count(one, "<svg") >= strings.Count(all, "<svg") {
		t.Error("--alloc left nothing out")
	}
	if strings.Contains(all, filepath.Dir(file)) {
		t.Error("the report holds the input's folder")
	}
}

func TestOutputNeverReplacesAnInput(t *testing.T) {
	module := read(t, example("split.ll"))
	input := write(t, "module.dot", module)
	soft, hard := filepath.Join(t.TempDir(), "soft.dot"), filepath.Join(t.TempDir(), "hard.dot")
	if os.Symlink(input, soft) != nil || os.Link(input, hard) != nil {
		t.Fatal("cannot make links")
	}
	for _, args := range [][]string{
		{"graph", input, "-o", input}, {"report", input, "-o", soft}, {"graph", soft, "-o", input},
		{"graph", input, "-o", hard}, {"graph", filepath.Dir(input), "-o", input},
	} {
		if r := ccgview(t, args...); r.status != exitBadUsage || read(t, input) != module {
			t.Fatalf("%q: got %+v", args, r)
		}
	}

	redirected, err := os.Open(input)
	if err != nil {
		t.Fatal(err)
	}
	defer redirected.Close()
	var said bytes.Buffer
	if run(t.Context(), []string{"graph", "-", "-o", input}, redirected, &said, &said) != exitBadUsage || read(t, input) != module {
		t.Errorf("standard input was replaced: %s", &said)
	}
}

func TestAnEarlierOutputInTheInputFolderIsReplaced(t *testing.T) {
	folder := filepath.Dir(write(t, "module.ll", read(t, example("split.ll"))))
	out := filepath.Join(folder, "report.html")
	succeed(t, "report", folder, "-o", out)
	succeed(t, "report", folder, "-o", out)
	if entries, _ := os.ReadDir(folder); len(entries) != 2 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestAFailureKeepsTheOldOutput(t *testing.T) {
	out := write(t, "old.svg", "old")
	if r := ccgview(t, "graph", example("split.ll"), "--alloc", "nonsense", "-o", out); r.status == 0 || read(t, out) != "old" {
		t.Errorf("got %+v", r)
	}
}

func TestAPrivateOutputStaysPrivateAndALinkStaysALink(t *testing.T) {
	target, link := write(t, "private.dot", "old"), filepath.Join(t.TempDir(), "link.dot")
	if err := os.Symlink(target, link); err != nil {
		t.Fatal(err)
	}
	succeed(t, "graph", example("split.ll"), "-o", link)
	expectText(t, read(t, target), "digraph")
	if info, err := os.Stat(target); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("got %v, %v", info, err)
	}
}
