package indexed_test

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"

	"ccgview/ccg/load/fault/faulttest"
	"ccgview/ccg/load/indexed"
	"ccgview/ccg/profile"
	"ccgview/ccg/profile/profiletest"
)

func whole(t *testing.T, names ...string) *indexed.File {
	t.Helper()
	f := &indexed.File{}
	for _, name := range names {
		if err := addIndexed(f, profiletest.File(t, name)); err != nil {
			t.Fatal(err)
		}
	}
	return f
}

func wantWritten(t *testing.T, f *indexed.File, want []string) {
	t.Helper()
	p, version, err := indexed.Read(bytes.NewReader(f.Encode(0)))
	if err != nil || version != 4 {
		t.Fatalf("version %d, error %v", version, err)
	}
	profiletest.Want(t, p, profiletest.TinySymbols(), want)
}

func TestEveryVersionIsWrittenAsVersion4(t *testing.T) {
	for name := range versions {
		t.Run(name, func(t *testing.T) { wantWritten(t, whole(t, name), profiletest.Tiny) })
	}
}

func TestOlderCompilersGetTheVersionsThatTheyRead(t *testing.T) {
	for llvm, want := range map[int][2]int{19: {12, 3}, 20: {12, 3}, 21: {12, 4}, 22: {13, 4}, 23: {13, 4}} {
		data := whole(t, "v4.memprofdata").Encode(llvm)
		p, version, err := indexed.Read(bytes.NewReader(data))
		if got := [2]int{int(data[8]), version}; err != nil || got != want {
			t.Fatalf("LLVM %d gets the container and MemProf versions %v, error %v", llvm, got, err)
		}
		profiletest.Want(t, p, profiletest.TinySymbols(), profiletest.Tiny)
	}
}

func TestContextsAloneMakeAFile(t *testing.T) {
	p, _, err := indexed.Read(bytes.NewReader(profiletest.File(t, "v3.memprofdata")))
	if err != nil {
		t.Fatal(err)
	}
	f := &indexed.File{}
	f.AddMissing(p)
	wantWritten(t, f, profiletest.Tiny)
	// LLVM's own file of the same run has the calls that the matcher needs.
	if ours, theirs := callsOf(f), callsOf(whole(t, "v4.memprofdata")); !slices.Equal(ours, theirs) || len(ours) == 0 {
		t.Errorf("the calls are %q, and in LLVM's file %q", ours, theirs)
	}
}

func callsOf(f *indexed.File) (calls []string) {
	f.SetCallees(func(places []profile.Frame) []uint64 {
		var call string
		for _, place := range places {
			call += profiletest.TinySymbols()[place.Function].Name + string(rune('0'+place.LineOffset))
		}
		calls = append(calls, call)
		return nil
	})
	return slices.Sorted(slices.Values(calls))
}

func TestPGOCountersAreKept(t *testing.T) {
	old := profiletest.File(t, "full-pgo.memprofdata")
	const header, memProfOffset = 72, 40
	counters := old[header:binary.LittleEndian.Uint64(old[memProfOffset:])]
	for _, order := range [][]string{{"full-pgo.memprofdata"}, {"v3.memprofdata", "full-pgo.memprofdata"}, {"full-pgo.memprofdata", "v2.memprofdata"}} {
		if !bytes.HasPrefix(whole(t, order...).Encode(0)[header:], counters) {
			t.Errorf("%q lose the counters", order)
		}
	}
	faulttest.Want(t, addIndexed(whole(t, "full-pgo.memprofdata"), old), "PGO counters too", "llvm-profdata merge")
}

func TestCalleesOutlastAnotherRewrite(t *testing.T) {
	f, callee := whole(t, "v3.memprofdata"), []uint64{0x1122334455667788}
	f.SetCallees(func([]profile.Frame) []uint64 { return callee })
	again := &indexed.File{}
	if err := addIndexed(again, f.Encode(0)); err != nil {
		t.Fatal(err)
	}
	if n := bytes.Count(again.Encode(0), binary.LittleEndian.AppendUint64(nil, callee[0])); n != len(callsOf(f)) {
		t.Errorf("%d of %d calls have the callee", n, len(callsOf(f)))
	}
}

func TestADamagedFileIsRefusedOrWrittenWhole(t *testing.T) {
	for name := range versions {
		data := profiletest.File(t, name)
		for at := range data {
			damaged, f := bytes.Clone(data), &indexed.File{}
			damaged[at] ^= 0x41
			if err := addIndexed(f, damaged); err != nil {
				faulttest.Want(t, err)
			} else if _, _, err := indexed.Read(bytes.NewReader(f.Encode(0))); err != nil {
				t.Errorf("%s, damaged at byte %d, is written as a file that cannot be read: %v", name, at, err)
			}
		}
	}
}

func addIndexed(f *indexed.File, data []byte) error {
	return f.AddIndexed(bytes.NewReader(data), int64(len(data)))
}
