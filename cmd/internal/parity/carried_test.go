//go:build parity

package parity_test

import (
	"path/filepath"
	"strings"
	"testing"
)

const withDataAccesses = `---
HeapProfileRecords:
  - GUID: make
    AllocSites:
      - Callstack:
          - { Function: make, LineOffset: 1, Column: 10, IsInlineFrame: false }
        MemInfoBlock: { AllocCount: 1, TotalSize: 4096, TotalLifetime: 3, TotalLifetimeAccessDensity: 0 }
    CallSites: []
DataAccessProfiles:
  SampledRecords:
    - Symbol: table.llvm.123
      AccessCount: 100
      Locations: [{ FileName: a.h, Line: 12 }, { FileName: "b c.cpp", Line: 3 }]
    - { Hash: 101010, AccessCount: 200, Locations: [{ FileName: a.h, Line: 4 }] }
    - { Symbol: local.__uniq.7.cold, AccessCount: 1 }
  KnownColdSymbols: [idle, .L.str.1]
  KnownColdStrHashes: [999, 1001]
...
`

func TestDataAccessesOfAYAMLProfileAreKept(t *testing.T) {
	dir := t.TempDir()
	writeText(t, filepath.Join(dir, "app.yaml"), withDataAccesses)
	succeed(t, dir, "llvm-profdata-22", "merge", "--memprof-version=4", "app.yaml", "-o", "own")
	_, v := tune(t, filepath.Join(dir, "app.yaml"))
	ours, theirs := succeed(
		t,
		dir,
		"llvm-profdata-22",
		"show",
		"--memory",
		v.Profile,
	), succeed(
		t,
		dir,
		"llvm-profdata-22",
		"show",
		"--memory",
		"own",
	)
	if ours != theirs || !strings.Contains(ours, "101010") {
		t.Errorf("tune writes\n%s\nand LLVM\n%s", ours, theirs)
	}
}

func TestAProfileOfLLVM23IsWrittenFor22(t *testing.T) {
	p := linked(t, "opposite")
	_, v := tune(t, projectPath(t, "ccg/profile/profiletest/testdata/opposite23.memprofdata", ""))
	if rebuilt := p.rebuilt(t, v); rebuilt.Cold != p.Cold {
		t.Errorf("%d bytes get the cold hint, and %d with LLVM 22's own profile", rebuilt.Cold, p.Cold)
	}
}
