package load

import (
	"bytes"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"ccgview/ccg/load/fault"
)

// everyFormat pairs a file of each format with what it needs to resolve.
var everyFormat = []struct {
	name, with string
	text       bool
}{
	{"tiny.profraw", "tiny.debug", false},
	{"tiny.debug", "tiny.profraw", false},
	{"v3.memprofdata", "", false},
	{"matched.o", "", false},
	{"libmatched.a", "", false},
	{"index.thinlto.bc", "", false},
	{"index.ll", "", true},
	{"matched22.ll", "", true},
	{"raw.yaml", "", true},
	{"indexed.yaml", "", true},
	{"names.txt", "v3.memprofdata", true},
}

func utf16(order unicode.Endianness) func([]byte) []byte {
	return func(data []byte) []byte {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes(data)
		return encoded
	}
}

func lineEnds(end string) func([]byte) []byte {
	return func(data []byte) []byte { return bytes.ReplaceAll(data, []byte("\n"), []byte(end)) }
}

func TestHowFilesAreSavedChangesNothing(t *testing.T) {
	ways := []struct {
		name string
		text bool
		save func([]byte) []byte
	}{
		{"gzip", false, gzipped},
		{"zstd", false, zstdOf},
		{"two gzip members", false, func(d []byte) []byte { return append(gzipped(d[:9]), gzipped(d[9:])...) }},
		{"BOM", true, func(d []byte) []byte { return append([]byte("\xef\xbb\xbf"), d...) }},
		{"CRLF", true, lineEnds("\r\n")},
		{"trailing blanks", true, lineEnds(" \t\n")},
		{"no last line end", true, bytes.TrimSpace},
		{"UTF-16BE", true, utf16(unicode.BigEndian)},
		{"PowerShell, then zstd", true, func(d []byte) []byte { return zstdOf(utf16(unicode.LittleEndian)(lineEnds("\r\n")(d))) }},
	}
	for _, f := range everyFormat {
		want := mustLoad(t, fixtures(t, f.with+" "+f.name)...)
		for _, way := range ways {
			if way.text && !f.text {
				continue
			}
			got, err := loadAll(append(fixtures(t, f.with), fileOf(f.name, way.save(fixture(t, f.name))))...)
			if err != nil {
				t.Errorf("%s with %s: %v", f.name, way.name, err)
				continue
			}
			got.Files = want.Files
			if !sameInputs(got, want) {
				t.Errorf("%s reads differently with %s", f.name, way.name)
			}
		}
	}
}

func TestDamagedCompression(t *testing.T) {
	for _, f := range everyFormat {
		for name, compress := range map[string]func([]byte) []byte{"gzip": gzipped, "zstd": zstdOf} {
			// Padding keeps the damage beyond the part that is sniffed.
			plain := fixture(t, f.name)
			if f.text {
				plain = append(plain, bytes.Repeat([]byte("\n"), 4*headSize)...)
			}
			data := compress(plain)
			_, err := loadAll(fileOf(f.name, data[:len(data)-6]))
			expectFault(t, err, "the "+name+" data is cut off")
			data[len(data)-1]++
			_, err = loadAll(fileOf(f.name, data))
			expectFault(t, err, "the "+name+" data is damaged")
		}
	}
}

// A cut may lose only what is not needed, such as the end of a symbol table.
func TestCutFilesAreNeverMisread(t *testing.T) {
	for _, name := range []string{"tiny.profraw", "v3.memprofdata", "matched.o", "libmatched.a", "matched22.ll", "matched19.ll"} {
		data := fixture(t, name)
		with := fixtures(t, "tiny.debug")
		want := mustLoad(t, append(with, fileOf(name, data))...)
		for end := 0; end < len(data); end += 13 {
			got, err := loadAll(append(with, fileOf(name, data[:end]))...)
			if err != nil {
				expectFault(t, err, "")
			} else if !reflect.DeepEqual(got.Program, want.Program) || !reflect.DeepEqual(got.Profile, want.Profile) {
				t.Errorf("%s is misread when cut at byte %d", name, end)
			}
		}
	}
}

