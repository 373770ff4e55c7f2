// Command dist writes a release into dist/: an archive for each system, the
// one-file page, the notices and their checksums. Run it with `make dist`,
// which builds the page first.
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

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
	manual, err := readManual()
	if err != nil {
		return err
	}
	files := map[string][]byte{"ccgview.html": page, noticesName: notices}
	for _, t := range targets {
		log.Printf("building for %s/%s", t.os, t.arch)
		name, archive, err := t.archive(append([]member{{noticesName, 0o644, notices}}, manual...))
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

func readManual() ([]member, error) {
	var manual []member
	repository := os.DirFS(".")
	for _, pattern := range []string{"*.md", "LICENSE*", "docs/*.*"} {
		names, err := fs.Glob(repository, pattern)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			data, err := fs.ReadFile(repository, name)
			if err != nil {
				return nil, err
			}
			manual = append(manual, member{name, 0o644, data})
		}
	}
	return manual, nil
}

// archive packs the command with its documents, in one folder.
func (t target) archive(documents []member) (name string, data []byte, err error) {
	scratch, err := os.MkdirTemp("", "ccgview-dist")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(scratch)

	command, extension, pack := "ccgview", ".tar.gz", tarball
	if t.os == "windows" {
		command, extension, pack = "ccgview.exe", ".zip", zipFile
	}
	built := filepath.Join(scratch, command)
	_, err = outputOf(t.env(), "go", "build", "-trimpath", "-buildvcs=auto", "-ldflags=-s -w", "-o", built, commandPackage)
	if err != nil {
		return "", nil, err
	}
	binary, err := os.ReadFile(built)
	if err != nil {
		return "", nil, err
	}

	name = "ccgview-" + t.os + "-" + t.arch
	members := append([]member{{command, 0o755, binary}}, documents...)
	for i := range members {
		members[i].name = name + "/" + members[i].name
	}
	data, err = pack(members)
	return name + extension, data, err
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
