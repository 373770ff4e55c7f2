//go:build parity

package parity_test

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// withAllocator builds one of the programs in testdata/allocators, and returns what it prints.
func withAllocator(t *testing.T, allocator, program string, flags ...string) string {
	t.Helper()
	dir := t.TempDir()
	sources := []string{
		projectPath(t, "cmd/internal/parity/testdata/allocators/"+program+".cpp", "It is part of the repository."),
		projectPath(t, "ccg/recipe/allocators/"+allocator+".cpp", "It is part of the repository."),
	}
	if allocator == "jemalloc" {
		flags = append(flags, "-ljemalloc")
	}
	succeed(t, dir, slices.Concat([]string{"clang++-22", "-O1", "-fno-builtin", "-pthread", "-o", "app"}, sources, flags)...)
	return succeed(t, dir, "./app")
}

func TestAllocatorsKeepThePromisesOfOperatorNew(t *testing.T) {
	t.Parallel()
	own := withAllocator(t, "jemalloc", "contract")
	if counted := withAllocator(t, "count", "contract"); reallyCold(t, own) == 0 || counted != own+own {
		t.Errorf("the program and the allocator should both say %q, but said %q", own, counted)
	}
}

func TestAllocatorsLeaveAProgramItsOwnOperatorNew(t *testing.T) {
	t.Parallel()
	withAllocator(t, "jemalloc", "replaced")
	withAllocator(t, "count", "replaced")
}

func TestJemallocKeepsColdPagesApartUnderChurn(t *testing.T) {
	t.Parallel()
	withAllocator(t, "jemalloc", "churn")
}

func TestJemallocGoesOnWithoutItsColdPages(t *testing.T) {
	t.Parallel()
	withAllocator(t, "jemalloc", "exhausted")
	// The C library comes first here, so malloc and free are not jemalloc's.
	withAllocator(t, "jemalloc", "contract", "-lc")
}

func TestAllocatorsCompileWithAProjectsFlags(t *testing.T) {
	t.Parallel()
	for _, source := range filesIn(t, projectPath(t, "ccg/recipe/allocators", "It is part of the repository."), "*.cpp") {
		for _, flags := range []string{"-std=c++11 -fno-exceptions -fno-rtti -fvisibility=hidden", "-std=c++26 -fPIC"} {
			succeed(t, "", slices.Concat([]string{"clang++-22", "-Weverything", "-Werror", "-fsyntax-only", source}, strings.Fields(flags))...)
		}
	}
}

var referenced = regexp.MustCompile(`Referenced: +(\d+) kB`)

func TestHintsShrinkTheMemoryThatIsTouched(t *testing.T) {
	t.Parallel()
	source := projectPath(t, "cmd/internal/parity/testdata/allocators/interleaved.cpp", "It is part of the repository.")
	dir := t.TempDir()
	ccgview(t, dir, "instrument", "-o", "runs")
	succeed(t, dir, "clang++-22", "--config=runs/clang.cfg", source, "-o", "profiled")
	succeed(t, dir, "./profiled")
	ccgview(t, dir, "tune", "runs", "profiled", "--best-plan", "--allocator=jemalloc", "-o", "tuned",
		"--ave-lifetime-cold-threshold=1", "--lifetime-access-density-cold-threshold=1")
	succeed(t, dir, "clang++-22", "--config=tuned/clang.cfg", source, "-o", "hinted")
	succeed(t, dir, "clang++-22", "-O2", source, "-ljemalloc", "-o", "plain")
	touched := func(program string) float64 {
		match := referenced.FindStringSubmatch(succeed(t, dir, filepath.Join(dir, program), "200000"))
		if match == nil {
			t.Fatal("the system does not say what memory is touched")
		}
		kilobytes, _ := strconv.ParseFloat(match[1], 64) // They are digits.
		return kilobytes
	}
	// A third of each record is busy.
	plain, hinted := touched("plain"), touched("hinted")
	t.Logf("%v kB are touched with hints, and %v kB without", hinted, plain)
	if hinted > 0.4*plain || hinted < 0.25*plain {
		t.Fail()
	}
}
