//go:build parity

package parity_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"ccgview/ccg/engine"
	"ccgview/ccg/engine/enginetest"
	"ccgview/ccg/load"
	"ccgview/ccg/view"
)

func TestFiguresAgreeOnRealInputs(t *testing.T) {
	for _, names := range [][]string{
		{"cppcheck.calls.ll.zst"}, {"ninja.calls.ll"}, {"yaml-cpp.calls.ll"},
		{"cppcheck.memprofdata.zst", "cppcheck.names.txt"}, {"ninja.memprofdata", "ninja.names.txt"}, {"yaml-cpp.memprofdata", "yaml-cpp.names.txt"},
		{"ninja.memprofdata", "ninja.calls.ll"}, {"yaml-cpp.memprofdata", "yaml-cpp.calls.ll"},
		{"cppcheck.memprofdata.zst", "cppcheck.calls.ll.zst"},
	} {
		t.Run(strings.Join(names, "+"), func(t *testing.T) {
			var files []load.File
			for _, name := range names {
				data, err := os.ReadFile(sharedPath(t, "real/"+name))
				if err != nil {
					t.Fatal(err)
				}
				files = append(files, load.File{Name: name, Size: int64(len(data)), Data: bytes.NewReader(data)})
			}
			var request engine.AnalyseRequest
			if names[0] == "cppcheck.memprofdata.zst" { // Its run was too short for the defaults.
				request.Options = view.Options{"ave-lifetime-cold-threshold": 0.0, "lifetime-access-density-cold-threshold": 2000.0}
			}
			e := engine.New(nil)
			if _, err := e.Load(files, true); err != nil {
				t.Fatal(err)
			}
			if _, err := e.Analyse(request); err != nil {
				t.Fatal(err)
			}
			study, err := e.Latest()
			if err != nil {
				t.Fatal(err)
			}
			t.Run("figures", func(t *testing.T) { enginetest.CheckFigures(t, study) })
			t.Run("places", func(t *testing.T) { enginetest.CheckPlaces(t, study) })
		})
	}
}
