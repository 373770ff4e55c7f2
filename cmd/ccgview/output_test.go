package main

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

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

func TestOutputNeverReplacesAFileInAnInputFormat(t *testing.T) {
	for _, content := range []string{
		read(t, example("split.ll")), read(t, example("shop.ll.zst")), read(t, example("shop.memprofdata.zst")),
		read(t, example("shop.names.txt.zst")), "\x7fELF", "BC\xc0\xde", "\x81rforpm\xff", "!<arch>\n", "HeapProfileRecords:\n",
	} {
		out := write(t, "a.ll", content)
		for _, args := range [][]string{{"report", "-o", out, example("indirect.ll")}, {"page", "-o", out}} {
			if r := ccgview(t, args...); r.status != exitBadUsage || !strings.Contains(r.stderr, "would be lost") || read(t, out) != content {
				t.Errorf("%q over %.20q: got %+v", args, content, r)
			}
		}
	}
}

func TestEveryOutputReplacesAnEarlierOne(t *testing.T) {
	for _, name := range []string{"out.dot", "out.svg"} {
		out := filepath.Join(t.TempDir(), name)
		succeed(t, "graph", example("split.ll"), "-o", out)
		succeed(t, "graph", example("split.ll"), "-o", out)
	}
}

func TestAnInterruptLeavesOnlyTheOldOutput(t *testing.T) {
	out := write(t, "out.dot", "old")
	interrupted, interrupt := context.WithCancel(t.Context())
	interrupt()
	var said bytes.Buffer
	status := run(interrupted, []string{"graph", example("split.ll"), "-o", out}, nil, &said, &said)
	if entries, _ := os.ReadDir(filepath.Dir(out)); status != exitInterrupted || len(entries) != 1 || read(t, out) != "old" {
		t.Errorf("status %d, files %v: %s", status, entries, &said)
	}
}
