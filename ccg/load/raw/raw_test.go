package raw_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/load/elfbin"
	"ccgview/ccg/load/fault/faulttest"
	"ccgview/ccg/load/raw"
	"ccgview/ccg/profile"
	"ccgview/ccg/profile/profiletest"
)

func binaries(t testing.TB, names ...string) (all []*elfbin.Binary) {
	t.Helper()
	for _, name := range names {
		data := profiletest.File(t, name)
		b, err := elfbin.Open(name, bytes.NewReader(data), int64(len(data)))
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, b)
	}
	return all
}

func symbolize(binaries []*elfbin.Binary, files ...[]byte) (*raw.Result, error) {
	var profiles []*raw.Profile
	for _, data := range files {
		p, err := raw.Read(bytes.NewReader(data))
		if err != nil {
			return nil, err
		}
		profiles = append(profiles, p)
	}
	results, err := raw.Symbolize(profiles, binaries)
	if err != nil {
		return nil, err
	}
	for _, other := range results[1:] {
		if results[0].Stacks, err = profile.MergeSpliced(results[0].Stacks, other.Stacks); err != nil {
			return nil, err
		}
	}
	return results[0], nil
}

func mustSymbolize(t *testing.T, files ...[]byte) *raw.Result {
	t.Helper()
	result, err := symbolize(binaries(t, "stripped.debug", "histogram.debug", "tiny.debug"), files...)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// asVersion3 removes the two histogram fields from each block of a dump in version 4 without histograms.
func asVersion3(data []byte) []byte {
	const oldBlock, newFields = 8 + 132, 12
	word := func(at int) int { return int(binary.LittleEndian.Uint64(data[at:])) }
	blocks := word(32) + 8
	old := bytes.Clone(data)
	old[8] = 3
	for i := range word(blocks - 8) {
		copy(old[blocks+i*oldBlock:], data[blocks+i*(oldBlock+newFields):][:oldBlock])
	}
	return old
}

func TestEveryVersion(t *testing.T) {
	version4 := profiletest.File(t, "tiny.profraw")
	for version, data := range map[int][]byte{3: asVersion3(version4), 4: version4, 5: profiletest.File(t, "histogram.profraw")} {
		if p, err := raw.Read(bytes.NewReader(data)); err != nil || p.Version != version || !raw.Sniff(data) {
			t.Fatalf("version %d: %+v, %v", version, p, err)
		}
		result := mustSymbolize(t, data)
		profiletest.Want(t, result.Stacks.Profile(), result.Symbols, profiletest.Tiny)
		if !maps.Equal(result.Symbols, profiletest.TinySymbols()) {
			t.Errorf("version %d: symbols are %v", version, result.Symbols)
		}
	}
}

// Both of tiny.cpp's stacks start in operator new and end in the C library.
// The third is the C++ library's own pool for exceptions.
func TestLossesAreGivenInBytesAndTheUsualOnesQuietly(t *testing.T) {
	data := profiletest.File(t, "tiny.profraw")
	result := mustSymbolize(t, data)
	if len(result.Notes) > 0 || !strings.HasPrefix(result.QuietNotes[0], "Left out 72.7 kB of 73.8 kB (1 of 3 recorded stacks)") {
		t.Errorf("the notes are %q, and the quiet ones %q", result.Notes, result.QuietNotes)
	}
	pool, larger := binary.LittleEndian.AppendUint64(nil, 72704), binary.LittleEndian.AppendUint64(nil, 95_000_000)
	notes := mustSymbolize(t, bytes.ReplaceAll(data, pool, larger)).Notes
	if len(notes) != 1 || !strings.HasPrefix(notes[0], "Left out 95.0 MB of") || !strings.Contains(notes[0], "fast_unwind_on_malloc=0") {
		t.Errorf("the notes are %q", notes)
	}
}

func TestTheRuntimesFrameNamesTheAllocator(t *testing.T) {
	got := mustSymbolize(t, profiletest.File(t, "tiny.profraw")).Stacks.Profile().Instructions
	if len(got) != 1 || got[0].Name != "_Znam" || got[0].Flags != ccg.New {
		t.Errorf("got %+v", got)
	}
}

// The scratch blocks were freed before each dump, and the large one is alive in both.
func TestDumpsOfOneProcessAddUp(t *testing.T) {
	result := mustSymbolize(t, bytes.Repeat(profiletest.File(t, "tiny.profraw"), 2))
	doubled := strings.NewReplacer("3 allocations, 48", "6 allocations, 96")
	profiletest.Want(t, result.Stacks.Profile(), result.Symbols, []string{doubled.Replace(profiletest.Tiny[0]), profiletest.Tiny[1]})
}

func TestRunsDoNotAddUp(t *testing.T) {
	first, second := profiletest.File(t, "tiny.profraw"), profiletest.File(t, "histogram.profraw")
	for _, files := range [][][]byte{{first, first}, {first, second}, {slices.Concat(first, second)}} {
		model := mustSymbolize(t, files...).Stacks.Model(nil)
		if model.Len() != 2 || model.Measure(0).Bytes+model.Measure(1).Bytes != 1048 {
			t.Errorf("%d contexts, the first with %+v", model.Len(), model.Measure(0))
		}
	}
}

func TestRunsOfOneBinaryAreJoined(t *testing.T) {
	data := profiletest.File(t, "tiny.profraw")
	result := mustSymbolize(t, data, data)
	first, second := profiletest.Tiny[0], profiletest.Tiny[1]
	profiletest.Want(t, result.Stacks.Profile(), result.Symbols, []string{first, first, second, second})
	if !strings.Contains(result.QuietNotes[0], "2 of 6 recorded stacks") {
		t.Errorf("notes are %q", result.QuietNotes)
	}
}

func TestAsksForTheRightBinary(t *testing.T) {
	wanted, other := binaries(t, "histogram.debug")[0].BuildID, binaries(t, "tiny.debug")[0].BuildID
	for _, c := range []struct {
		given, parts []string
		wrong        bool
	}{
		{nil, []string{"needs its binary", wanted}, false},
		{[]string{"tiny.debug"}, []string{wanted, "tiny.debug has build id " + other}, true},
		{[]string{"stripped.debug", "tiny.debug"}, []string{"stripped.debug has no debug info", wanted}, false},
	} {
		_, err := symbolize(binaries(t, c.given...), profiletest.File(t, "histogram.profraw"))
		faulttest.Want(t, err, c.parts...)
		if needs, ok := errors.AsType[*raw.NeedsBinary](err); !ok || needs.Wrong != c.wrong {
			t.Errorf("%v: got %#v", c.given, err)
		}
	}
}

func TestBadFiles(t *testing.T) {
	data := profiletest.File(t, "tiny.profraw")
	twice := bytes.Repeat(data, 2)
	for size := range twice {
		if size != len(data) {
			_, err := raw.Read(bytes.NewReader(twice[:size]))
			faulttest.Want(t, err, "byte ", "ends too early")
		}
	}
	_, err := raw.Read(strings.NewReader(string(data) + "and some text"))
	faulttest.Want(t, err, "a dump should start here")
	data[8] = 6
	_, err = raw.Read(bytes.NewReader(data))
	faulttest.Want(t, err, "byte 8", "version 6", "Update")
}

func TestStacksAreLimited(t *testing.T) {
	const blockSize = 144
	// dump has one context with an empty stack, which is listed last, and so many that claim one deep stack.
	dump := func(contexts, depth uint64) error {
		data := profiletest.File(t, "tiny.profraw")
		data = binary.LittleEndian.AppendUint64(data[:binary.LittleEndian.Uint64(data[32:])], contexts+1)
		data = append(append(data, 1), make([]byte, (contexts+1)*(8+blockSize)-1)...)
		binary.LittleEndian.PutUint64(data[40:], uint64(len(data)))
		data, _ = binary.Append(data, binary.LittleEndian, slices.Concat([]uint64{2, 0, depth}, make([]uint64, depth), []uint64{1, 0}))
		binary.LittleEndian.PutUint64(data[16:], uint64(len(data)))
		_, err := raw.Read(bytes.NewReader(data))
		return err
	}
	if err := dump(1, profile.MaxDepth); err != nil {
		t.Fatal(err)
	}
	faulttest.Want(t, dump(1, profile.MaxDepth+1), "1000001 frames")
	faulttest.Want(t, dump(2000, profile.MaxDepth), "more frames in all")
}

func FuzzRead(f *testing.F) {
	data := profiletest.File(f, "tiny.profraw")
	f.Add(data)
	f.Add(slices.Concat(data, asVersion3(data)))
	tiny := binaries(f, "tiny.debug")
	f.Fuzz(func(t *testing.T, data []byte) {
		if result, err := symbolize(tiny, data); err != nil {
			faulttest.Want(t, err)
		} else {
			profiletest.WantUsable(t, result.Stacks.Profile(), nil)
		}
	})
}
