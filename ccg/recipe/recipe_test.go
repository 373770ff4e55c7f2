package recipe

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"io"
	"regexp"
	"slices"
	"testing"
	"time"
)

func TestAConfigurationNamesOnlyFilesOfItsFolder(t *testing.T) {
	for _, allocator := range append([]Allocator{{}}, Allocators...) {
		for _, replan := range [][]string{nil, {"--best-plan"}} {
			files := Hinted{Allocator: allocator, Replan: replan}.Files()
			present := []string{ProfileName}
			for _, file := range files[1:] {
				present = append(present, file.Name)
			}
			var named []string
			for _, match := range regexp.MustCompile(`<CFGDIR>/(\S+)`).FindAllSubmatch(files[0].Data, -1) {
				named = append(named, string(match[1]))
			}
			slices.Sort(named)
			slices.Sort(present)
			if !slices.Equal(named, present) {
				t.Errorf("with %q and %q, it names %q beside %q", allocator.Name, replan, named, present)
			}
		}
	}
}

func TestAFolderStaysTextInACommand(t *testing.T) {
	const want = `CXX="clang++-22 --config=$PWD/\$(x)\"/clang.cfg" cmake -B final && cmake --build final`
	if got := BuildCommand(`$(x)"`, "final"); got != want {
		t.Errorf("got %s", got)
	}
}

func TestAnArchiveKeepsTheScriptExecutable(t *testing.T) {
	packed, err := Archive("tuned", []File{{Name: "replan", Data: []byte("exit"), Executable: true}}, time.Unix(1000, 0))
	if err != nil {
		t.Fatal(err)
	}
	plain, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	archive := tar.NewReader(plain)
	header, err := archive.Next()
	if data, _ := io.ReadAll(archive); err != nil || header.Name != "tuned/replan" || header.Mode != 0o755 || string(data) != "exit" {
		t.Errorf("got %+v with %q, %v", header, data, err)
	}
}
