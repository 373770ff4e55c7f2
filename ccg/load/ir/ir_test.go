package ir

import (
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/load/code"
	"ccgview/ccg/profile"
)

func mustRead(t *testing.T, text string) *code.Module {
	t.Helper()
	m, err := Read(strings.NewReader(text), Options{CallText: true})
	if err != nil {
		t.Fatal(err)
	}
	if err := m.Program.Validate(); err != nil {
		t.Fatal(err)
	}
	return m
}

func fixture(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func idsOf(p *ccg.Program, frames []ccg.Frame) (ids []uint64) {
	for _, frame := range frames {
		ids = append(ids, p.StackIDs[frame])
	}
	return ids
}

// describe writes each call as "caller > callee flags [stack]", and each context under its call.
func describe(p *ccg.Program) (lines []string) {
	for id, call := range p.Calls {
		words := []string{p.Functions[call.Func].Name, ">", "?"}
		if call.Callee != ccg.NoFunc {
			words[2] = p.Functions[call.Callee].Name
		}
		if call.Alias > 0 {
			words = append(words, "as", p.Functions[call.Callee].Aliases[call.Alias-1])
		}
		if flag := map[ccg.CallFlags]string{ccg.Tail: "tail", ccg.Invoke: "invoke"}[call.Flags&(ccg.Tail|ccg.Invoke)]; flag != "" {
			words = append(words, flag)
		}
		if call.Hint != ccg.None {
			words = append(words, "hint", call.Hint.String())
		}
		lines = append(lines, fmt.Sprint(strings.Join(words, " "), " ", idsOf(p, call.Stack)))
		for _, c := range p.Contexts {
			if c.Alloc == ccg.CallID(id) {
				lines = append(lines, fmt.Sprint("  ", c.Kind, " ", idsOf(p, c.Callers), " ", c.Sizes))
			}
		}
	}
	return lines
}

func expectLines(t *testing.T, got []string, want string) {
	t.Helper()
	if got, want := strings.Join(got, "\n"), strings.Trim(want, "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestEverySpelling(t *testing.T) {
	expectLines(t, describe(mustRead(t, fixture(t, "spellings.ll")).Program), `
alloc > _Znwm [1 2]
  cold [18446744073709551615 9223372036854775808] [{7 100} {8 5000000000}]
  notcold [3] [{0 64}]
  notcold [] []
alloc > _Znwm hint cold []
alloc > _Znwm hint notcold []
alloc > _Znwm []
alloc > _Znwm invoke hint notcold []
callees > a "b" \ é [10]
callees > @0 [11]
callees > alloc as other [12]
callees > alloc as chained tail [13]
callees > pair [14]
callees > ? [15]
callees > ? [16]
callees > ? [17]
callees > ? [18]
callees > ? [19]
callees > far [20]
callees > ? [21]
callees > variadic [22]
callees > alloc invoke [23]
tails > alloc tail []
tails > tails tail []
one_line > alloc [30]
one_line > alloc [31]
spread > variadic [32]
spread > alloc [33]
`)
}

func TestFactsForLinking(t *testing.T) {
	m := mustRead(t, fixture(t, "spellings.ll"))
	var lines []string
	for i, f := range m.Program.Functions {
		g := m.Globals[i]
		lines = append(lines, fmt.Sprint(f.Name, " ", f.Aliases, " {", g.Linkage, " ", g.Defined, " ", g.AliasLinkages, "}"))
	}
	expectLines(t, lines, `
_Znwm [] {external false []}
unused [] {external false []}
personality [] {external false []}
alloc [other chained] {linkonce_odr true [weak internal]}
a "b" \ é [] {extern_weak false []}
@0 [] {private true []}
callees [] {internal true []}
pair [] {external false []}
far [] {external false []}
variadic [] {external false []}
tails [] {external true []}
one_line [] {external true []}
spread [] {available_externally true []}
`)
	if m.SourceFile != `dir\a.cpp` {
		t.Errorf("source file %q", m.SourceFile)
	}
	want := map[ccg.CallID][]uint64{10: {1<<64 - 5, 77}}
	if !reflect.DeepEqual(m.Targets, want) {
		t.Errorf("targets %v, want %v", m.Targets, want)
	}
	const invoke = "%k = invoke ptr @alloc()\n          to label %unwind unwind label %pad, !callsite !{i64 23}"
	if got := m.CallText[18]; got != invoke {
		t.Errorf("call text %q, want %q", got, invoke)
	}
}

func TestSourceAndNames(t *testing.T) {
	m := mustRead(t, fixture(t, "debug.ll"))
	p := m.Program
	want := [][]ccg.Location{
		{
			{Function: "_Z4makev", File: "src/lib/make.inc", Line: 3, Column: 9, FunctionLine: 10},
			{Function: "main", File: "src/app.cpp", Line: 22, Column: 5, FunctionLine: 20},
		},
		{{Function: "main", File: "src/app.cpp", Line: 21, Column: 13, FunctionLine: 20}},
		{{Function: "nameless", File: "src/app.cpp", Line: 2}},
	}
	for i, call := range p.Calls {
		if !slices.Equal(call.Source, want[i]) {
			t.Errorf("call %d is at %v, want %v", i, call.Source, want[i])
		}
	}
	if f := p.Functions[p.Calls[0].Func]; f.File != "src/app.cpp" || f.Line != 20 {
		t.Errorf("main is at %s:%d", f.File, f.Line)
	}
	if name := p.FileNames["src/lib/make.inc"]; name != "lib/make.inc" {
		t.Errorf("the compiler's name for the included file is %q", name)
	}
	// This is the id that LLVM gives to column 13 of the line after main's first.
	if got := idsOf(p, p.Calls[1].Stack); !slices.Equal(got, []uint64{8632435727821051414}) {
		t.Errorf("the hinted call in main has the stack %v", got)
	}
	// The included text stands 7 lines before its function, and LLVM keeps 16 bits of that.
	inlined := []uint64{profile.StackID(profile.GUID("_Z4makev"), 1<<16-7, 9), profile.StackID(profile.GUID("main"), 2, 5)}
	if got := idsOf(p, p.Calls[0].Stack); !slices.Equal(got, inlined) {
		t.Errorf("the inlined call has the stack %v, want %v", got, inlined)
	}

	got, wanted := profile.Symbols{}, profile.Symbols{}
	for _, symbol := range m.Named {
		got.Add(symbol)
	}
	for _, s := range []profile.Symbol{
		{Name: "main", File: "src/app.cpp", Line: 20}, {Name: "_Z4makev", File: "src/lib/make.h", Line: 10}, {Name: "nameless"}, {Name: "_Znwm"},
	} {
		wanted.Add(s)
	}
	if !reflect.DeepEqual(got, wanted) {
		t.Errorf("symbols %v, want %v", got, wanted)
	}
}

func TestHasMemProf(t *testing.T) {
	for call, want := range map[string]bool{
		"tail call void @f()":                  false,
		`call void @f() "memprof"="ambiguous"`: true,
		`call void @f() "memprof"="cold"`:      true,
		"call void @f(), !callsite !{i64 1}":   true,
	} {
		if got := mustRead(t, "define void @f() {\n"+call+"\nret void\n}").HasMemProf(); got != want {
			t.Errorf("%s: HasMemProf is %t", call, got)
		}
	}
}

func TestChunkingAndLineEndsChangeNothing(t *testing.T) {
	for _, name := range []string{"spellings.ll", "debug.ll"} {
		text := fixture(t, name)
		want, err := Read(strings.NewReader(text), Options{})
		if err != nil {
			t.Fatal(err)
		}
		for _, end := range []string{"\n", "\r\n", " \t\n", "\n\n  ", " ; a comment with \" ( } @f\n"} {
			for size := 1; size < 2*len(text); size += size/4 + 1 {
				got, err := read(strings.NewReader(strings.ReplaceAll(text, "\n", end)), Options{}, size)
				if err != nil || !reflect.DeepEqual(got.Built(), want.Built()) {
					t.Fatalf("%s with line ends %q in chunks of %d differs; error %v", name, end, size, err)
				}
			}
		}
	}
}

func TestNumbers(t *testing.T) {
	for value := uint64(1); value != 0; value <<= 1 {
		for _, want := range []uint64{value - 1, value, -value, value / 3} {
			for _, after := range []string{"", ",", "} and more text", "/", ":", "\xff\xff"} {
				digits := fmt.Sprint(want)
				s := scanner{text: []byte(digits + after)}
				if got := s.number(); got != want || s.pos != len(digits) || s.problem != "" {
					t.Fatalf("%q gives %d, up to %d; %s", s.text, got, s.pos, s.problem)
				}
			}
		}
	}
}

func TestSniff(t *testing.T) {
	for head, want := range map[string]bool{
		"; ModuleID = 'a.cpp'\n":                  true,
		"\n; RUN: opt\n\ntarget triple = \"x\"":   true,
		"define void @f() {":                      true,
		"  !0 = !{}":                              true,
		"%\"class.std::x\" = type { i8 }":         true,
		strings.Repeat("; CHECK: a line\n", 1000): true,
		"; an ini file\n[main]":                   false,
		"define\ndeclare\nmain\n":                 false,
		"@echo off":                               false,
		"":                                        false,
	} {
		if got := Sniff([]byte(head)); got != want {
			t.Errorf("%.40q: got %t", head, got)
		}
	}
}
