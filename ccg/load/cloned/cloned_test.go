package cloned_test

import (
	"slices"
	"strings"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/built"
	"ccgview/ccg/load/cloned"
	"ccgview/ccg/load/code"
	"ccgview/ccg/load/ir"
	"ccgview/ccg/profile"
)

const declarations = `
declare ptr @_Znam(i64)
declare ptr @_Znam12__hot_cold_t(i64, i8)
declare ptr @malloc(i64)
declare void @_ZdaPv(ptr)
attributes #0 = { builtin "memprof"="cold" }
!0 = distinct !DISubprogram(name: "f", linkageName: "f", line: 0)
!1 = !DILocation(line: 3, column: 5, scope: !0)
`

func moduleOf(t *testing.T, text string) *code.Module {
	t.Helper()
	m, err := ir.Read(strings.NewReader(text+declarations), ir.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// define gives each instruction a place, since the reader passes over plain calls without one.
func define(head string, instructions ...string) string {
	text := "define " + head + " {\n"
	for _, instruction := range instructions {
		text += "  " + instruction + ", !dbg !1\n"
	}
	return text + "  ret void\n}\n"
}

func read(t *testing.T, texts ...string) *built.Program {
	t.Helper()
	var modules []*code.Module
	for _, text := range texts {
		modules = append(modules, moduleOf(t, text))
	}
	build, namer := &built.Program{}, built.NewNamer([]uint64{profile.GUID("f"), profile.GUID("main")})
	if _, err := cloned.Read(modules, namer, build, profile.Symbols{}); err != nil {
		t.Fatal(err)
	}
	build.Clones = namer.Clones()
	if err := build.Validate(); err != nil {
		t.Fatal(err)
	}
	return build
}

func TestEachCallHasItsCalleeAndHint(t *testing.T) {
	for instruction, want := range map[string]struct {
		callee   int32
		hint     ccg.Hint
		hasHints bool
	}{
		"call ptr @_Znam12__hot_cold_t(i64 8, i8 1)":    {built.Allocator, ccg.ColdHint, true},
		"call ptr @_Znam12__hot_cold_t(i64 8, i8 -128)": {built.Allocator, ccg.NotColdHint, true},
		"call ptr @_Znam12__hot_cold_t(i64 8, i8 %h)":   {built.Allocator, ccg.UnknownHint, false},
		"call ptr @_Znam(i64 8) #0":                     {built.Allocator, ccg.ColdHint, true},
		"call ptr @_Znam(i64 8)":                        {built.Allocator, ccg.NoHint, false},
		"call ptr @malloc(i64 8) #0":                    {built.Allocator, ccg.NoHint, false},
		"call ptr %p()":                                 {built.Indirect, ccg.NoHint, false},
	} {
		build := read(t, define("void @f(ptr %p, i8 %h)", "%a = "+instruction, "call void @_ZdaPv(ptr %a)"))
		calls := build.Functions[0].Calls
		if len(calls) != 1 || calls[0].Callee != want.callee || calls[0].Hint != want.hint || build.HasHints != want.hasHints {
			t.Errorf("%s: got %+v, and hints: %v", instruction, calls, build.HasHints)
		}
	}
}

func TestCallsLeadIntoOtherModulesButNotToTheirLocals(t *testing.T) {
	build := read(t,
		define("void @main()", "call void @f.memprof.2()", "call void @hidden()")+"declare void @f.memprof.2()\ndeclare void @hidden()\n",
		define("void @f.memprof.2()")+define("internal void @hidden()"))
	clone := built.Name{Function: profile.GUID("f"), Copy: 2}
	calls := build.Functions[0].Calls
	if len(calls) != 2 || calls[0].Callee != 1 || calls[1].Callee != built.Elsewhere {
		t.Errorf("main has the calls %+v", calls)
	}
	if build.Functions[1].Names[0] != clone || !slices.Equal(build.Clones, []built.Name{clone}) {
		t.Errorf("the clone is %v, and the list has %v", build.Functions[1].Names, build.Clones)
	}
}

func TestAHintProvesCloningOnlyAfterTheLink(t *testing.T) {
	hinted := moduleOf(t, define("void @f()", "%a = call ptr @_Znam12__hot_cold_t(i64 8, i8 1)"))
	if !cloned.Is(hinted, false) || cloned.Is(hinted, true) {
		t.Error("a module that passes a hint must count as cloned unless it is yet to be linked")
	}
	if !cloned.Is(moduleOf(t, define("void @f.memprof.1()")), true) {
		t.Error("a module with a clone must count as cloned")
	}
}
