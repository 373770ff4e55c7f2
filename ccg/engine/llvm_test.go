package engine_test

import (
	"bytes"
	"strings"
	"testing"

	"ccgview/ccg/engine"
	"ccgview/ccg/load"
	"ccgview/ccg/profile/profiletest"
	"ccgview/ccg/report/llvm"
)

func TestHintedSizesOfAProfileHaveContextHashes(t *testing.T) {
	// This is what opt-22 prints after clang-22 has matched the same profile.
	const want = `MemProf hinting: NotCold full allocation context 8908123311877500814 with total size 48 is NotCold after cloning (context id 2)
MemProf hinting: Cold full allocation context 1263694453919343830 with total size 1000 is Cold after cloning (context id 1)
`
	data := profiletest.File(t, "v3.memprofdata")
	e := engine.New(nil)
	if _, err := e.Load([]load.File{{Name: "tiny", Size: int64(len(data)), Data: bytes.NewReader(data)}}, true); err != nil {
		t.Fatal(err)
	}
	if _, err := e.Analyse(engine.AnalyseRequest{Options: map[string]any{"ave-lifetime-cold-threshold": 1.0}}); err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	if err := latest(e).WriteLLVM(&got, llvm.Lines{HintedSizes: true}); err != nil || got.String() != want {
		t.Errorf("got %v and\n%s\nwant\n%s", err, got.String(), want)
	}
}