func TestLimits(t *testing.T) {
	usual := limits
	t.Cleanup(func() { limits = usual })
	padded := []byte(otherProgram + strings.Repeat("\n", 1<<20))
	for _, c := range []struct {
		shrink func()
		data   []byte
		want   string
	}{
		{func() { limits.size = 1000 }, padded, "the file is larger than the limit of 1000 bytes"},
		{func() { limits.size = 100_000 }, gzipped(padded), "the decompressed file is larger than the limit of 100000 bytes"},
		{func() { limits.size = 100_000 }, zstdOf(padded), "the decompressed file is larger"},
		{func() { limits.freeExpansion, limits.ratio = 100_000, 100 }, gzipped(padded), "expands more than the limit of 100 times"},
		{func() { limits.inMemory = 1000 }, gzipped(fixture(t, "matched.o")), "held in memory, is larger than the limit of 1000 bytes"},
		{func() { limits.depth = 2 }, padded, `a context in "main" is deeper than the limit of 2 frames`},
	} {
		limits = usual
		mustLoad(t, fileOf("large", c.data))
		c.shrink()
		_, err := loadAll(fileOf("large", c.data))
		expectFault(t, err, c.want)
	}
}

// watched records the reads of a file, and fails those from some offset on.
type watched struct {
	data   []byte
	failAt int64
	reads  int
}

func (w *watched) ReadAt(p []byte, offset int64) (int, error) {
	w.reads++
	if offset >= w.failAt {
		return 0, errors.New("the disk is gone")
	}
	return bytes.NewReader(w.data).ReadAt(p, offset)
}

func TestReadsLargePiecesAndReportsProgress(t *testing.T) {
	data := []byte(otherProgram + strings.Repeat("; a comment\n", 3*pieceSize/10))
	size := int64(len(data))
	w := &watched{data: data, failAt: size}
	var progress []int64
	_, err := Set{}.Add([]File{{Name: "dir/a.ll", Size: size, Data: w}}, Options{Progress: func(step string, done, total int64) {
		progress = append(progress, done)
		if step != "Reading a.ll" || total != size {
			t.Errorf("progress %q of %d", step, total)
		}
	}})
	if err != nil || w.reads > 5 || len(progress) < 4 || !slices.IsSorted(progress) || slices.Max(progress) != size {
		t.Errorf("%d reads, progress %v, error %v", w.reads, progress, err)
	}

	w.failAt = pieceSize
	_, err = loadAll(File{Name: "a.ll", Size: size, Data: w})
	expectFault(t, err, "a.ll: cannot be read: the disk is gone")
}

// FuzzLoad checks that any file, alone or beside a profile, gives a fault or
// valid inputs that survive being extracted.
func FuzzLoad(f *testing.F) {
	for _, format := range everyFormat {
		f.Add(fixture(f, format.name), format.with != "")
	}
	f.Add(gzipped([]byte(otherProgram)), false)
	f.Add(zstdOf([]byte(otherProgram)), true)
	f.Add(utf16(unicode.LittleEndian)([]byte(otherProgram)), false)
	withProfile, err := Set{}.Add(fixtures(f, "v3.memprofdata"), Options{})
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, data []byte, besideProfile bool) {
		var set Set
		if besideProfile {
			set = withProfile
		}
		var in *Inputs
		set, err := set.Add([]File{fileOf("fuzz", data)}, Options{})
		if err == nil {
			in, err = set.Resolve(Options{})
		}
		var problem *fault.Error
		if errors.As(err, &problem) && problem.File != "" && problem.Next != "" {
			return
		} else if err != nil {
			t.Fatalf("no proper fault: %#v", err)
		}
		if _, err := loadAll(extractOf(t, in)); err != nil {
			t.Fatal(err)
		}
	})
}
