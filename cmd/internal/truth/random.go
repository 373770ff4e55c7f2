package truth

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

//go:embed random.h.txt
var randomPrelude string

// A random program has layers of functions, which call those of the next two layers.
const (
	sourceFiles = 3
	layers      = 5
	layerWidth  = 4
	functions   = layers * layerWidth
)

// Random writes a seeded program of several files into dir. It has inlining, destructors, virtual calls
// and thunks, function pointers, lambdas, recursion, loops, containers, malloc, initializers of globals
// and functions that never run. It prints a checksum of its work.
func Random(dir string, seed uint64) (Program, error) {
	return newGenerator(seed).write(dir, fmt.Sprint("random-", seed))
}

// RandomUncopyable is like [Random], but some functions have computed gotos or define a label
// in assembly. A build that clones one of those fails to link, crashes or prints something else.
func RandomUncopyable(dir string, seed uint64) (Program, error) {
	g := newGenerator(seed)
	g.uncopyable = true
	return g.write(dir, fmt.Sprint("uncopyable-", seed))
}

type generator struct {
	*rand.Rand
	header  strings.Builder
	sources [sourceFiles]strings.Builder
	// mixPercent is the share of the calls that change the key. At 100, any two stacks may differ in kind.
	mixPercent int
	uncopyable bool
}

func newGenerator(seed uint64) *generator {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	g.mixPercent = []int{20, 50, 100}[g.IntN(3)]
	return g
}

func (g *generator) write(dir, name string) (Program, error) {
	g.header.WriteString(randomPrelude)
	var isInline [functions]bool
	for f := range functions {
		isInline[f] = g.oneIn(4)
		g.declare(f, isInline[f])
	}
	for f := range functions {
		g.define(f, isInline[f])
		g.defineIndirections(f)
	}
	g.defineEntries()

	program, s := Program{Name: name, Density: 0.05}, &script{}
	s.try(os.MkdirAll(dir, 0o700))
	s.try(os.WriteFile(filepath.Join(dir, "all.h"), []byte(g.header.String()), 0o600))
	for file := range g.sources {
		path := filepath.Join(dir, fmt.Sprintf("part%d.cpp", file))
		s.try(os.WriteFile(path, []byte("#include \"all.h\"\n"+g.sources[file].String()), 0o600))
		program.Sources = append(program.Sources, path)
	}
	return program, s.err
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g *generator) anySource() *strings.Builder { return &g.sources[g.IntN(sourceFiles)] }

func (g *generator) declare(f int, isInline bool) {
	if isInline {
		g.header.WriteString("inline ")
	}
	fmt.Fprintf(&g.header, "void f%d(Key key, int rounds);\n", f)
	fmt.Fprintf(&g.header, "extern Task *volatile task%d;\nextern void (*volatile pointer%[1]d)(Key, int);\n", f)
}

func (g *generator) define(f int, isInline bool) {
	home, attribute, body := g.anySource(), g.pick("", "", "OUT "), g.body(f)
	switch {
	case isInline:
		home = &g.header
	case g.uncopyable && g.oneIn(4):
		attribute, body = "OUT ", g.madeUncopyable(f, body)
	case g.oneIn(6):
		fmt.Fprintf(home, "%sstatic void local%d(Key key, int rounds) {\n%s}\n", g.pick("", "OUT "), f, body)
		body = fmt.Sprintf("  local%d(key, rounds);\n  sink = nullptr;\n", f)
	}
	fmt.Fprintf(home, "%svoid f%d(Key key, int rounds) {\n%s}\n", attribute, f, body)
	if !isInline && g.oneIn(4) {
		fmt.Fprintf(home, "void never%d(Key key) {\n  f%[1]d(key, 1);\n  sink = nullptr;\n}\n", f)
	}
}

func (g *generator) madeUncopyable(f int, body string) string {
	if g.oneIn(3) {
		return fmt.Sprintf("  asm volatile(\"probe%d: nop\");\n%s", f, body)
	}
	const dispatch = "  static void *const steps[] = {&&work, &&stop};\n  goto *steps[one - 1];\nwork: {\n%s  }\n" +
		"  goto *steps[one];\nstop:\n  checksum += key;\n"
	return fmt.Sprintf(dispatch, body)
}

