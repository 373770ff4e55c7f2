//go:build parity

package parity_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ccgview/cmd/internal/truth"
)

// The optimizer copies some of its calls, so that several stacks have the same frames.
const unrolledTree = `
OUT void tree(bool busy) {
#pragma clang loop unroll(full)
  for (int i = 0; i < 5; i++) { char *p = new char[64 * one]; busy ? use(p, 64) : keep(p); }
}
int main() { tree(false); tree(true); sink = 0; }
`

func TestEqualStacksOfOneRunAddUp(t *testing.T) {
	p := written(t, map[string]string{"main.cpp": unrolledTree})
	thresholds := thresholdOptions(p.Program)
	if p.Cold != 5*64 {
		t.Fatalf("%d bytes get the cold hint", p.Cold)
	}
	p.wantCount(t, summarize(t, "", append(thresholds, p.Folder, p.Objects)...).Totals)

	done, v := tune(t, append(thresholds, p.Folder, p.Objects)...)
	rebuilt := p.rebuilt(t, v)
	rebuilt.wantCount(t, done.After)
	rebuilt.wantCount(t, summarize(t, "", append(thresholds, v.Profile, rebuilt.Objects)...).Totals)

	dir, raw := t.TempDir(), []string{filepath.Join(p.Folder, "memprof.profraw"), "--profiled-binary", filepath.Join(p.Folder, "app")}
	succeed(t, dir, append([]string{"llvm-profdata-22", "merge", "--memprof-version=2", "-o", "keyed"}, raw...)...)
	writeText(t, filepath.Join(dir, "yaml"), succeed(t, dir, append([]string{"llvm-profdata-22", "show", "--memory"}, raw...)...))
	for _, profile := range []string{p.Indexed, "keyed", "yaml"} {
		text := ccgview(t, dir, append([]string{"summary", profile}, thresholds...)...)
		if !strings.Contains(text, "Left out 256 B of cold memory") {
			t.Errorf("%s does not say that four of the five are left out:\n%s", profile, text)
		}
	}
}

func TestALiveBlockCountsOnceInPeriodicDumps(t *testing.T) {
	dir := t.TempDir()
	program, err := truth.Named(filepath.Join(dir, "sources"), "opposite")
	if err == nil {
		err = os.WriteFile(program.Sources[0], []byte(`
#include "../use.h"
#include <unistd.h>
extern "C" int __memprof_profile_dump();
OUT char *make(size_t n) { return new char[n]; }
int main() {
  keep(make(100000 * one));
  for (int i = 0; i < 3 * one; i++) {
    keep(make(500 * one));
    char *p = make(1000 * one);
    use(p, 1000);
    delete[] p;
    usleep(50000);
    __memprof_profile_dump();
  }
}`), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	p, err := truth.Profile(dir, program)
	if err != nil {
		t.Fatal(err)
	}
	totals := summarize(t, "", append(thresholdOptions(program), p.Folder)...).Totals
	if totals.ColdBytes != 101_500 || totals.Bytes != 104_500 {
		t.Errorf("%d of %d bytes are cold, want 101,500 of 104,500", totals.ColdBytes, totals.Bytes)
	}
}
