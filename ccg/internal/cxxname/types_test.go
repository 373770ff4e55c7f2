package cxxname

import (
	"strings"
	"testing"
)

func TestAPrivatePathIsStillALibrarys(t *testing.T) {
	for path, want := range map[string]string{
		"/usr/include/nlohmann/json.hpp": "<library>/json.hpp", "<library>/json.hpp": "<library>/json.hpp",
		"/home/jane/include/app.h": "app.h", "": "",
	} {
		if got := PrivatePath(path); got != want || IsLibrary("f", got) != IsLibrary("f", path) {
			t.Errorf("%s becomes %s", path, got)
		}
	}
}

func TestAllocated(t *testing.T) {
	for symbol, want := range map[string]string{
		"_ZNSt15__new_allocatorIiE8allocateEmPKv":                          "int",
		"_ZNSt15__new_allocatorIP5TokenE8allocateEmPKv":                    "Token*",
		"_ZNSt15__new_allocatorISt13_Rb_tree_nodeIiEE8allocateEmPKv":       "tree nodes",
		"_ZNSt16allocator_traitsISaISt6vectorIiSaIiEEEE8allocateERS3_m":    "vector",
		"_ZSt11make_uniqueI5TokenJEENSt8__detail9_MakeUniqIT_E8__singleEv": "Token",
		"_ZNSt6vectorIiSaIiEE9push_backEOi":                                "",
		"_ZN4Pool8allocateEm":                                              "",
		"allocate":                                                         "",
	} {
		if got := Allocated(symbol); got != want {
			t.Errorf("%s allocates %q, not %q", symbol, want, got)
		}
	}
}

func TestSignatures(t *testing.T) {
	for symbol, want := range map[string][2]string{
		"_Z4loadRK5Tokeni":       {"(Token&, int)", ""},
		"_ZNK3BoxIcE3getEv":      {"() const", "char"},
		"_ZN3BoxIcE3putIlEEvOT_": {"(long&&)", "char long"},
		"main":                   {"", ""},
	} {
		if got := [2]string{Parameters(symbol), strings.Join(TemplateArguments(symbol), " ")}; got != want {
			t.Errorf("%s: got %q, want %q", symbol, got, want)
		}
	}
}
