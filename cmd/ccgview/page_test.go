package main

import (
	"testing"

	"github.com/spf13/cobra"
)

func TestWhatThePageIsGivenReadsLikeTheInputs(t *testing.T) {
	for _, files := range [][]string{{example("shop.ll.zst")}, {example("shop.memprofdata.zst"), example("shop.names.txt.zst")}} {
		cmd := &cobra.Command{}
		addSettings(cmd)
		if err := cmd.ParseFlags([]string{"--merge-clones=false"}); err != nil {
			t.Fatal(err)
		}
		preload, err := extractInputs(cmd, files, analysisNeeds{})
		if err != nil {
			t.Fatal(err)
		}
		if len(preload.Options) != 1 || preload.Options["merge-clones"] != false {
			t.Errorf("the options are %v", preload.Options)
		}
		want := decode[summaryJSON](t, append([]string{"summary"}, files...)...)
		got := decode[summaryJSON](t, "summary", write(t, "extract", string(preload.Files[0].Data)))
		if got.Totals != want.Totals || got.Obstacles[0].Function != want.Obstacles[0].Function {
			t.Errorf("%s: got %+v, want %+v", files, got, want)
		}
	}
}
