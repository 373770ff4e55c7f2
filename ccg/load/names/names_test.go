package names_test

import (
	"bytes"
	"maps"
	"strings"
	"testing"

	"ccgview/ccg/load/fault/faulttest"
	"ccgview/ccg/load/names"
	"ccgview/ccg/profile"
	"ccgview/ccg/profile/profiletest"
)

var forms = map[string]string{
	"list":           "main\n_Z4makem\n",
	"untidy list":    "# names\r\n\r\n  main \r\n\t_Z4makem\t",
	"with a title":   "Names of the shop\n\nmain\n_Z4makem\n",
	"renamed by LTO": "main\n_Z4makem.part.1.llvm.123\n",
	"nm":             "0000000000001130 T main\n0000000000001140 t _Z4makem\n",
	"nm, undefined":  "                 U main@GLIBC_2.34\n                 w _Z4makem\n",
	"nm -S":          "0000000000001130 0000000000000010 T main\n0000000000001140 0000000000000010 W _Z4makem\n",
	"nm -A":          "a.o:0000000000001130 T main\nlib.a:b.o:                 U _Z4makem\n",
	"llvm-nm -A":     "a.o: 0000000000001130 T main\nb.o: ---------------- T _Z4makem\n",
	"nm -P":          "main T 1130 10\n_Z4makem U         \n",
	"nm -AP":         "a.o: main T 1130 10\nlib.a[b.o]: _Z4makem T 0 10\n",
	"nm, two files":  "\na.o:\n00001130 T main\n\nb.o:\nnm: c.o: no symbols\n00001140 T _Z4makem\n",
	"nm --format=sysv": "\n\nSymbols from a.o:\n\nName      Value   Class  Type  Size  Line  Section\n\n" +
		"main   |00001130|   T  |  FUNC|00000010|     |.text\n_Z4makem|        |   U  |NOTYPE|        |     |*UND*\n",
}

func TestForms(t *testing.T) {
	want := profile.Symbols{0xdb956436e78dd5fa: {Name: "main"}, 0x6624a482261904e9: {Name: "_Z4makem"}}
	for form, text := range forms {
		got, err := names.Read(strings.NewReader(text))
		if err != nil || !maps.Equal(got, want) || !names.Sniff([]byte(text)) {
			t.Errorf("%s: got %v, %v", form, got, err)
		}
	}
}

func TestPlacesFromNM(t *testing.T) {
	got, err := names.Read(strings.NewReader("0000000000001130 T main\t/my src/a.cpp:18\n"))
	if want := (profile.Symbol{Name: "main", File: "/my src/a.cpp", Line: 18}); err != nil || got[profile.GUID("main")] != want {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestBadLists(t *testing.T) {
	for text, part := range map[string]string{
		"00001130 T main\n00001140 T make(unsigned long)\n": "line 2: this name is demangled",
		"main\nShop::open()\n":                              "line 2: this name is demangled",
		"main\nmake(unsigned long)\n":                       "line 2",
		"main\nwhat is this?\n":                             "line 2",
		"\n# nothing\n":                                     "no names",
	} {
		_, err := names.Read(strings.NewReader(text))
		faulttest.Want(t, err, part)
	}
}

func TestOtherTextIsNotClaimed(t *testing.T) {
	for _, text := range []string{
		"", "Dear reader,\nthis is a letter.\nRegards\n", "a,b\n1,2\n", "{\"a\": 1}", "main\x00\n", string(profiletest.File(t, "tiny.cpp")),
	} {
		if names.Sniff([]byte(text)) {
			t.Errorf("claimed %q", text)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range forms {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		names.Sniff(data)
		symbols, err := names.Read(bytes.NewReader(data))
		if err != nil {
			faulttest.Want(t, err)
		}
		for _, symbol := range symbols {
			if !bytes.Contains(data, []byte(symbol.Name)) {
				t.Errorf("%q is not in the file", symbol.Name)
			}
		}
	})
}
