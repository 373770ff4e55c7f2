package load_test

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// The analysis builds on what the readers give it, so an import the other way would tie every format to it.
func TestReadersImportNoAnalysis(t *testing.T) {
	analysis := []string{"analysis", "audit", "engine", "explain", "planner", "replay", "tune"}
	checked := map[string]bool{}
	var check func(folder string)
	check = func(folder string) {
		if checked[folder] {
			return
		}
		checked[folder] = true
		p, err := build.ImportDir(folder, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range p.Imports {
			name, isOurs := strings.CutPrefix(path, "ccgview/ccg/")
			if slices.Contains(analysis, name) {
				t.Errorf("package %s, which is a reader or is imported by one, imports %s", p.Name, path)
			} else if isOurs {
				check(filepath.Join("..", name))
			}
		}
	}
	err := filepath.WalkDir("../load", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".go") && !strings.Contains(path, "testdata") {
			check(filepath.Dir(path))
		}
		return err
	})
	if err != nil || !checked[filepath.Join("..", "built")] {
		t.Errorf("the walk did not get to package built: %v", err)
	}
}
