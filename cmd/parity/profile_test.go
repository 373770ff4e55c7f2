//go:build parity

package parity_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"ccgview/ccg/load"
	"ccgview/ccg/profile"
)

// profiledShop builds and runs the example program in a folder of its own.
type profiledShop struct {
	*testing.T
	dir, llvm string
}

var profileFlags = strings.Fields("-std=c++17 -O2 -gmlt -fdebug-info-for-profiling -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer")

// The shop runs briefly, so only lower thresholds make anything cold.
var profileThresholds = []string{"--ave-lifetime-cold-threshold=1", "--lifetime-access-density-cold-threshold=5"}

func (s profiledShop) tool(name string, args ...string) string {
	s.Helper()
	return succeed(s.T, s.dir, append([]string{name + "-" + s.llvm}, args...)...)
}

func (s profiledShop) sources() []string {
	return filesIn(s.T, projectPath(s.T, "static/examples/shop", "It is part of the repository."), "*.cpp")
}

func newProfiledShop(t *testing.T, llvm string, flags ...string) profiledShop {
	t.Helper()
	s := profiledShop{t, t.TempDir(), llvm}
	s.tool("clang++", slices.Concat(profileFlags, []string{"-fmemory-profile", "-fno-optimize-sibling-calls", "-c"}, flags, s.sources())...)
	return s
}

func (s profiledShop) link(binary string, flags ...string) {
	s.Helper()
	s.tool("clang++", slices.Concat([]string{"-fmemory-profile", "-Wl,--build-id", "-o", binary}, flags, filesIn(s.T, s.dir, "*.o"))...)
}

// run leaves the profile in the named file.
func (s profiledShop) run(binary, seconds, raw string) {
	s.Helper()
	succeed(s.T, s.dir, "env", "MEMPROF_OPTIONS=log_path=dump", "./"+binary, seconds)
	if err := os.Rename(filesIn(s.T, s.dir, "dump.*")[0], filepath.Join(s.dir, raw)); err != nil {
		s.Fatal(err)
	}
}

// show saves what llvm-profdata prints, and returns the contexts in it.
func (s profiledShop) show(yaml string, args ...string) []string {
	s.Helper()
	s.tool("llvm-profdata", append([]string{"show", "--memory", "-o", yaml}, args...)...)
	return profilePrinted(s.T, readText(s.T, filepath.Join(s.dir, yaml)))
}

func (s profiledShop) load(files ...string) *load.Inputs {
	s.Helper()
	return profileInputs(s.T, s.dir, files...)
}

