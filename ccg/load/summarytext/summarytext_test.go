package summarytext_test

import (
	_ "embed"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"ccgview/ccg/load/fault/faulttest"
	"ccgview/ccg/load/summary"
	"ccgview/ccg/load/summary/summarytest"
	"ccgview/ccg/load/summarytext"
)

// Both are what llvm-dis prints for the fixtures of package bitcode.
var (
	//go:embed testdata/app.txt
	app string
	//go:embed testdata/index.txt
	index string
)

func read(t *testing.T, text string) []*summary.Module {
	t.Helper()
	modules, err := summarytext.Read(strings.NewReader(text))
	if err != nil || !summarytext.Sniff([]byte(text)) {
		t.Fatalf("sniffed %t, read with %v", summarytext.Sniff([]byte(text)), err)
	}
	return modules
}

func TestObject(t *testing.T) {
	const want = "main: strong function\n  may reach 0x4d\n  calls other at [4]\n  calls 0x4d at [5]\n" +
		"make: local function\n  allocates\n    cold [2 -3 4] []\n    notcold [2 -3 5] []\n" +
		"other: strong alias\n  of wrap\ntable: strong variable\n  uses wrap\n" +
		"wrap: weak function\n  tail-calls make\n  calls make at [2 -3]\n"
	local := summary.Symbol{Name: "make", GUID: 11143064052930991288, Code: true}
	for variant, text := range map[string]string{
		"as printed":           app,
		"CRLF and blanks":      strings.ReplaceAll(app, "\n", " \t\r\n"),
		"wrapped and indented": strings.ReplaceAll(app, "), ", "), ; a remark\n   "),
		"without comments":     "source_filename = \"app.c\"\n" + regexp.MustCompile(` ;.*`).ReplaceAllString(app, ""),
		"pasted from the web":  strings.ReplaceAll(app, " ", "\u00a0"),
		"no final newline":     strings.TrimSpace(app),
	} {
		m := read(t, text)[0]
		if got := summarytest.Describe(m); got != want || m.Combined || !slices.Contains(m.Symbols, local) {
			t.Errorf("%s (combined: %t, symbols: %v):\n%s\nwant\n%s", variant, m.Combined, m.Symbols, got, want)
		}
	}
}

func TestIndex(t *testing.T) {
	m := read(t, index)[0]
	got := summarytest.Describe(m)
	if !m.Combined || m.Definitions[0].Owner != "app22.bc" || !strings.Contains(got, "calls 0x0 at [5]") {
		t.Errorf("combined: %t, owner: %q\n%s", m.Combined, m.Definitions[0].Owner, got)
	}
}

func TestConcatenatedSummariesStayApart(t *testing.T) {
	if modules := read(t, app+index); len(modules) != 2 || modules[0].Combined || !modules[1].Combined {
		t.Errorf("got %d modules, want an object and an index", len(modules))
	}
}

func TestEscapedName(t *testing.T) {
	m := read(t, `^1 = gv: (name: "a\22; (b\\\0A")`)[0]
	if got, want := m.Symbols[0].Name, "a\"; (b\\\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestIRIsNotSniffed(t *testing.T) {
	if summarytext.Sniff([]byte("; a module\ndeclare void @f()\n" + app)) {
		t.Error("IR with a summary after it is taken for a bare summary")
	}
}

func TestBadInput(t *testing.T) {
	changed := func(old, replacement string) string { return strings.Replace(app, old, replacement, 1) }
	before := func(end string) string { return strings.Split(app, end)[0] }
	for says, text := range map[string]string{
		"line 5: the text ends inside":         before("memProf"),
		"line 3: the summary has no symbol ^8": before("^8 ="),
		`"-3" is not an unsigned`:              changed("18446744073709551613", "-3"),
		`"warm" is not an allocation type`:     changed("type: cold", "type: warm"),
		`"inner" is not a linkage`:             changed("internal", "inner"),
		"no list of stackIds":                  changed("stackIds: (4)", "stackIds: 4"),
		`"f" is not a reference`:               changed("callee: ^7", "callee: f"),
		"'é' is out of place":                  changed("allocs", "éallocs"),
		"line 4: \"\\x1b[1m^3":                 changed("^3 =", "\x1b[1m^3 ="),
		"never opened":                         changed("(guid: 77)", "(guid: 77))"),
		"string is not closed":                 changed(`"hook"`, `"hook`),
		`lacks its "="`:                        "^0 module",
		"nest too deeply":                      "^0 = gv: " + strings.Repeat("(", 1<<20),
	} {
		_, err := summarytext.Read(strings.NewReader(text))
		faulttest.Want(t, err, says)
	}
}

func TestFailedReadIsAFault(t *testing.T) {
	_, err := summarytext.Read(io.MultiReader(strings.NewReader(app), iotest.ErrReader(errors.New("the disk is gone"))))
	faulttest.Want(t, err, "line 11: reading failed: the disk is gone")
}

func FuzzRead(f *testing.F) {
	f.Add(app)
	f.Add(index)
	f.Fuzz(func(t *testing.T, text string) {
		modules, err := summarytext.Read(strings.NewReader(text))
		summarytest.WantUsable(t, err, modules...)
	})
}

func TestTextCutAtAnyLineEndIsRefused(t *testing.T) {
	for _, text := range []string{app, index} {
		for end := strings.Index(text, "^0 ="); end < len(strings.TrimSpace(text)); end++ {
			if text[end] == '\n' {
				_, err := summarytext.Read(strings.NewReader(text[:end+1]))
				faulttest.Want(t, err, "probably cut")
			}
		}
	}
}
