package load

import (
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"ccgview/ccg/load/fault"
)

// otherProgram has MemProf metadata, and nothing in common with the fixtures but main.
const otherProgram = `declare ptr @_Znwm(i64)
define void @main() {
  call ptr @_Znwm(i64 1), !callsite !{i64 1}, !memprof !{!{!{i64 1, i64 2}, !"cold"}, !{!{i64 1, i64 3, i64 4}, !"notcold"}}
  ret void
}
`

// typed are the fixtures that are short enough to stand here.
var typed = map[string]string{
	"names.txt":     "main\n_Z4makem\n_Z4grabm\n_Z7scratchv\n",
	"main.txt":      "main\n",
	"strangers.txt": "_Z5applev\n_Z4pearv\n",
	"orchard.txt":   "0000000000001000 T main\t/src/orchard.cpp:90\n0000000000002000 T _Z5applev\t/src/orchard.cpp:5\n",
	"other.ll":      otherProgram,
	"stranger.ll":   "define void @apple() {\n  ret void\n}\n",
	"stranger.yaml": "HeapProfileRecords:\n- GUID: apple\n  AllocSites:\n  - Callstack:\n" +
		"    - {Function: apple, LineOffset: 1, Column: 1, IsInlineFrame: false}\n    MemInfoBlock: {AllocCount: 1, TotalSize: 8}\n",
	"README":         "This folder holds the results of a run.\n",
	"mac.ll":         "; ModuleID = 'a'\r" + strings.ReplaceAll(otherProgram, "\n", "\r"),
	"coloured.txt":   "main\n\x1b[32m_Z4makem\x1b[0m\n",
	"empty":          "",
	"blank.ll":       "\xef\xbb\xbf \r\n",
	"results.tar.xz": "\xfd7zXZ\x00\x00\x04",
}

// fixture returns one of typed, or a file about the program tiny.cpp.
func fixture(t testing.TB, name string) []byte {
	t.Helper()
	if text, ok := typed[name]; ok {
		return []byte(text)
	}
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		data, err = os.ReadFile(filepath.Join("../profile/profiletest/testdata", name))
	}
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func fileOf(name string, data []byte) File {
	return File{Name: "/home/user/" + name, Size: int64(len(data)), Data: bytes.NewReader(data)}
}

// fixtures takes names with spaces between them. One that starts with a slash lay in a folder.
func fixtures(t testing.TB, names string) (files []File) {
	t.Helper()
	for name := range strings.FieldsSeq(names) {
		name, inFolder := strings.CutPrefix(name, "/")
		file := fileOf(name, fixture(t, name))
		file.InFolder = inFolder
		files = append(files, file)
	}
	return files
}

func loadAll(files ...File) (*Inputs, error) {
	set, err := Set{}.Add(files, Options{})
	if err != nil {
		return nil, err
	}
	return set.Resolve(Options{})
}

func mustLoad(t *testing.T, files ...File) *Inputs {
	t.Helper()
	inputs, err := loadAll(files...)
	if err != nil {
		t.Fatal(err)
	}
	return inputs
}

// expectFault checks that err names a file, holds the text, and has a next step.
func expectFault(t *testing.T, err error, text string) {
	t.Helper()
	var f *fault.Error
	if !errors.As(err, &f) || f.File == "" || f.Next == "" || !strings.Contains(err.Error(), text) {
		t.Errorf("got  %v\nwant a fault with %q", err, text)
	}
}

func gzipped(data []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write(data) // a buffer takes all
	_ = w.Close()
	return out.Bytes()
}

func zstdOf(data []byte) []byte { return zstd.EncodeTo(nil, data) }

// sameInputs compares what was read, and not where it can be read again.
func sameInputs(a, b *Inputs) bool {
	x, y := *a, *b
	x.profiles, y.profiles, x.outlook, y.outlook = nil, nil, nil, nil
	return reflect.DeepEqual(x, y) && reflect.DeepEqual(a.Outlook(), b.Outlook())
}
