package bitcode

import (
	"bytes"
	"embed"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg/load/fault/faulttest"
	"ccgview/ccg/load/link"
	"ccgview/ccg/load/summary"
	"ccgview/ccg/load/summary/summarytest"
)

//go:embed testdata/*.bc testdata/calls.ll
var fixtures embed.FS

func fixture(t testing.TB, name string) []byte {
	t.Helper()
	data, err := fixtures.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func read(data []byte) (*summary.Module, error) { return Read(bytes.NewReader(data), int64(len(data))) }

func mustRead(t *testing.T, data []byte) *summary.Module {
	t.Helper()
	m, err := read(data)
	if err != nil || !Sniff(data) {
		t.Fatalf("sniffed %t, read with %v", Sniff(data), err)
	}
	return m
}

// app is what testdata/app.ll says.
const app = `main: strong function
  may reach 0x4d
  calls other at [4]
  calls 0x4d at [5]
make: local function
  allocates
    cold [2 -3 4] [{11 100}]
    notcold [2 -3 5] [{12 200}]
other: strong alias
  of wrap
table: strong variable
  uses wrap
wrap: weak function
  tail-calls make
  calls make at [2 -3]
`

func TestObjects(t *testing.T) {
	for name, want := range map[string]string{
		"app22.bc":     app,
		"wrapped.bc":   app,
		"thin-link.bc": app,
		// LLVM 19 has no context hashes, and no callsite for an indirect call's target.
		"app19.bc": strings.NewReplacer("{11 ", "{0 ", "{12 ", "{0 ", "  calls 0x4d at [5]\n", "").Replace(app),
	} {
		m := mustRead(t, fixture(t, name))
		if got := summarytest.Describe(m); got != want || m.FullLTO || m.Combined || (m.Code == nil) != (name == "thin-link.bc") {
			t.Errorf("%s (full LTO: %t, combined: %t):\n%s\nwant\n%s", name, m.FullLTO, m.Combined, got, want)
		}
	}
}

func TestSymbols(t *testing.T) {
	m := mustRead(t, fixture(t, "app22.bc"))
	// The GUIDs are those that llvm-dis prints.
	for _, want := range []summary.Symbol{
		{Name: "make", GUID: 11143064052930991288, Code: true},
		{Name: "wrap", GUID: 18017108980217281740, Code: true},
		{Name: "hook", GUID: 10162489648311326810, Code: true, Optional: true},
		{Name: "table", GUID: 8539373648025336234},
	} {
		if !slices.Contains(m.Symbols, want) {
			t.Errorf("%+v is not in %+v", want, m.Symbols)
		}
	}
}

func TestCombinedIndex(t *testing.T) {
	m := mustRead(t, fixture(t, "index.bc"))
	got := summarytest.Describe(m)
	for _, want := range []string{"    cold [2 -3 4] []\n    notcold [2 -3 5] []\n", "  calls 0x0 at [5]\n", "  tail-calls 0x9aa41db7b86054b8"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in\n%s", want, got)
		}
	}
	if !m.Combined || m.Definitions[0].Owner != "app22.bc" {
		t.Errorf("combined: %t, owner: %q", m.Combined, m.Definitions[0].Owner)
	}
}

func TestIndexWithoutStacksCannotBeLinked(t *testing.T) {
	_, err := link.Link([]*summary.Module{mustRead(t, fixture(t, "index-without-stacks.bc"))}, link.Options{})
	faulttest.Want(t, err, "-combined-index-memprof-context")
}

func function(symbol uint64) []uint64 { return []uint64{recordFunction, symbol, 0, 1, 0, 0, 0, 0} }

func TestSitesFollowTheirFunctionFromVersion13(t *testing.T) {
	records := [][]uint64{function(0), {recordCallsite, 1, 1}, function(1)}
	for version, want := range map[uint64]string{
		12: "0xa: strong function\n0xb: strong function\n  calls 0xb at [8]\n",
		13: "0xa: strong function\n  calls 0xb at [8]\n0xb: strong function\n",
	} {
		if got := summarytest.Describe(mustRead(t, withRecords(version, records...))); got != want {
			t.Errorf("version %d:\n%s\nwant\n%s", version, got, want)
		}
	}
}

