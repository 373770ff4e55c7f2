package wording

import (
	_ "embed"
	"encoding/json"
	"testing"

	"ccgview/ccg"
)

// web/tests/wording.spec.ts holds the page to the same cases.
//
//go:embed testdata/cases.json
var casesJSON []byte

type numberCases[N any] []struct {
	N    N
	Text string
}

func (cases numberCases[N]) check(t *testing.T, word func(N) string) {
	t.Helper()
	if len(cases) == 0 {
		t.Error("no cases")
	}
	for _, c := range cases {
		if got := word(c.N); got != c.Text {
			t.Errorf("%v reads %q, want %q", c.N, got, c.Text)
		}
	}
}

func TestWording(t *testing.T) {
	var cases struct {
		Bytes, PerThousand numberCases[uint64]
		Calls              numberCases[int]
		Copies             numberCases[int32]
		Places             []struct {
			File, Short, Full string
			Line, Column      uint32
			RelativeLine      bool
		}
	}
	if err := json.Unmarshal(casesJSON, &cases); err != nil || len(cases.Places) == 0 {
		t.Fatal("no places:", err)
	}
	cases.Bytes.check(t, Bytes)
	cases.PerThousand.check(t, func(n uint64) string { return Percent(n, 1000) })
	cases.Calls.check(t, func(n int) string { return Count(n, "call") })
	cases.Copies.check(t, Copy)
	for _, c := range cases.Places {
		at := ccg.Location{File: c.File, Line: c.Line, Column: c.Column, Relative: c.RelativeLine}
		if Place(at) != c.Short || FullPlace(at) != c.Full {
			t.Errorf("%+v reads %q and %q", c, Place(at), FullPlace(at))
		}
	}
}
