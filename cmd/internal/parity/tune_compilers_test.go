//go:build parity

package parity_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestClang19TakesWhatTuneWritesForItsObjects(t *testing.T) {
	for name, want := range map[string]struct {
		remedies string
		cold     uint64
	}{
		"inlined-at-invoke":  {"late-inlining", 40_000},
		"member-initializer": {"lines", 1000},
		// These two need a newer clang, so nothing may be promised.
		"virtual-one": {"", 0},
		"nothrow":     {"", 7400},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b, sources := newBuild(t, map[string]string{"hints.cc": docBlock(t, "cpp")}), linked(t, name).Sources
			b.llvm = "19"
			b.tool("clang++", "-c", "hints.cc", "-o", "allocator.obj")
			b.profiled("app", sources...)
			b.tool("llvm-profdata", "merge", "app.run", "--profiled-binary=app", "-o", "app.memprofdata")
			compile := func(flags ...string) {
				usual := strings.Fields("-Werror -flto=thin -c -mllvm -memprof-ave-lifetime-cold-threshold=0")
				b.tool("clang++", slices.Concat(shopFlags, usual, flags, sources)...)
			}
			compile("-fmemory-profile-use=app.memprofdata")
			done, v := tune(t, filepath.Join(b.dir, "app.memprofdata"), filepath.Join(b.dir, "main.o"), anyLifetime)
			compile(append(v.Compile, "-fmemory-profile-use="+v.Profile)...)
			b.tool("clang++", append(strings.Fields("-Werror -O2 -flto=thin -fuse-ld=lld -Wl,-mllvm,-enable-memprof-context-disambiguation "+
				"-Wl,-mllvm,-supports-hot-cold-new -Wl,-mllvm,-optimize-hot-cold-new main.o allocator.obj -o hinted"), v.Link...)...)
			got := reallyCold(t, succeed(t, b.dir, "./hinted"))
			if gaining(done) != want.remedies || done.After.HintedColdBytes != want.cold || got != want.cold {
				t.Errorf("%q promise %d bytes the cold hint, and %d get it", gaining(done), done.After.HintedColdBytes, got)
			}
			if !strings.Contains(done.Caveat, "clang 19") {
				t.Errorf("the caveat is %q", done.Caveat)
			}
		})
	}
}
