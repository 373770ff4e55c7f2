//go:build parity

package parity_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ccgview/cmd/internal/truth"
)

// onColdPath has a function middle that starts with some statements, and that must be cloned for the
// hint of 1000 bytes. LLVM does that by itself if the call below it is direct.
const onColdPath = `#include "use.h"
#include <csetjmp>
#include <cstdio>
struct Source { virtual char *read(size_t n) = 0; };
struct File : Source { OUT char *read(size_t n) override { char *p = new char[n]; sink = p; return p; } };
void probe();
[[clang::noduplicate]] OUT void barrier() { sink = nullptr; }
OUT char *middle(Source *s, size_t n) {
  STATEMENTS
go: {
  char *p = CALLEE(n);
  printf("%zu\n", n);
  return p;
}
stop:
  puts("stopped");
  return nullptr;
}
int main() {
  File file;
  Source *volatile s = &file;
  keep(middle(s, 1000));
  use(middle(s, 20000), 20000);
}`

const directCall, virtualCall = "static_cast<File *>(s)->File::read", "s->read"

const computedGoto = "static void *const table[] = {&&go, &&stop}; goto *table[one - 1];"

var harmful = map[string]string{
	"a static table of labels": computedGoto,
	"a local table of labels":  "void *const table[] = {&&go, &&stop, &&go, &&stop}; goto *table[one - 1];",
	"a stored label":           "static void *volatile next; if (!next) next = one ? &&go : &&stop; goto *next;",
	"a named label":            `asm volatile("probe_middle: nop");`,
	"a private label":          `asm volatile("nop; .Lprobe: nop");`,
	"a variable in assembly":   `asm volatile(".pushsection .data\ncounter: .quad 0\n.popsection");`,
	"a macro":                  `asm volatile(".macro pad\nnop\n.endm\npad");`,
	"a constant":               `asm volatile(".equiv answer, 42");`,
	"a local common symbol":    `asm volatile(".lcomm scratch, 8");`,
	"a label that is inlined":  "probe();",
}

var harmless = map[string]string{
	"numbered labels":      `asm volatile("1: nop; jmp 2f; 2: movq %%fs:0, %%rax # note: a comment" ::: "rax");`,
	"a label of each copy": `asm volatile("probe%=: nop" :::);`,
	"asm goto":             `asm goto("testl %0, %0; jz %l1" :: "r"(one) : "cc" : stop);`,
	"a guarded label":      `asm volatile(".ifndef base\n.pushsection .rodata\nbase: .asciz \"a; b: c\"\n.popsection\n.endif");`,
	"repeatable names":     `asm volatile(".macro pad\nnop\n.endm\npad\n.purgem pad\n.set answer, 42\n.comm shared, 8");`,
	"a label as a value":   "sink = &&go;",
	"noduplicate":          "barrier();",
	"setjmp":               "jmp_buf back; if (!setjmp(back)) longjmp(back, 1);",
	"a switch": `switch (one) { case 0: puts("a"); break; case 1: putchar('b'); break; case 2: sink = s; break;
		case 3: goto stop; case 4: one = 2; break; case 5: return nullptr; }`,
}

// unproven is a program whose ordinary build may not link, or not run.
type unproven struct {
	linkedProgram
	works bool
}

func newUnproven(t *testing.T, dir string, program truth.Program) unproven {
	t.Helper()
	profiled, err := truth.Profile(dir, program)
	if err != nil {
		t.Fatal(err)
	}
	built, err := profiled.Build(dir, truth.Variant{})
	works := err == nil && built.Output == profiled.Printed
	built.Output = profiled.Printed // Other builds are compared with this.
	return unproven{linkedProgram{profiled, built, 0.03}, works}
}

func withStatements(t *testing.T, statements, callee string) unproven {
	t.Helper()
	main := strings.NewReplacer("STATEMENTS", statements, "CALLEE", callee).Replace(onColdPath)
	return unprovenFrom(t, nil, main, `void probe() { asm volatile("probe_other: nop"); }`)
}

