//go:build parity

package parity_test

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"ccgview/ccg/view"
)

// cachedBuild compiles through ccache, and links with a ThinLTO cache, in a folder with the sources of cached-link.
type cachedBuild struct {
	*testing.T
	dir string
	// usual are the flags that summary prints.
	usual view.ClangFlags
}

func newCachedBuild(t *testing.T) cachedBuild {
	t.Helper()
	p, b := linked(t, "cached-link"), cachedBuild{T: t, dir: filepath.Join(t.TempDir(), "sources")}
	sources := filepath.Dir(p.Sources[0])
	succeed(t, "", "cp", "-r", sources, b.dir)
	succeed(t, b.dir, "cp", filepath.Join(sources, "../use.h"), "..")
	succeed(t, b.dir, "cp", p.Indexed, "app.memprofdata")
	writeText(t, filepath.Join(b.dir, "hints.cc"), docBlock(t, "cpp"))
	succeed(t, b.dir, "clang++-22", "-c", "hints.cc", "-o", "allocator.obj")
	var printed struct{ ClangFlags view.ClangFlags }
	if err := json.Unmarshal([]byte(ccgview(t, b.dir, "summary", "--json", "app.memprofdata", anyLifetime)), &printed); err != nil {
		t.Fatal(err)
	}
	b.usual = printed.ClangFlags
	return b
}

const linkCache = "-Wl,--thinlto-cache-dir=link-cache"

func (b cachedBuild) attempt(compile, link string) (string, error) {
	b.Helper()
	return attempt(b.T, b.dir, "sh", "-ec", `export CCACHE_DIR="$PWD/ccache"
		for source in *.cpp; do ccache clang++-22 -Werror `+compile+` -c $source; done
		clang++-22 -Werror `+link+` *.o allocator.obj -o app
		./app`)
}

func (b cachedBuild) wantCold(bytes uint64, compile, link string) {
	b.Helper()
	output, err := b.attempt(compile, link)
	if err != nil || reallyCold(b.T, output) != bytes {
		b.Fatalf("compiled with %s and linked with %s, %d bytes should be cold: %v\n%s", compile, link, bytes, err, output)
	}
}

func (b cachedBuild) tune(options ...string) {
	b.Helper()
	succeed(b.T, b.dir, "sh", "-ec", "test -d untuned || { mkdir untuned; cp *.o untuned; }")
	ccgview(b.T, b.dir, append([]string{"tune", "app.memprofdata", "untuned", "-o", "tuned", anyLifetime}, options...)...)
}

func (b cachedBuild) edit(file, old, with string) {
	b.Helper()
	path := filepath.Join(b.dir, file)
	writeText(b.T, path, strings.Replace(readText(b.T, path), old, with, 1))
}

const withTunedFiles = " -fmemory-profile-use=tuned/tuned.memprofdata @tuned/compile.flags"

func TestTunedFilesAreSafeWithCaches(t *testing.T) {
	for name, order := range map[string]string{"last": linkCache + " @tuned/link.flags", "first": "@tuned/link.flags " + linkCache} {
		t.Run("link.flags "+name, func(t *testing.T) {
			t.Parallel()
			b := newCachedBuild(t)
			// A recorded command line would change every object, and so leave nothing stale in the cache.
			compile, link := b.usual.Compile+withTunedFiles+" -fno-record-command-line", b.usual.Link+" "+order
			b.wantCold(0, b.usual.Compile, b.usual.Link+" "+linkCache)
			// Each new profile is at the old path.
			b.tune("--skip", "callees")
			b.wantCold(0, compile, link)
			b.tune()
			b.wantCold(1000, compile, link)
			if output, err := b.attempt(compile, b.usual.Link+" "+linkCache); err == nil || !strings.Contains(output, "undefined") {
				t.Errorf("the cache does no harm without link.flags, so this test shows nothing: %v\n%s", err, output)
			}
			b.tune("--skip", "callees")
			b.wantCold(0, compile, link)
		})
	}
}

func TestAnEditAfterTuningIsSafeWithCaches(t *testing.T) {
	b := newCachedBuild(t)
	compile, link := b.usual.Compile+withTunedFiles, linkCache+" "+b.usual.Link+" "+linkCache+" @tuned/link.flags"
	b.wantCold(0, b.usual.Compile, b.usual.Link)
	b.tune()
	// The new line moves main's calls away from where the profile has them.
	b.edit("main.cpp", "int main() {", "int main() {\n")
	b.wantCold(0, compile, link)
	b.edit("main.cpp", "int main() {\n", "int main() {")
	b.wantCold(1000, compile, link)
}

func TestThePrintedFlagsAreSafeWithCaches(t *testing.T) {
	b := newCachedBuild(t)
	link := linkCache + " " + b.usual.Link
	b.wantCold(0, b.usual.Compile, link)
	b.tune()
	succeed(t, b.dir, "cp", "tuned/tuned.memprofdata", "app.memprofdata")
	b.wantCold(1000, b.usual.Compile, link)
	b.wantCold(1000, b.usual.Compile, link)
	if counts := succeed(t, b.dir, "env", "CCACHE_DIR=ccache", "ccache", "--print-stats"); !strings.Contains(counts, "direct_cache_hit\t3\n") {
		t.Errorf("ccache should supply the three objects of the last build:\n%s", counts)
	}
}
