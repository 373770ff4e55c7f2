package indexed_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"runtime"
	"testing"
	"testing/iotest"

	"ccgview/ccg/load/fault/faulttest"
	"ccgview/ccg/load/indexed"
	"ccgview/ccg/profile/profiletest"
)

var versions = map[string]int{
	"v0.memprofdata": 0, "v1.memprofdata": 1, "v2.memprofdata": 2, "v3.memprofdata": 3, "v4.memprofdata": 4, "full-pgo.memprofdata": 3,
}

func read(data []byte) error {
	_, _, err := indexed.Read(bytes.NewReader(data))
	return err
}

func TestEveryVersion(t *testing.T) {
	for name, want := range versions {
		t.Run(name, func(t *testing.T) {
			data := profiletest.File(t, name)
			p, version, err := indexed.Read(iotest.DataErrReader(iotest.OneByteReader(bytes.NewReader(data))))
			if err != nil || version != want || !indexed.Sniff(data) {
				t.Fatalf("version %d, error %v", version, err)
			}
			profiletest.Want(t, p, profiletest.TinySymbols(), profiletest.Tiny)
		})
	}
}

func TestCutAnywhere(t *testing.T) {
	for name := range versions {
		data := profiletest.File(t, name)
		for size := range data {
			faulttest.Want(t, read(data[:size]), "byte ", "ends too early")
		}
	}
}

func TestHugeLengthsAllocateLittle(t *testing.T) {
	var before, after runtime.MemStats
	for name := range versions {
		data := profiletest.File(t, name)
		for at := 0; at+8 <= len(data); at += 4 {
			damaged := bytes.Clone(data)
			binary.LittleEndian.PutUint32(damaged[at:], math.MaxInt32)
			runtime.ReadMemStats(&before)
			p, _, err := indexed.Read(bytes.NewReader(damaged))
			runtime.ReadMemStats(&after)
			if used := after.TotalAlloc - before.TotalAlloc; used > 1<<20 {
				t.Fatalf("%s, byte %d: allocated %d bytes", name, at, used)
			}
			profiletest.WantUsable(t, p, err)
		}
	}
}

func TestBrokenStacks(t *testing.T) {
	data := profiletest.File(t, "v3.memprofdata")
	header := binary.LittleEndian.Uint64(data[40:])
	start, end := binary.LittleEndian.Uint64(data[header+8:]), binary.LittleEndian.Uint64(data[header+16:])
	jumps := 0
	for at := start; at < end; at += 4 {
		wrong := []int32{math.MinInt32, math.MaxInt32}
		if word := int32(binary.LittleEndian.Uint32(data[at:])); word < 0 {
			wrong, jumps = append(wrong, word-1, word+1), jumps+1
		}
		for _, word := range wrong {
			damaged := bytes.Clone(data)
			binary.LittleEndian.PutUint32(damaged[at:], uint32(word))
			faulttest.Want(t, read(damaged), "byte ", "call stack is broken")
		}
	}
	if jumps == 0 {
		t.Error("the fixture has no jump")
	}
}

func TestOtherProfilesAreExplained(t *testing.T) {
	faulttest.Want(t, read(profiletest.File(t, "pgo.profdata")), "no MemProf data", "-fmemory-profile")
	faulttest.Want(t, read([]byte("\x81rforpl\xff\x0a\x00\x00\x00\x00\x00\x00\x00")), "only PGO")

	data := profiletest.File(t, "v4.memprofdata")
	data[binary.LittleEndian.Uint64(data[40:])] = 5
	faulttest.Want(t, read(data), "MemProf version 5 is newer", "Update")
	data[8] = 15
	faulttest.Want(t, read(data), "byte 8", "version 15 is newer")
}

func TestFailingStream(t *testing.T) {
	source := io.MultiReader(bytes.NewReader(profiletest.File(t, "v3.memprofdata")[:100]), iotest.ErrReader(errors.New("disk gone")))
	_, _, err := indexed.Read(source)
	faulttest.Want(t, err, "byte 100", "disk gone")
}

func FuzzRead(f *testing.F) {
	for name := range versions {
		f.Add(profiletest.File(f, name))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		p, _, err := indexed.Read(bytes.NewReader(data))
		profiletest.WantUsable(t, p, err)
	})
}
