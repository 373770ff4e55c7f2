// Command dist writes a release into dist/: an archive for each system, the
// one-file page, the notices and their checksums. Run it with `make dist`,
// which builds the page first.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"testing/fstest"
	"time"

	"ccgview/static"
)

const (
	folder         = "dist"
	commandPackage = "./cmd/ccgview"
	noticesName    = "NOTICES.txt"
)

type target struct{ os, arch string }

var targets = []target{
	{"linux", "amd64"}, {"linux", "arm64"}, {"darwin", "amd64"}, {"darwin", "arm64"}, {"windows", "amd64"},
}

func (t target) env() []string { return []string{"GOOS=" + t.os, "GOARCH=" + t.arch, "CGO_ENABLED=0"} }

func main() {
	log.SetFlags(0)
	log.SetPrefix("dist: ")
	only := flag.String("notices", "", "write nothing but the notices, to this `file`")
	flag.Parse()

	text, err := notices()
	switch {
	case err != nil:
	case *only != "":
		err = os.WriteFile(*only, text, 0o666)
	default:
		err = release(text)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func release(notices []byte) error {
	page, err := static.Page(static.Preload{})
	if err != nil {
		return err
	}
	files := map[string][]byte{"ccgview.html": page, noticesName: notices}
	for _, t := range targets {
		log.Printf("building for %s/%s", t.os, t.arch)
		name, archive, err := t.archive(notices)
		if err != nil {
			return err
		}
		files[name] = archive
	}

	var sums []byte
	for _, name := range slices.Sorted(maps.Keys(files)) {
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(files[name]), name)
	}
	files["SHA256SUMS"] = sums

	if err := errors.Join(os.RemoveAll(folder), os.Mkdir(folder, 0o777)); err != nil {
		return err
	}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// memberTime is fixed, so that the same commit gives the same archives.
var memberTime = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// archive packs the command with the notices and the manual, in one folder.
func (t target) archive(notices []byte) (name string, data []byte, err error) {
	binary, err := t.build()
	if err != nil {
		return "", nil, err
	}
	name = "ccgview-" + t.os + "-" + t.arch
	members := fstest.MapFS{}
	add := func(member string, mode fs.FileMode, data []byte) {
		members[path.Join(name, member)] = &fstest.MapFile{Data: data, Mode: mode, ModTime: memberTime}
	}
	add(".", fs.ModeDir|0o755, nil)
	add("docs", fs.ModeDir|0o755, nil)
	add(noticesName, 0o644, notices)
	for _, pattern := range []string{"*.md", "LICENSE*", "docs/*.*"} {
		documents, _ := fs.Glob(os.DirFS("."), pattern) // the pattern is well formed
		for _, document := range documents {
			text, err := os.ReadFile(document)
			if err != nil {
				return "", nil, err
			}
			add(document, 0o644, text)
		}
	}

	var out bytes.Buffer
	if t.os == "windows" {
		add("ccgview.exe", 0o755, binary)
		archive := zip.NewWriter(&out)
		err = errors.Join(archive.AddFS(members), archive.Close())
		return name + ".zip", out.Bytes(), err
	}
	add("ccgview", 0o755, binary)
	compressor := gzip.NewWriter(&out)
	archive := tar.NewWriter(compressor)
	err = errors.Join(archive.AddFS(members), archive.Close(), compressor.Close())
	return name + ".tar.gz", out.Bytes(), err
}

// build returns the command.
func (t target) build() ([]byte, error) {
	built := filepath.Join(folder, "command")
	defer os.Remove(built)
	_, err := outputOf(t.env(), "go", "build", "-trimpath", "-buildvcs=auto", "-ldflags=-s -w", "-o", built, commandPackage)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(built)
}

func outputOf(env []string, command ...string) (string, error) {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Env = append(os.Environ(), env...)
	cmd.Stderr = os.Stderr
	printed, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", cmd, err)
	}
	return string(printed), nil
}