// defineIndirections lets a function be called through a virtual one, and through a pointer.
func (g *generator) defineIndirections(f int) {
	const text = "struct Task%[1]d : %[2]sTask {\n  void run(Key key, int rounds) override {\n" +
		"    f%[1]d(key, rounds);\n    sink = this;\n  }\n};\n" +
		"static Task%[1]d instance%[1]d;\nTask *volatile task%[1]d = &instance%[1]d;\nvoid (*volatile pointer%[1]d)(Key, int) = f%[1]d;\n"
	fmt.Fprintf(g.anySource(), text, f, g.pick("", "", "", "Padding, "))
}

// defineEntries adds main, and perhaps globals whose initializers allocate.
func (g *generator) defineEntries() {
	entry := func() string {
		return fmt.Sprintf("f%d(%d * one, 2 * one)", g.IntN(layerWidth+layerWidth/2), g.IntN(1e9))
	}
	main := &g.sources[0]
	for global := range g.IntN(3) {
		fmt.Fprintf(main, "int global%d = (%s, one);\n", global, entry())
	}
	main.WriteString("int main() {\n")
	for range 2 * layerWidth {
		fmt.Fprintf(main, "  %s;\n", entry())
	}
	main.WriteString("  printf(\"%lu\\n\", checksum);\n}\n")
}

// body calls functions of deeper layers, and allocates more the deeper it is.
func (g *generator) body(f int) string {
	var lines []string
	below := (f/layerWidth + 1) * layerWidth
	for range 1 + g.IntN(3) {
		if below < functions && g.IntN(functions+8) > f/2 {
			lines = append(lines, g.call(f, below+g.IntN(min(2*layerWidth, functions-below))))
		} else {
			lines = append(lines, g.allocation())
		}
	}
	if g.oneIn(6) {
		at := g.IntN(len(lines))
		lines[at] = "Guard guard;\n  " + lines[at]
	}
	// Without a last statement, the call before it can be a tail call.
	if !g.oneIn(6) {
		lines = append(lines, "sink = nullptr;")
	}
	return "  " + strings.Join(lines, "\n  ") + "\n"
}

func (g *generator) key() string {
	if g.IntN(100) < g.mixPercent {
		return fmt.Sprintf("mix(key, %d)", g.IntN(1e9))
	}
	return "key"
}

func (g *generator) call(caller, callee int) string {
	switch g.IntN(22) {
	case 0, 1:
		return fmt.Sprintf("task%d->run(%s, rounds);", callee, g.key())
	case 2:
		return fmt.Sprintf("if (rounds > 0) f%d(%s, rounds - 1);", max(0, caller-g.IntN(2)*layerWidth), g.key())
	case 3:
		return fmt.Sprintf("for (int i = 0; i < 2 * one; i++) f%d(%s, rounds);", callee, g.key())
	case 4:
		return fmt.Sprintf("if (key & 8)\n    f%d(%s, rounds);\n  else\n    f%[1]d(%[3]s, rounds / 2);", callee, g.key(), g.key())
	case 5:
		return fmt.Sprintf("pointer%d(%s, rounds);", callee, g.key())
	case 6:
		return fmt.Sprintf("apply([&] {\n    f%d(%s, rounds);\n    sink = nullptr;\n  });", callee, g.key())
	}
	return fmt.Sprintf("f%d(%s, rounds);", callee, g.key())
}

func (g *generator) allocation() string {
	var text string
	switch g.IntN(12) {
	case 0:
		text = "finish(malloc(size(%[1]s)), %[1]s);"
	case 1, 2:
		text = "{\n    std::vector<char> v;\n    v.reserve(size(%[1]s));\n    finish(v.data(), %[1]s);\n  }"
	case 3:
		text = g.pick("finish(new (std::nothrow) char[size(%[1]s)], %[1]s);", "finish(::operator new(size(%[1]s)), %[1]s);")
	case 4:
		text = "{\n    std::unique_ptr<char[]> p(new char[size(%[1]s)]);\n    finish(p.get(), %[1]s);\n  }"
	default:
		text = "finish(new char[size(%[1]s)], %[1]s);"
	}
	return fmt.Sprintf(text, g.key())
}
