//go:build parity

package parity_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"ccgview/ccg/profile"
)

// The shop runs briefly, so only lower thresholds make anything cold.
var shortRunThresholds = []string{"--ave-lifetime-cold-threshold=1", "--lifetime-access-density-cold-threshold=5"}

// show saves what llvm-profdata prints, and returns the contexts in it.
func (s shop) show(yaml string, args ...string) []string {
	s.Helper()
	s.tool("llvm-profdata", append([]string{"show", "--memory", "-o", yaml}, args...)...)
	return printedContexts(s.T, readText(s.T, filepath.Join(s.dir, yaml)))
}

var printedField = regexp.MustCompile(
	`\b(Callstack|CallSites|Function|LineOffset|Column|Inline|IsInlineFrame|AllocCount|TotalSize|TotalLifetime|TotalLifetimeAccessDensity): *(\w*)`,
)

// printedContexts lists the frames and counters in llvm-profdata's output, without using our reader.
func printedContexts(t *testing.T, yaml string) []string {
	t.Helper()
	var contexts []string
	var numbers []uint64
	for _, field := range printedField.FindAllStringSubmatch(yaml, -1) {
		if field[1] == "Callstack" || field[1] == "CallSites" {
			numbers = nil
			continue
		}
		number, err := strconv.ParseUint(strings.NewReplacer("true", "1", "false", "0").Replace(field[2]), 0, 64)
		if err != nil {
			t.Fatal(err)
		}
		numbers = append(numbers, number)
		if field[1] == "TotalLifetimeAccessDensity" {
			contexts = append(contexts, fmt.Sprint(numbers))
		}
	}
	return asSet(contexts)
}

// contextsOf lists a profile in the same form.
func contextsOf(p *profile.Profile) []string {
	var contexts []string
	for _, c := range p.Contexts {
		var numbers []uint64
		for node := c.Stack; node != profile.NoNode; node = p.Nodes[node].Caller {
			f := p.Frames[p.Nodes[node].Frame]
			numbers = append(numbers, f.Function, uint64(f.LineOffset), uint64(f.Column), map[bool]uint64{true: 1}[f.Inline])
		}
		contexts = append(contexts, fmt.Sprint(append(numbers, c.Count, c.Bytes, c.Lifetime, c.Density)))
	}
	return asSet(contexts)
}

func (s shop) want(contexts []string, files ...string) {
	s.Helper()
	sameSet(s.T, strings.Join(files, " "), contextsOf(s.load(files...).Profile), contexts)
}

// forms writes one run in every format that this LLVM has, and returns the lists of files to open.
func (s shop) forms() [][]string {
	s.Helper()
	forms := [][]string{{"run", "shop"}, {"raw.yaml"}}
	writeText(s.T, filepath.Join(s.dir, "pgo.proftext"), ":ir\nmain\n1234\n2\n10\n20\n")
	for _, version := range map[string][]string{"19": {"0", "1", "2", "3"}, "22": {"2", "3", "4"}}[s.llvm] {
		for name, more := range map[string][]string{"plain": nil, "full": {"--memprof-full-schema"}, "pgo": {"pgo.proftext"}} {
			file := name + version + ".memprofdata"
			s.tool(
				"llvm-profdata",
				append([]string{"merge", "run", "--profiled-binary=shop", "--memprof-version=" + version, "-o", file}, more...)...)
			forms = append(forms, []string{file})
		}
	}
	// Only LLVM 22 prints an indexed profile.
	shop{s.T, s.dir, "22"}.show("indexed.yaml", "plain3.memprofdata")
	return append(forms, []string{"indexed.yaml"}, []string{"plain3.memprofdata", "shop"})
}

func TestProfileFormatsAgree(t *testing.T) {
	for _, llvm := range []string{"19", "22"} {
		t.Run("clang-"+llvm, func(t *testing.T) {
			s := newShop(t, llvm)
			s.profile()
			contexts := s.show("raw.yaml", "run", "--profiled-binary=shop")
			forms := s.forms()
			for _, files := range forms {
				s.want(contexts, files...)
			}
			s.checkNames()
			s.checkSeveralRuns(contexts)
			s.checkDebugFiles(contexts)

			totals := summarize(t, s.dir, slices.Concat(shortRunThresholds, forms[1])...).Totals
			if totals.HintedColdBytes == 0 || totals.FunctionClones == 0 {
				t.Errorf("the run has nothing to clone: %v", totals)
			}
			// The binary of a raw profile shows more of what is lost.
			if raw := summarize(t, s.dir, slices.Concat(shortRunThresholds, forms[0])...).Totals; raw.ColdBytes != totals.ColdBytes ||
				raw.Contexts != totals.Contexts || raw.HintedColdBytes == 0 || raw.HintedColdBytes > totals.HintedColdBytes {
				t.Errorf("totals are %+v, and for the raw profile %+v", totals, raw)
			}
			for _, files := range forms[2:] {
				if got := summarize(t, s.dir, slices.Concat(shortRunThresholds, files)...).Totals; got != totals {
					t.Errorf("%v: totals are %+v, and for the YAML %+v", files, got, totals)
				}
			}
		})
	}
}

// checkNames wants LLVM's name for every function, and from nm those that it lists.
func (s shop) checkNames() {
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

func (s shop) checkSeveralRuns(first []string) {
	s.run("shop", "0", "again")
	// llvm-profdata 22 loses all but the first file that each of its threads reads.
	s.tool(
		"llvm-profdata",
		"merge",
		"--num-threads=2",
		"run",
		"again",
		"--profiled-binary=shop",
		"--memprof-version=3",
		"-o",
		"both.memprofdata",
	)
	both := shop{s.T, s.dir, "22"}.show("both.yaml", "both.memprofdata")
	if len(both) <= len(first) {
		s.Errorf("the second run added nothing")
	}
	s.want(both, "run", "again", "shop")
	s.want(both, "both.memprofdata")

	run, again := readText(s.T, filepath.Join(s.dir, "run")), readText(s.T, filepath.Join(s.dir, "again"))
	writeText(s.T, filepath.Join(s.dir, "joined"), run+again)
	s.want(both, "joined", "shop")
}

func (s shop) checkDebugFiles(contexts []string) {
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
			s := newShop(t, build.llvm, strings.Fields(build.compile)...)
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
	s := newShop(t, "22", "-flto=full")
	s.link("shop", "-flto=full", "-O2", "-fuse-ld=lld")
	s.run("shop", "0", "run")
	s.want(s.show("raw.yaml", "run", "--profiled-binary=shop"), "run", "shop")
}

func TestProfileCountsOfRealPrograms(t *testing.T) {
	dir := sharedPath(t, "real")
	for _, c := range []struct {
		file, lifetime, density string
		contexts, cold          int
		coldBytes               uint64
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
		got := summarize(
			t,
			dir,
			c.file,
			"--ave-lifetime-cold-threshold="+c.lifetime,
			"--lifetime-access-density-cold-threshold="+c.density,
		).Totals
		if got.Contexts != c.contexts || got.ColdContexts != c.cold || got.ColdBytes != c.coldBytes {
			t.Errorf("want %v, got %v", c, got)
		}
	}
	totals := summarize(t, dir, "ninja.memprofdata").Totals
	for _, file := range []string{"ninja.indexed.yaml", "ninja.raw.yaml"} {
		if got := summarize(t, dir, file).Totals; got != totals {
			t.Errorf("%s: totals are %+v, and for the indexed profile %+v", file, got, totals)
		}
	}
}
