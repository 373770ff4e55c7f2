package machine_test

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/built"
	"ccgview/ccg/load/elfbin"
	"ccgview/ccg/load/machine"
	"ccgview/ccg/profile"
)

// The programs are builds of app.cpp in the same folder.
func open(t *testing.T, name string) *elfbin.Binary {
	t.Helper()
	data, err := os.ReadFile("../testdata/audit/" + name)
	if err != nil {
		t.Fatal(err)
	}
	b, err := elfbin.Open(name, bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestOnlyCodeWithAHintOrACloneCountsAsBuilt(t *testing.T) {
	for name, want := range map[string]bool{"app": true, "unhinted": true, "stripped": true, "app.debug": false} {
		if got := machine.IsBuilt(open(t, name)); got != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestHintsAndClonesAreReadFromTheCode(t *testing.T) {
	names := map[uint64]string{}
	var guids []uint64
	for _, name := range []string{"_Z4makem", "_Z4loadm", "_Z5quietm", "_Z7throughm", "_Z6byHandv"} {
		names[profile.GUID(name)], guids = name, append(guids, profile.GUID(name))
	}
	build := &built.Program{}
	if err := machine.Read(open(t, "app"), built.NewNamer(guids), build, profile.Symbols{}); err != nil {
		t.Fatal(err)
	}
	spell := func(n built.Name) string { return fmt.Sprint(names[n.Function], ".", n.Copy) }
	var got []string
	for _, f := range build.Functions {
		for _, call := range f.Calls {
			target := "a pointer"
			if call.Flags&ccg.New != 0 {
				target = "new, " + call.Hint.String()
			} else if call.Callee >= 0 {
				target = spell(build.Functions[call.Callee].Names[0])
			}
			if names[f.Names[0].Function] != "" {
				got = append(got, fmt.Sprintf("%s line %d: %s", spell(f.Names[0]), call.Frames[0].Line, target))
			}
		}
	}
	slices.Sort(got)
	want := []string{
		"_Z4loadm.0 line 15: _Z4makem.0", "_Z4loadm.1 line 15: _Z4makem.1",
		"_Z4makem.0 line 14: new, notcold", "_Z4makem.1 line 14: new, cold",
		"_Z5quietm.0 line 17: new, cold", "_Z6byHandv.0 line 21: new, unknown", "_Z7throughm.0 line 20: a pointer",
	}
	if !slices.Equal(got, want) || !build.HasHints || build.ColdValue != 1 || build.HasTCMalloc {
		t.Errorf("got %q, hints %v, the cold value %d and tcmalloc %v", got, build.HasHints, build.ColdValue, build.HasTCMalloc)
	}
}
