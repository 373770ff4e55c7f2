package load

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestOpen(t *testing.T) {
	root := t.TempDir()
	for _, name := range []string{"b/z.ll", "b/deep/y.o", "b/.hidden", "b/.git/config", "a.txt", "hollow/.keep"} {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(name), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	files, closeAll, err := Open([]string{filepath.Join(root, "b"), "-", filepath.Join(root, "a.txt"), "-"}, strings.NewReader("piped"))
	if err != nil {
		t.Fatal(err)
	}
	defer closeAll()
	var got []string
	for _, f := range files {
		data, err := io.ReadAll(io.NewSectionReader(f.Data, 0, f.Size))
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, baseName(f.Name)+"="+string(data))
		if f.InFolder != strings.HasPrefix(string(data), "b/") {
			t.Errorf("%s: InFolder is %t", f.Name, f.InFolder)
		}
	}
	if want := []string{"y.o=b/deep/y.o", "z.ll=b/z.ll", "standard input=piped", "a.txt=a.txt"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}

	for name, want := range map[string]string{"missing": "missing: there is no such file", "hollow": "hollow: the folder is empty"} {
		_, _, err := Open([]string{filepath.Join(root, name)}, nil)
		expectFault(t, err, want)
	}
}
