// Package profiletest gives the tests of the readers one small run in every
// format. The Makefile in testdata makes the files from tiny.cpp.
package profiletest

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg/load/fault/faulttest"
	"ccgview/ccg/profile"
	"ccgview/ccg/profile/fit"
)

//go:embed testdata
var files embed.FS

// File returns a copy of a file in testdata.
func File(t testing.TB, name string) []byte {
	t.Helper()
	data, err := files.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Tiny is what tiny.cpp allocates, in the form of [Describe].
var Tiny = []string{
	"_Z4grabm:1:10* _Z4makem:1:17 _Z7scratchv:1:17 main:4:5 = 3 allocations, 48 bytes, notcold",
	"_Z4grabm:1:10* _Z4makem:1:17 main:1:3 = 1 allocations, 1000 bytes, cold",
}

// TinySymbols are the functions of tiny.cpp.
func TinySymbols() profile.Symbols {
	symbols := profile.Symbols{}
	for name, line := range map[string]uint32{"_Z4grabm": 4, "_Z4makem": 8, "_Z7scratchv": 12, "main": 18} {
		symbols.Add(profile.Symbol{Name: name, File: "tiny.cpp", Line: line})
	}
	return symbols
}

// Describe lists the contexts, sorted. A star marks an inlined frame, and a
// context is called cold if it lived for a second and was never accessed.
func Describe(p *profile.Profile, names profile.Symbols) []string {
	var lines []string
	for _, c := range p.Contexts {
		var line strings.Builder
		for node := c.Stack; node != profile.NoNode; node = p.Nodes[node].Caller {
			f := p.Frames[p.Nodes[node].Frame]
			fmt.Fprintf(&line, "%s:%d:%d", names[f.Function].Name, f.LineOffset, f.Column)
			if f.Inline {
				line.WriteString("*")
			}
			line.WriteString(" ")
		}
		kind := "notcold"
		if c.Lifetime >= 1000*c.Count && c.Density == 0 {
			kind = "cold"
		}
		lines = append(lines, fmt.Sprintf("%s= %d allocations, %d bytes, %s", &line, c.Count, c.Bytes, kind))
	}
	slices.Sort(lines)
	return lines
}

// Want checks a profile against lines in the form of [Describe].
func Want(t testing.TB, p *profile.Profile, names profile.Symbols, want []string) {
	t.Helper()
	if got := Describe(p, names); !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// WantUsable checks what a reader may return for any input: a fault, or a
// profile that matches into a valid program.
func WantUsable(t testing.TB, p *profile.Profile, err error) {
	t.Helper()
	if err != nil {
		faulttest.Want(t, err)
		return
	}
	model := p.Spliced().Model(nil)
	if err := model.Match(fit.Suggest(model), true).Program.Validate(); err != nil {
		t.Error(err)
	}
}