func profileInputs(t *testing.T, dir string, names ...string) *load.Inputs {
	t.Helper()
	var paths []string
	for _, name := range names {
		paths = append(paths, filepath.Join(dir, name))
	}
	files, closeAll, err := load.Open(paths, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer closeAll()
	set, err := load.Set{}.Add(files, load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	inputs, err := set.Resolve(load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return inputs
}

var profileField = regexp.MustCompile(`\b(Callstack|CallSites|Function|LineOffset|Column|Inline|IsInlineFrame|AllocCount|TotalSize|TotalLifetime|TotalLifetimeAccessDensity): *(\w*)`)

// profilePrinted lists the frames and counters in llvm-profdata's output, without using our reader.
func profilePrinted(t *testing.T, yaml string) []string {
	t.Helper()
	var contexts []string
	var numbers []uint64
	for _, field := range profileField.FindAllStringSubmatch(yaml, -1) {
		if field[1] == "Callstack" || field[1] == "CallSites" {
			numbers = nil
			continue
		}
		number, err := strconv.ParseUint(strings.NewReplacer("true", "1", "false", "0").Replace(field[2]), 0, 64)
		if err != nil {
			t.Fatal(err)
		}
		if numbers = append(numbers, number); field[1] == "TotalLifetimeAccessDensity" {
			contexts = append(contexts, fmt.Sprint(numbers))
		}
	}
	return profileSet(contexts)
}

// profileRead lists a profile in the same form.
func profileRead(p *profile.Profile) []string {
	var contexts []string
	for _, c := range p.Contexts {
		var numbers []uint64
		for node := c.Stack; node != profile.NoNode; node = p.Nodes[node].Caller {
			f := p.Frames[p.Nodes[node].Frame]
			numbers = append(numbers, f.Function, uint64(f.LineOffset), uint64(f.Column), map[bool]uint64{true: 1}[f.Inline])
		}
		contexts = append(contexts, fmt.Sprint(append(numbers, c.Count, c.Bytes, c.Lifetime, c.Density)))
	}
	return profileSet(contexts)
}

func profileSet(lines []string) []string { return slices.Compact(slices.Sorted(slices.Values(lines))) }

// profileWantSame compares two sorted lists, which must not be empty.
func profileWantSame(t *testing.T, what string, ours, theirs []string) {
	t.Helper()
	if len(theirs) == 0 {
		t.Fatalf("%s: LLVM gave nothing to compare with", what)
	}
	only := func(a, b []string) string {
		return strings.Join(slices.DeleteFunc(slices.Clone(a), func(line string) bool { return slices.Contains(b, line) }), "\n")
	}
	if !slices.Equal(ours, theirs) {
		t.Errorf("%s: only we have\n%.3000s\nonly LLVM has\n%.3000s", what, only(ours, theirs), only(theirs, ours))
	}
}

func (s profiledShop) want(contexts []string, files ...string) {
	s.Helper()
	profileWantSame(s.T, strings.Join(files, " "), profileRead(s.load(files...).Profile), contexts)
}

func profileTotals(t *testing.T, dir string, args ...string) map[string]uint64 {
	t.Helper()
	var summary struct{ Totals map[string]uint64 }
	if err := json.Unmarshal([]byte(ccgview(t, dir, append([]string{"summary", "--json"}, args...)...)), &summary); err != nil {
		t.Fatal(err)
	}
	return summary.Totals
}

// forms writes one run in every format that this LLVM has, and returns the lists of files to open.
func (s profiledShop) forms() [][]string {
	s.Helper()
	forms := [][]string{{"run", "shop"}, {"raw.yaml"}}
	writeText(s.T, filepath.Join(s.dir, "pgo.proftext"), ":ir\nmain\n1234\n2\n10\n20\n")
	for _, version := range map[string][]string{"19": {"0", "1", "2", "3"}, "22": {"2", "3", "4"}}[s.llvm] {
		for name, more := range map[string][]string{"plain": nil, "full": {"--memprof-full-schema"}, "pgo": {"pgo.proftext"}} {
			file := name + version + ".memprofdata"
			s.tool("llvm-profdata", append([]string{"merge", "run", "--profiled-binary=shop", "--memprof-version=" + version, "-o", file}, more...)...)
			forms = append(forms, []string{file})
		}
	}
	// Only LLVM 22 prints an indexed profile.
	profiledShop{s.T, s.dir, "22"}.show("indexed.yaml", "plain3.memprofdata")
	return append(forms, []string{"indexed.yaml"}, []string{"plain3.memprofdata", "shop"})
}

func TestProfileFormatsAgree(t *testing.T) {
	for _, llvm := range []string{"19", "22"} {
		t.Run("clang-"+llvm, func(t *testing.T) {
			s := newProfiledShop(t, llvm)
			s.link("shop", "-fuse-ld=lld", "-Wl,-z,noseparate-code")
			s.run("shop", "1.5", "run")
			contexts := s.show("raw.yaml", "run", "--profiled-binary=shop")
			forms := s.forms()
			for _, files := range forms {
				s.want(contexts, files...)
			}
			s.checkNames()
			s.checkSeveralRuns(contexts)
			s.checkDebugFiles(contexts)

			totals := profileTotals(t, s.dir, slices.Concat(profileThresholds, forms[0])...)
			if totals["hintedColdBytes"] == 0 || totals["functionClones"] == 0 {
				t.Errorf("the run has nothing to clone: %v", totals)
			}
			for _, files := range forms[1:] {
				if got := profileTotals(t, s.dir, slices.Concat(profileThresholds, files)...); !maps.Equal(got, totals) {
					t.Errorf("%v: totals are %v, and for the raw profile %v", files, got, totals)
				}
			}
		})
	}
}

// checkNames wants LLVM's name for every function, and from nm those that it lists.
func (s profiledShop) checkNames() {
	printed := s.load("raw.yaml").Symbols
	for _, files := range [][]string{{"run", "shop"}, {"plain3.memprofdata", "shop"}} {
		symbols := s.load(files...).Symbols
		for guid, want := range printed {
			if got := symbols[guid]; got.Name != want.Name || got.File == "" {
				s.Errorf("%v: %s is named %+v", files, want.Name, got)
			}
		}
		if got := symbols[profile.GUID("_Z13allocateBytesm")]; filepath.Base(got.File) != "memory.cpp" || got.Line == 0 {
			s.Errorf("%v: allocateBytes is at %+v", files, got)
		}
	}
	for _, nm := range []string{"nm", "llvm-nm-" + s.llvm} {
		for _, form := range []string{"-B", "-S", "-A", "-l", "-P", "-AP", "--format=sysv", "-j", "-a"} {
			if form == "-l" && nm == "nm" {
				continue // GNU nm 2.40 cannot read clang's DWARF 5.
			}
			writeText(s.T, filepath.Join(s.dir, "nm.txt"), succeed(s.T, s.dir, nm, form, "shop"))
			symbols := s.load("plain3.memprofdata", "nm.txt").Symbols
			for _, name := range []string{"main", "_Z13allocateBytesm"} {
				if symbols[profile.GUID(name)].Name != name {
					s.Errorf("%s %s does not name %s", nm, form, name)
				}
			}
		}
	}
}

func (s profiledShop) checkSeveralRuns(first []string) {
	s.run("shop", "0", "again")
	// llvm-profdata 22 loses all but the first file that each of its threads reads.
	s.tool("llvm-profdata", "merge", "--num-threads=2", "run", "again", "--profiled-binary=shop", "--memprof-version=3", "-o", "both.memprofdata")
	both := profiledShop{s.T, s.dir, "22"}.show("both.yaml", "both.memprofdata")
	if len(both) <= len(first) {
		s.Errorf("the second run added nothing")
	}
	s.want(both, "run", "again", "shop")
	s.want(both, "both.memprofdata")

	run, again := readText(s.T, filepath.Join(s.dir, "run")), readText(s.T, filepath.Join(s.dir, "again"))
	writeText(s.T, filepath.Join(s.dir, "joined"), run+again)
	s.want(both, "joined", "shop")
	writeText(s.T, filepath.Join(s.dir, "twice"), run+run)
	s.want(s.show("twice.yaml", "twice", "--profiled-binary=shop"), "twice", "shop")
}

func (s profiledShop) checkDebugFiles(contexts []string) {
	for _, objcopy := range []string{"objcopy", "llvm-objcopy-" + s.llvm} {
		succeed(s.T, s.dir, objcopy, "--only-keep-debug", "shop", "shop.debug")
		succeed(s.T, s.dir, objcopy, "--strip-all", "shop", "stripped")
		s.want(contexts, "run", "stripped", "shop.debug")
		s.want(contexts, "run", "shop.debug")
	}
	for _, compression := range []string{"zlib", "zlib-gnu", "zstd"} {
		succeed(s.T, s.dir, "objcopy", "--compress-debug-sections="+compression, "shop", compression)
		s.want(contexts, "run", compression)
	}
}

func TestProfileSymbolizationAgrees(t *testing.T) {
	for _, build := range []struct{ llvm, compile, link string }{
		{"19", "-g -gdwarf-4 -fno-pic -mllvm -memprof-histogram", "-no-pie"},
		{"19", "-gdwarf-5 -ffunction-sections", "-pie -Wl,--gc-sections -gz=zlib"},
		{"22", "-g -gdwarf-4 -mllvm -memprof-histogram", "-pie"},
		{"22", "-g -gdwarf-5 -fno-pic", "-no-pie -gz=zlib"},
	} {
		t.Run("clang-"+build.llvm+" "+build.compile, func(t *testing.T) {
			s := newProfiledShop(t, build.llvm, strings.Fields(build.compile)...)
			for _, linker := range []string{"lld", "bfd"} {
				s.link(linker, append(strings.Fields(build.link), "-fuse-ld="+linker)...)
				s.run(linker, "0", linker+".profraw")
				contexts := s.show("raw.yaml", linker+".profraw", "--profiled-binary="+linker)
				s.want(contexts, linker+".profraw", linker)
				s.want(contexts, "raw.yaml")
			}
		})
	}
}

// With LTO, an inlined function's entry is in another unit than its code.
func TestProfileSymbolizationAgreesAfterLTO(t *testing.T) {
	s := newProfiledShop(t, "22", "-flto=full")
	s.link("shop", "-flto=full", "-O2", "-fuse-ld=lld")
	s.run("shop", "0", "run")
	s.want(s.show("raw.yaml", "run", "--profiled-binary=shop"), "run", "shop")
}

func TestProfileCountsOfRealPrograms(t *testing.T) {
	dir := sharedPath(t, "real")
	for _, c := range []struct {
		file, lifetime, density   string
		contexts, cold, coldBytes uint64
	}{
		{"ninja.memprofdata", "200", "0.05", 136, 35, 622_680},
		{"ninja.indexed.yaml", "200", "0.05", 136, 35, 622_680},
		{"ninja.raw.yaml", "200", "0.05", 136, 35, 622_680},
		{"yaml-cpp.memprofdata", "200", "0.05", 2303, 277, 1_764_200},
		{"cppcheck.memprofdata.zst", "200", "0.05", 317_752, 0, 0},
		{"cppcheck.memprofdata.zst", "0", "0.05", 317_752, 744, 42_064_633},
		{"cppcheck.memprofdata.zst", "0", "5", 317_752, 3106, 76_153_153},
		{"cppcheck.memprofdata.zst", "0", "100", 317_752, 8114, 423_448_513},
		{"cppcheck.memprofdata.zst", "0", "2000", 317_752, 22_231, 728_974_817},
	} {
		got := profileTotals(t, dir, c.file, "--ave-lifetime-cold-threshold="+c.lifetime, "--lifetime-access-density-cold-threshold="+c.density)
		if got["contexts"] != c.contexts || got["coldContexts"] != c.cold || got["coldBytes"] != c.coldBytes {
			t.Errorf("want %v, got %v", c, got)
		}
	}
	totals := profileTotals(t, dir, "ninja.memprofdata")
	for _, file := range []string{"ninja.indexed.yaml", "ninja.raw.yaml"} {
		if got := profileTotals(t, dir, file); !maps.Equal(got, totals) {
			t.Errorf("%s: totals are %v, and for the indexed profile %v", file, got, totals)
		}
	}
}
