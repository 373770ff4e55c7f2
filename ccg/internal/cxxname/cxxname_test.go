package cxxname

import (
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestShortName(t *testing.T) {
	for symbol, want := range map[string]string{
		"main":                               "main",
		"0x1f2e":                             "0x1f2e",
		"_ZN6Parser8addTokenEPKc":            "Parser::addToken",
		"_ZN4YAML6detail4node3getIiEEvv":     "node::get",
		"_ZNSt6vectorIiSaIiEE9push_backERKi": "vector::push_back",
		"_ZNSt3__16vectorIiNS_9allocatorIiEEE5clearEv":                      "vector::clear",
		"_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEC2ERKS4_":     "string::string",
		"_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE9_M_createEm": "string::_M_create",
		"_ZSt11make_sharedI1AEvv":                                           "std::make_shared",
		"_ZN3FooIiEC1Ev":                                                    "Foo::Foo",
		"_ZN3FooD2Ev":                                                       "Foo::~Foo",
		"_ZN3FooixEi":                                                       "Foo::operator[]",
		"_ZN3FoolsIiEEvT_":                                                  "Foo::operator<<",
		"_ZNK3FoocvbEv":                                                     "Foo::operator bool",
		"_Znwm":                                                             "operator new",
		"_ZN12_GLOBAL__N_14loadEv":                                          "load",
		"_ZN3Foo4nameB5cxx11Ev":                                             "Foo::name",
		"_ZZN3Foo3runEvENKUliE_clEi":                                        "Foo::run::lambda",
		"_ZZ4mainENK3$_0clEv":                                               "main::lambda",
		"_ZThn8_N3Foo3runEv":                                                "Foo::run",
		"_ZL4makev.llvm.123":                                                "make",
		"_ZL4makev.__uniq.123.llvm.4.memprof.12":                            "make.memprof.12",
		"make.llvm.7":                                                       "make",
		"__cxx_global_var_init.39":                                          "__cxx_global_var_init.39",
		"a\x1b[2J\n\xff\u202eб":                                             "a\ufffd[2J\ufffd\ufffd\ufffdб",
	} {
		if got := Short(symbol); got != want {
			t.Errorf("Short(%q) = %q, want %q", symbol, got, want)
		}
	}
}

func TestDemangle(t *testing.T) {
	for symbol, want := range map[string]string{
		"main":                              "main",
		"_Zbroken":                          "_Zbroken",
		"_ZN6Parser8addTokenEPKc.memprof.2": "Parser::addToken(char const*).memprof.2",
		"_ZN1AI1BIiEE1fEv":                  "A<B<int>>::f()",
	} {
		if got := Demangle(symbol); got != want {
			t.Errorf("Demangle(%q) = %q, want %q", symbol, got, want)
		}
	}
}

func TestHugeNamesStayBounded(t *testing.T) {
	// Each template takes the one before it twice, so the full name doubles 34 times.
	doubling := "_Z1f1A1BIS_S_E"
	for i := range 34 {
		previous := "S" + strings.ToUpper(strconv.FormatInt(int64(i+1), 36)) + "_"
		doubling += "S0_I" + previous + previous + "E"
	}
	for symbol, start := range map[string]string{
		strings.Repeat("ж", 20000):                          "жж",
		"_Z20000" + strings.Repeat("a", 20000) + "v":        "aa",
		"_ZN3Foo3barI" + strings.Repeat("P", 20000) + "iEE": "Foo::bar",
		"_Z1f" + strings.Repeat("P", 2000) + "i":            "f",
		doubling:                                            "f",
	} {
		short := Short(symbol)
		if !strings.HasPrefix(short, start) || utf8.RuneCountInString(short) > longestShortName {
			t.Errorf("Short(%.30q…) = %q", symbol, short)
		}
		if full := Demangle(symbol); len(full) > max(len(symbol), 1<<demangledLengthLog) {
			t.Errorf("Demangle(%.30q…) has %d bytes", symbol, len(full))
		}
	}
}

func TestIsLibrary(t *testing.T) {
	for _, c := range []struct {
		symbol, file string
		want         bool
	}{
		{"_ZNSt6vectorIiSaIiEE9push_backERKi", "", true},
		{"_ZNSaIcE8allocateEm", "", true},
		{"_ZN9__gnu_cxx13new_allocatorIcE8allocateEm", "", true},
		{"_ZZNSt6vectorIiSaIiEE4growEvENKUlvE_clEv", "", true},
		{"_Znam", "", true},
		{"helper", "/usr/include/stdlib.h", true},
		{"_Z4loadSt6vectorIiSaIiEE", "load.cpp", false},
		{"_Z5allocm", "", false},
		{"_ZN3app3std3runEv", "", false},
		{"_ZN3FoonwEm", "", false},
		{"main", "", false},
	} {
		if got := IsLibrary(c.symbol, c.file); got != c.want {
			t.Errorf("IsLibrary(%q, %q) = %v", c.symbol, c.file, got)
		}
	}
}
