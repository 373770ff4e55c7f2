package link

import (
	"testing"

	"ccgview/ccg/load/summary"
)

func TestReleasesOfMixedObjects(t *testing.T) {
	matched := []summary.Definition{{Callsites: []summary.Site{{}}}}
	modules := []*summary.Module{{LLVM: 19}, {}, {LLVM: 23}, {LLVM: 22, Definitions: matched}, {LLVM: 21, Definitions: matched}}
	if oldest, newest := releases(modules); oldest != 21 || newest != 23 {
		t.Errorf("got %d to %d, want 21 to 23", oldest, newest)
	}
	if oldest, newest := releases(modules[:3]); oldest != 19 || newest != 23 {
		t.Errorf("got %d to %d without MemProf data, want 19 to 23", oldest, newest)
	}
}
