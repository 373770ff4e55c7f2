package truth

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

const randomPrelude = `#pragma once
#include <cstdlib>
#include <new>
#include <vector>
#define OUT __attribute__((noinline))
inline void *volatile sink;
inline volatile int one = 1;
OUT inline void finish(char *p, size_t n, bool busy) noexcept {
  sink = p;
  for (size_t i = 0; busy && i < n; i++) static_cast<volatile char *>(p)[i] = 1;
}
struct Guard { ~Guard() { sink = this; } };
struct Task { virtual void run(bool busy, int rounds) = 0; };
`

// Random writes a seeded program of several files into dir. It has inlining,
// destructors, virtual calls, recursion, loops, vectors and malloc. Each function
// is told by its callers whether its memory is busy.
func Random(dir string, seed uint64) (Program, error) {
	const files, layers, width = 3, 5, 4
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), texts: make([]strings.Builder, files+1), width: width, count: layers * width}
	header := &g.texts[files]
	header.WriteString(randomPrelude)
	homes := make([]int, g.count)
	for f := range homes {
		homes[f] = g.IntN(files + 1)
		fmt.Fprintf(header, "%svoid f%d(bool busy, int rounds);\nextern Task *volatile task%[2]d;\n", map[bool]string{true: "inline "}[homes[f] == files], f)
	}
	for f, home := range homes {
		fmt.Fprintf(&g.texts[home], "%svoid f%d(bool busy, int rounds) {\n%s}\n", g.pick("", "", "OUT "), f, g.body(f))
		fmt.Fprintf(&g.texts[g.IntN(files)], "struct Task%[1]d : Task {\n  void run(bool busy, int rounds) override {\n    f%[1]d(busy, rounds);\n    sink = this;\n  }\n};\n"+
			"static Task%[1]d instance%[1]d;\nTask *volatile task%[1]d = &instance%[1]d;\n", f)
	}
	g.texts[0].WriteString("int main() {\n")
	for call := range 2 * width {
		fmt.Fprintf(&g.texts[0], "  f%d(%s, 2 * one);\n", g.IntN(width+width/2), []string{"one", "!one"}[call%2])
	}
	g.texts[0].WriteString("}\n")

	program, s := Program{Name: fmt.Sprint("random-", seed), Density: 0.05}, &script{}
	s.try(os.MkdirAll(dir, 0o700))
	s.try(os.WriteFile(filepath.Join(dir, "all.h"), []byte(header.String()), 0o600))
	for file := range files {
		program.Sources = append(program.Sources, filepath.Join(dir, fmt.Sprintf("part%d.cpp", file)))
		s.try(os.WriteFile(program.Sources[file], []byte("#include \"all.h\"\n"+g.texts[file].String()), 0o600))
	}
	return program, s.err
}

type generator struct {
	*rand.Rand
	// texts are the source files, and then their header.
	texts        []strings.Builder
	width, count int
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

// body calls functions of deeper layers, and allocates more the deeper it is.
func (g *generator) body(f int) string {
	var lines []string
	below := (f/g.width + 1) * g.width
	for range 1 + g.IntN(3) {
		if below < g.count && g.IntN(g.count+8) > f/2 {
			lines = append(lines, g.call(f, below+g.IntN(min(2*g.width, g.count-below))))
		} else {
			lines = append(lines, g.allocation())
		}
	}
	if g.IntN(5) == 0 {
		at := g.IntN(len(lines))
		lines[at] = "Guard guard;\n  " + lines[at]
	}
	return "  " + strings.Join(lines, "\n  ") + "\n  sink = nullptr;\n"
}

func (g *generator) call(caller, callee int) string {
	busy := g.pick("busy", "busy", "busy", "busy", "busy", "!busy", "one")
	switch g.IntN(16) {
	case 0:
		return fmt.Sprintf("task%d->run(%s, rounds);", callee, busy)
	case 1:
		return fmt.Sprintf("if (rounds > 0) f%d(busy, rounds - 1);", max(0, caller-g.IntN(2)*g.width))
	case 2:
		return fmt.Sprintf("for (int i = 0; i < 2 * one; i++) f%d(%s, rounds);", callee, busy)
	case 3:
		return fmt.Sprintf("if (busy)\n    f%d(busy, rounds);\n  else\n    f%[1]d(busy, rounds / 2);", callee)
	}
	return fmt.Sprintf("f%d(%s, rounds);", callee, busy)
}

func (g *generator) allocation() string {
	size, busy := 100+g.IntN(4000), g.pick("busy", "busy", "busy", "busy", "!busy", "!one")
	switch g.IntN(10) {
	case 0:
		return fmt.Sprintf("finish(static_cast<char *>(malloc(%d)), %[1]d, %s);", size, busy)
	case 1, 2:
		return fmt.Sprintf("{\n    std::vector<char> v;\n    v.reserve(%d * one);\n    finish(v.data(), %[1]d, %s);\n  }", size, busy)
	case 3:
		return fmt.Sprintf("finish(%s, %d, %s);", fmt.Sprintf(g.pick("new (std::nothrow) char[%d]", "static_cast<char *>(::operator new(%d))"), size), size, busy)
	}
	return fmt.Sprintf("finish(new char[%d], %[1]d, %s);", size, busy)
}
