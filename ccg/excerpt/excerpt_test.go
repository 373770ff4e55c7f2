package excerpt

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const code = "// secret above\n\n\n\nchar *make() {\n\treturn new char[8];\n}\n\n\n// secret below\n"

var newAt = Position{Line: 6, Column: 9}

func given(namesAndTexts ...string) *Files {
	var files Files
	for pair := range slices.Chunk(namesAndTexts, 2) {
		files.Given = append(files.Given, File{pair[0], int64(len(pair[1])), strings.NewReader(pair[1])})
	}
	return &files
}

func TestTheCallIsMarkedHoweverTheFileIsSaved(t *testing.T) {
	for _, text := range []string{
		code, "\ufeff" + code, strings.ReplaceAll(code, "\n", "\r\n"),
		strings.ReplaceAll(code, "\n", "\r"), strings.Replace(code, "above", "\xe9", 1),
	} {
		got := given("a.cpp", text).Cut("/src/a.cpp", newAt, nil)
		if want := `5 ["char *make() {" "    return new char[8];" "}"] "    return "|"new"|" char[8];" ""`; want !=
			fmt.Sprintf("%d %q %q|%q|%q %q", got.First, got.Lines, got.Before, got.Call, got.After, got.Warning) {
			t.Errorf("%q gives %+v", text, got)
		}
	}
}

func TestTheLongestSuffixWins(t *testing.T) {
	other := strings.Replace(code, "[8]", "[9]", 1)
	files := given("p/net/a.cpp", other, "p/db/a.cpp", code, "p/db/data.cpp", other)
	for path, want := range map[string]string{
		"/build/db/a.cpp": "[8]", `C:\build\net\a.cpp`: "[9]", "/build/x/../db/a.cpp": "[8]",
		"a.cpp": "Several sources are called a.cpp", "/build/db/ta.cpp": "ta.cpp is not among the sources",
	} {
		if got := files.Cut(path, newAt, nil); !strings.Contains(got.After+got.Warning, want) {
			t.Errorf("%s gives %+v, and not %s", path, got, want)
		}
	}
	if got := given("x/a.cpp", "int x;", "y/a.cpp", code).Cut("a.cpp", newAt, nil); got.Call != "new" || got.Warning != "" {
		t.Errorf("the one file that has the call was not chosen: %+v", got)
	}
}

func TestAChangedFileIsToldByAnyOfItsCalls(t *testing.T) {
	for name, text := range map[string]string{"a line more": "\n" + code, "cut off": "int x;", "indented": strings.Replace(code, "\t", "\t\t", 1)} {
		if got := given("a.cpp", text).Cut("a.cpp", newAt, nil); !strings.Contains(got.Warning, "looks changed") || got.Call != "" {
			t.Errorf("%s: %+v", name, got)
		}
	}
	if got := given("a.cpp", code).Cut("a.cpp", newAt, Calls{"a.cpp": {newAt, {10, 4}}}); !strings.Contains(got.Warning, "looks changed") {
		t.Errorf("a call in a comment went unnoticed: %+v", got)
	}
}

func TestOnlyTheShownLinesAreKept(t *testing.T) {
	files, calls := given("p/a.cpp", code, "p/unused.cpp", code), Calls{"/home/me/p/a.cpp": {newAt}}
	shown := files.Shown(calls)
	if len(shown) != 1 || shown[0].Name != "a.cpp" || strings.Contains(shown[0].Text, "secret") {
		t.Fatalf("%+v", shown)
	}
	want, got := files.Cut("/home/me/p/a.cpp", newAt, calls), given("a.cpp", shown[0].Text).Cut("a.cpp", newAt, nil)
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("the copy gives %+v, and the file %+v", got, want)
	}
}

func TestNothingButSourcesIsReadFromTheDisk(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"a.cpp": code, "key": code, "notes.txt": code, "binary.h": code + "\x00", "huge.h": code} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, err := range []error{
		os.Symlink(filepath.Join(dir, "key"), filepath.Join(dir, "link.cpp")), os.Mkdir(filepath.Join(dir, "folder.cpp"), 0o700),
		os.WriteFile(filepath.Join(dir, "huge.h"), []byte(code+strings.Repeat(" ", maxFileSize)), 0o600),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"a.cpp", "key", "notes.txt", "binary.h", "huge.h", "link.cpp", "folder.cpp"} {
		path := filepath.Join(dir, name)
		if got := (&Files{OnDisk: true}).Cut(path, newAt, nil); (len(got.Lines) > 0) != (name == "a.cpp") {
			t.Errorf("%s gives %+v", name, got)
		}
		if got := new(Files).Cut(path, newAt, nil); len(got.Lines) > 0 {
			t.Errorf("%s was read unasked", name)
		}
	}
}