func TestModulesOfOneFileKeepTheirOwnNumbers(t *testing.T) {
	first := withRecords(12, []uint64{recordCallsite, 1, 0}, function(0))
	second := summaryFile(func(w *writer) {
		w.record(recordVersion, 12)
		w.record(recordValueGUID, 0, 0, 0xc)
		w.record(recordStackIDs, 0, 9)
		w.record(recordCallsite, 0, 0)
		w.record(function(0)...)
	})
	got := summarytest.Describe(mustRead(t, slices.Concat(first, second[len(magic):], []byte("\n\n\n\n"))))
	if want := "0xa: strong function\n  calls 0xb at [7]\n0xc: strong function\n  calls 0xc at [9]\n"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// manyLongContexts spells out to 3,000 contexts of 3,000 frames from a few kilobytes.
func manyLongContexts() []byte {
	const n = 3000
	tree := append([]uint64{recordContextTree, n}, make([]uint64, n)...)
	allocation := append([]uint64{recordAllocation, n}, slices.Repeat([]uint64{typeCold, 0}, n)...)
	return withRecords(12, tree, allocation, function(0))
}

func TestBadInput(t *testing.T) {
	for says, data := range map[string][]byte{
		"version 15, which is newer":     withRecords(15),
		"version 9, which is older":      withRecords(9),
		"does not start with its":        summaryFile(func(w *writer) { w.record(function(0)...) }),
		"a symbol that the module lacks": withRecords(12, function(2)),
		"record is too short":            withRecords(12, []uint64{recordFunction, 0, 0, 1, 0, 1 << 60, 0, 0}),
		"not in the table of stack ids":  withRecords(12, []uint64{recordCallsite, 1, 2}, function(0)),
		"belongs to no function":         withRecords(12, []uint64{recordCallsite, 1, 1}),
		"more contexts than its record":  withRecords(12, []uint64{recordAllocation, 1 << 40}),
		"unknown allocation type":        withRecords(12, []uint64{recordAllocation, 1, 3, 0}),
		"more sizes than context hashes": withRecords(12, []uint64{recordAllocation, 1, typeCold, 0, 1, 100}),
		"starts outside the tree":        withRecords(12, []uint64{recordContextTree, 5, 0}, []uint64{recordAllocation, 1, typeCold, 0}),
		"runs out of the tree":           withRecords(12, []uint64{recordContextTree, 1, 1<<32 - 9}, []uint64{recordAllocation, 1, typeCold, 0}),
		"far longer than a file":         manyLongContexts(),
		"never defined":                  summaryFile(func(w *writer) { w.fixed(idFirstAbbreviation, testIDWidth) }),
		"holds no module":                magic,
		"wrapper points outside":         fixture(t, "wrapped.bc")[:100],
		"longer than its block": summaryFile(func(w *writer) {
			w.fixed(idPlainRecord, testIDWidth)
			w.variable(recordStackIDs, 6)
			w.variable(1<<50, 6)
		}),
	} {
		_, err := read(data)
		faulttest.Want(t, err, says)
	}
}

func TestEveryTruncationIsRefused(t *testing.T) {
	for _, name := range []string{"app22.bc", "index.bc"} {
		data := fixture(t, name)
		whole := summarytest.Describe(mustRead(t, data))
		for length := range data {
			// An index ends in an empty string table, which it does not need.
			if m, err := read(data[:length]); err != nil {
				faulttest.Want(t, err, "byte ")
			} else if summarytest.Describe(m) != whole {
				t.Fatalf("%s cut to %d bytes is misread", name, length)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, name := range []string{"app22.bc", "app19.bc", "wrapped.bc", "calls22.bc", "calls19.bc", "full.bc", "index.bc", "index-without-stacks.bc"} {
		f.Add(fixture(f, name))
	}
	f.Add(withRecords(13, function(0), []uint64{recordCallsite, 1, 1}, function(1),
		[]uint64{recordContextTree, 2, 0, 1}, []uint64{recordContextHashes, 0, 1}, []uint64{recordAllocation, 1, typeCold, 0, 1, 9}))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := read(data)
		summarytest.WantUsable(t, err, m)
		m, err = ReadOutline(bytes.NewReader(data), int64(len(data)))
		summarytest.WantUsable(t, err, m)
	})
}
