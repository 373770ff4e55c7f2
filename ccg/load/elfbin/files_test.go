package elfbin

import (
	"slices"
	"testing"
)

func TestRelativeFoldersOfDWARF5AreInsideThatOfTheBuild(t *testing.T) {
	const path, inlineString = 1, 8
	table := append([]byte{1, path, inlineString, 3}, "/build\x00../include\x00/usr/include\x00"...)
	u := &unit{sections: map[string][]byte{"line": table}}
	got := new(debugInfo).readPaths(u, new(u.cursor("line", 0)), nil)
	if want := []string{"/build", "/include", "/usr/include"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
