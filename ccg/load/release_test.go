package load

import (
	"testing"

	"ccgview/ccg/load/code"
)

func TestProgramKnowsItsLLVM(t *testing.T) {
	for files, want := range map[string]int{"matched.o": 22, "v3.memprofdata matched.o": 22, "matched-full.o": 22, "index.thinlto.bc": 0} {
		if p := mustLoad(t, fixtures(t, files)...).Program; p.LLVM != want || p.OldestLLVM != want {
			t.Errorf("%s is from LLVM %d to %d, want %d", files, p.OldestLLVM, p.LLVM, want)
		}
	}
	for producer, want := range map[string]int{
		"LLVM23.1.2": 23, "LLVM19.1.7-rust-1.85.0": 19, "Debian clang version 19.1.7 (3)": 19, "clang version 24.0.0git": 24,
		"Apple clang version 17.0.0": 0, "APPLE_1_1700.0.13_0": 0, "LLVM": 0,
	} {
		if got := code.Release([]byte(producer)); got != want {
			t.Errorf("%q is LLVM %d, want %d", producer, got, want)
		}
	}
}