func unprovenFrom(t *testing.T, profileFlags []string, texts ...string) unproven {
	t.Helper()
	dir := t.TempDir()
	program, err := truth.Named(filepath.Join(dir, "sources"), "own")
	if err != nil {
		t.Fatal(err)
	}
	program.ProfileFlags = profileFlags
	for i, text := range texts {
		program.Sources = append(program.Sources, filepath.Join(dir, "sources", fmt.Sprint("part", i, ".cpp")))
		writeText(t, program.Sources[i], text)
	}
	return newUnproven(t, dir, program)
}

func (p unproven) breakage(t *testing.T, inputs ...string) string {
	t.Helper()
	return summarize(t, "", append(inputs, thresholdOptions(p.Program)...)...).Claim.Breakage
}

// wantTunedToWork follows tune's advice on some inputs.
func (p unproven) wantTunedToWork(t *testing.T, inputs ...string) {
	t.Helper()
	done, v := tune(t, append(inputs, thresholdOptions(p.Program)...)...)
	rebuilt := p.rebuilt(t, v)
	if said := done.Promise.Breakage + p.breakage(t, v.Profile, rebuilt.Objects); said != "" || rebuilt.Output != p.Printed {
		t.Errorf("tuned with %q, it prints %q and not %q. %s", inputs, rebuilt.Output, p.Printed, said)
	}
}

func TestALinkThatBreaksTheProgramIsReportedAndPrevented(t *testing.T) {
	for name, statements := range harmful {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := withStatements(t, statements, directCall)
			if said := p.breakage(t, p.Indexed, p.Objects); p.works || !strings.Contains(said, "it clones middle") {
				t.Errorf("that it works is %v, and the headline says %q", p.works, said)
			}
			for _, gate := range []string{"--fail-under=0", "--fail-under=1", "--fail-on-wrong-hints"} {
				if _, err := attempt(t, "", ccgviewPath(t), "summary", p.Indexed, p.Objects, gate); fmt.Sprint(err) != "exit status 3" {
					t.Errorf("%s gives %v", gate, err)
				}
			}
			p.wantTunedToWork(t, p.Indexed, p.Objects)
			p.replanned(t, truth.Variant{})
		})
	}
}

func TestTuneClonesNothingUncopyableOnAnyEvidence(t *testing.T) {
	for name, statements := range harmful {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := withStatements(t, statements, virtualCall)
			s := summarize(t, "", p.Indexed, p.Objects)
			if !p.works || s.Claim.Breakage != "" || s.Obstacles[0].Reason != "uncopyable" || s.Plans.Best.FunctionClones > 0 {
				t.Errorf("that it works is %v, with %+v and %+v", p.works, s.Claim, s.Obstacles)
			}
			if s = summarize(t, "", p.Indexed, p.Objects, "--assume=callees"); s.Totals.FunctionClones > 0 {
				t.Errorf("with its callees it has %d clones", s.Totals.FunctionClones)
			}
			for _, inputs := range [][]string{{p.Indexed, p.Objects}, {p.Folder}, {p.Indexed}} {
				p.wantTunedToWork(t, inputs...)
			}
		})
	}
}

func TestHarmlessCodeIsStillCloned(t *testing.T) {
	for name, statements := range harmless {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := withStatements(t, statements, virtualCall)
			rebuilt, _, v := p.tuned(t)
			said := p.breakage(t, v.Profile, rebuilt.Objects) + p.breakage(t, p.Indexed, rebuilt.Binary)
			if said != "" || rebuilt.Cold != 1000 {
				t.Errorf("%d bytes get the cold hint. %s", rebuilt.Cold, said)
			}
		})
	}
}

func TestAClonedComputedGotoShowsInEveryForm(t *testing.T) {
	p := withStatements(t, computedGoto, directCall)
	object, text := filesIn(t, p.Objects, "*part0.o")[0], filepath.Join(t.TempDir(), "main.ll")
	succeed(t, "", "llvm-dis-22", object, "-o", text)
	all := [][]string{{p.Objects}, {text}, {p.Indexed, text}, {p.Folder}, {p.Indexed, p.Binary}, {p.Indexed, p.Objects, p.Binary}}
	for _, v := range []truth.Variant{
		{Compile: []string{"-fno-pic"}, Link: []string{"-no-pie"}},
		{Link: []string{"-Wl,-z,pack-relative-relocs"}},
	} {
		all = append(all, []string{p.Indexed, p.rebuilt(t, v).Binary})
	}
	for _, inputs := range all {
		if said := p.breakage(t, inputs...); !strings.Contains(said, "middle, which has a computed goto") {
			t.Errorf("%q give %q", inputs, said)
		}
	}
	p.wantTunedToWork(t, p.Folder)
	// All cold memory is withheld, so only the tuned profile shows the thresholds.
	_, v := tune(t, p.Indexed, p.Objects)
	s := summarize(t, "", v.Profile, p.rebuilt(t, v).Objects)
	if s.Totals.MissedColdBytes != 1000 || s.Obstacles[0].Reason != "uncopyable" {
		t.Errorf("the tuned build has %+v and %+v", s.Totals, s.Obstacles)
	}
}

