package indexed

import (
	"bytes"
	"encoding/binary"
	"os"
	"testing"

	"ccgview/ccg/load/fault/faulttest"
)

// countersOf returns a file up to the end of its PGO counters. LLVM 22 and 23 each wrote theirs from pgo.proftext.
func countersOf(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data[:binary.LittleEndian.Uint64(data[firstTailAt:])]
}

func TestCountersOfLLVM23AreWrittenAsLLVM22WritesThem(t *testing.T) {
	const header = 72
	want := countersOf(t, "pgo13.profdata")
	got, err := asWrittenContainer(countersOf(t, "pgo14.profdata"))
	if err != nil {
		t.Fatal(err)
	}
	if got[len(magic)] != 13 || !bytes.Equal(got[pgoTableAt:memProfAt], want[pgoTableAt:memProfAt]) ||
		!bytes.Equal(got[header:], want[header:]) {
		t.Errorf("got\n%x\nwant\n%x", got, want)
	}
}

func TestDamagedCountersGiveAFaultOrAFile(t *testing.T) {
	data := countersOf(t, "pgo14.profdata")
	for at := range data {
		damaged := bytes.Clone(data)
		damaged[at] ^= 0xc1
		if _, err := asWrittenContainer(damaged); err != nil {
			faulttest.Want(t, err)
		}
	}
}
