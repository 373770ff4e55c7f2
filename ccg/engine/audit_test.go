package engine_test

import (
	"bytes"
	"reflect"
	"testing"

	"ccgview/ccg/engine"
	"ccgview/ccg/load"
)

func TestAnExtractKeepsABuildAndAPlan(t *testing.T) {
	for _, names := range [][]string{{"app"}, {"unhinted", "app.o"}, {"cloned.ll"}, {"app.o", "app.o.thinlto.bc"}} {
		paths := []string{"../load/testdata/audit/app.memprofdata"}
		for _, name := range names {
			paths = append(paths, "../load/testdata/audit/"+name)
		}
		files, closeFiles, err := load.Open(paths, nil)
		if err != nil {
			t.Fatal(err)
		}
		original, copied := engine.New(nil), engine.New(nil)
		must(original.Load(files, true))
		closeFiles()
		var extract bytes.Buffer
		if err := original.Extract(&extract); err != nil {
			t.Fatal(err)
		}
		must(copied.Load([]load.File{{Name: "demo", Size: int64(extract.Len()), Data: bytes.NewReader(extract.Bytes())}}, true))
		want, got := must(original.Analyse(engine.AnalyseRequest{})), must(copied.Analyse(engine.AnalyseRequest{}))
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\ngot  %+v\nwant %+v", names, got, want)
		}
	}
}
