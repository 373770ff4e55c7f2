//go:build parity

package parity_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg/engine"
	"ccgview/ccg/engine/enginetest"
	"ccgview/ccg/load"
)

// The program's library is under the system's headers, and has no namespace that gives it away.
func TestADemoOfJSONNamesWhatItsInputsName(t *testing.T) {
	p := linked(t, "json")
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	file := func(name string, data []byte) load.File {
		return load.File{Name: name, Size: int64(len(data)), Data: bytes.NewReader(data)}
	}
	rowsOf := func(files ...load.File) (e *engine.Engine, owners, rows []string) {
		e = engine.New(nil)
		_, err := e.Load(files, true)
		check(err)
		_, err = e.Analyse(engine.AnalyseRequest{})
		check(err)
		study, err := e.Latest()
		check(err)
		enginetest.CheckPlaces(t, study)
		summary, err := study.Summary(0)
		check(err)
		for _, o := range summary.Owners {
			owners = append(owners, o.Text())
		}
		for _, a := range summary.Allocations {
			rows = append(rows, a.Text()+a.Qualifier())
		}
		for _, o := range summary.Obstacles {
			rows = append(rows, o.Text()+o.Qualifier()+o.Advice)
			if o.Near != nil && strings.Contains(o.Advice, "noinline") {
				t.Errorf("the advice edits %s: %s", o.Name, o.Advice)
			}
		}
		slices.Sort(owners)
		return e, owners, rows
	}
	paths, err := filepath.Glob(filepath.Join(p.Objects, "*.o"))
	check(err)
	var files []load.File
	for _, path := range append(paths, p.Indexed) {
		data, err := os.ReadFile(path)
		check(err)
		files = append(files, file(path, data))
	}
	e, owners, rows := rowsOf(files...)
	if want := []string{"backup (main.cpp:14)", "settings (main.cpp:13)"}; !slices.Equal(owners, want) {
		t.Errorf("the owners are %q, want %q", owners, want)
	}
	var extract bytes.Buffer
	check(e.Extract(&extract))
	if _, demoOwners, demoRows := rowsOf(file("demo", extract.Bytes())); !slices.Equal(demoOwners, owners) || !slices.Equal(demoRows, rows) {
		t.Errorf("the demo has %q and %q\nwant %q and %q", demoOwners, demoRows, owners, rows)
	}
}
