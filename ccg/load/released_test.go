package load

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/load/code/codetest"
)

// Version 1 had only the calls with MemProf data, no "ambiguous", and from an object no places and no allocator.
func TestExtractsOfVersion1OpenWhole(t *testing.T) {
	for extract, code := range map[string]string{"released-module.ccgview": "matched22.ll", "released-link.ccgview": "matched.o"} {
		old, fresh := mustLoad(t, fixtures(t, extract)...), mustLoad(t, fixtures(t, "v3.memprofdata "+code)...)
		if !reflect.DeepEqual(old.Profile, fresh.Profile) || len(old.Files) != 2 || len(old.Symbols) < 3 {
			t.Errorf("%s has the profile %+v, the files %v and the names %v", extract, old.Profile, old.Files, old.Symbols)
		}
		if fromText := code == "matched22.ll"; old.Joinable() != fromText || !fresh.Joinable() {
			t.Errorf("%s can be joined: %t, and its files: %t", extract, old.Joinable(), fresh.Joinable())
		}
		want := *fresh.Program
		want.Calls = slices.Clone(want.Calls)
		for i := range want.Calls {
			call := &want.Calls[i]
			call.Flags &^= ccg.Ambiguous
			if want.Origin == ccg.FromSummaries {
				call.Source = nil
				if call.Flags&ccg.New != 0 {
					call.Callee, call.Stack = ccg.NoFunc, nil
				}
			}
		}
		got, today := codetest.Calls(old.Program), codetest.Calls(&want)
		isNew := func(line string) bool { return !slices.Contains(today, line) }
		if slices.ContainsFunc(got, isNew) || len(old.Program.Contexts) != 2 || len(old.Program.Calls) < 3 {
			t.Errorf("%s has\n%s\nwant those with MemProf data of\n%s", extract, strings.Join(got, "\n"), strings.Join(today, "\n"))
		}
	}
}
