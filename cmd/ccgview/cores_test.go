package main

import (
	"runtime"
	"strings"
	"testing"

	"ccgview/cmd/internal/callgraph"
)

func TestTheNumberOfCoresChangesNoResult(t *testing.T) {
	var module strings.Builder
	if err := callgraph.Random(callgraph.Recipe{Seed: 1, Functions: 3000, Depth: 10, Contexts: 9000}).Write(&module); err != nil {
		t.Fatal(err)
	}
	const audited = "../../ccg/load/testdata/audit/app"
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, files := range [][]string{
		{write(t, "random.ll", module.String())},
		{example("shop.memprofdata.zst"), example("shop.a.zst")},
		{audited + ".memprofdata", audited},
	} {
		args := append([]string{"summary", "--json", "--top", "0"}, files...)
		runtime.GOMAXPROCS(1)
		want := succeed(t, args...)
		runtime.GOMAXPROCS(3)
		if succeed(t, args...) != want {
			t.Errorf("three cores give another summary of %s than one", files)
		}
	}
}