func TestRandomProgramsWithUncopyableFunctionsKeepWorking(t *testing.T) {
	for seed := range *randomPrograms {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			program, err := truth.RandomUncopyable(filepath.Join(dir, "sources"), seed)
			if err != nil {
				t.Fatal(err)
			}
			p := newUnproven(t, dir, program)
			said := p.breakage(t, p.Indexed, p.Objects)
			t.Logf("that it works is %v. %s", p.works, said)
			if !p.works && said == "" {
				t.Error("the headline does not say that the link breaks it")
			}
			p.wantTunedToWork(t, slices.Concat([]string{p.Indexed, p.Objects}, infallible)...)
			p.replanned(t, truth.Variant{}, thresholdOptions(program)...)
		})
	}
}

func TestStacksThatTheProfilerCutGetWhatReplanPromises(t *testing.T) {
	// The profiler keeps 200 frames here. Each of the first 20 blocks is cold.
	p := written(t, map[string]string{"a.cpp": `char *last;
OUT void walk(unsigned long path, int depth) {
  if (depth == 0) last = new char[8192];
  else if (path & 1) walk(path >> 1 | path << 63, depth - 1);
  else { sink = last; walk(path >> 1, depth - 1); one = 1; }
  sink = nullptr;
}
unsigned long next() { static unsigned long s = 88172645463325252; s ^= s << 13; s ^= s >> 7; return s ^= s << 17; }
int main() {
  for (int i = 0; i < 20 * one; i++) { walk(next(), 150 + 5 * i); keep(last); }
  for (int i = 0; i < 20 * one; i++) { walk(next(), 150 + 5 * i); use(last, 8192); }
}`})
	if rebuilt, plans := p.replanned(t, truth.Variant{}); rebuilt.Cold != 20*8192 || plans.Best.ColdBytes != rebuilt.Cold {
		t.Errorf("%d bytes get the cold hint under the plan %+v", rebuilt.Cold, plans.Best)
	}
}

func TestUncopyableFunctionsThatTheStacksDoNotShow(t *testing.T) {
	const calledTwice = "int main() {\n  keep(load(1000 * one));\n  use(load(20000 * one), 20000);\n}"
	for name, c := range map[string]struct {
		source       string
		profileFlags []string
	}{
		"between tail calls": {`OUT char *make(size_t n) { char *p = new char[n]; sink = p; return p; }
OUT char *middle(size_t n) { asm volatile(".Lprobe: nop"); return make(n); }
OUT char *load(size_t n) { sink = nullptr; return middle(n); }
` + calledTwice, []string{"-foptimize-sibling-calls"}},
		"a target that would be inlined": {`struct Source { virtual char *read(size_t n) = 0; };
struct File : Source { char *read(size_t n) override { asm volatile(".Lprobe: nop"); return new char[n]; } } file;
Source *volatile source = &file;
OUT char *load(size_t n) { char *p = source->read(n); sink = p; return p; }
` + calledTwice, nil},
		"assembly that late inlining leaves in a callee": {`struct Guard { ~Guard() { sink = nullptr; } };
static void probe() { asm volatile(".Lprobe: nop"); }
OUT char *make(size_t n) { char *p = new char[n]; sink = p; return p; }
static char *pass(size_t n) { char *p = make(n); sink = p; return p; }
OUT char *load(size_t n) { Guard guard; probe(); return pass(n); }
` + calledTwice, nil},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := unprovenFrom(t, c.profileFlags, "#include \"use.h\"\n"+c.source)
			p.wantTunedToWork(t, p.Indexed, p.Objects)
			p.replanned(t, truth.Variant{})
		})
	}
}
