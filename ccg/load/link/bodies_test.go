package link_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/load/code"
	"ccgview/ccg/load/code/codetest"
	"ccgview/ccg/load/link"
	"ccgview/ccg/load/summary"
	"ccgview/ccg/profile"
)

// at is a debug location on a line of a function.
func at(function string, line int) string {
	return fmt.Sprintf(`, !dbg !DILocation(line: %d, scope: distinct !DISubprogram(name: %q))`, line, function)
}

func wantLinked(t *testing.T, o link.Options, modules []*summary.Module, want ...string) *ccg.Program {
	t.Helper()
	linked, err := link.Link(modules, o)
	if err != nil {
		t.Fatal(err)
	}
	if got := codetest.Calls(linked.Program); !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		t.Errorf("the calls are\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	return linked.Program
}

func TestEachInstructionHasItsSourceOnce(t *testing.T) {
	modules := []*summary.Module{object(t, "a.c", declared("g"), declared("h"),
		"define void @f(ptr %p) {",
		"tail call void @g(), !callsite !{i64 1}"+at("f", 1),
		"tail call void @h()"+at("f", 2),
		"tail call void @h()"+at("f", 3),
		"call void %p()"+at("f", 4),
		"ret void\n}",
		"define void @plain() {", "call void @g()"+at("plain", 5), "ret void\n}",
	)}
	always := []string{"f > g [1] at :1:0 in f:0", "f > g tail", "f > h tail at :2:0 in f:0", "f > * at :4:0 in f:0"}
	wantLinked(t, link.Options{}, modules, always...)
	for measured, more := range map[string]string{"f": "f > h at :3:0 in f:0", "plain": "plain > g at :5:0 in plain:0"} {
		p := wantLinked(t, link.Options{Measured: code.NewMeasured([]uint64{profile.GUID(measured)})}, modules, append(always, more)...)
		for _, f := range p.Functions {
			if f.External != (f.Name == "g" || f.Name == "h") {
				t.Errorf("%s is external: %t", f.Name, f.External)
			}
		}
	}
}

func TestCallsBesideACopyThatDoesNotPrevail(t *testing.T) {
	for copyOfB, flag := range map[string]string{
		"linkonce_odr void @f()":          " shadowed",
		"available_externally void @f()":  " shadowed",
		"linkonce_odr void @f() noinline": "",
		"weak void @f()":                  "",
	} {
		wantLinked(t, link.Options{}, []*summary.Module{
			object(t, "a.c", "define linkonce_odr void @f() {\nret void\n}", calling("void @a", "f", 1)),
			object(t, "b.c", "define "+copyOfB+" {\nret void\n}", calling("void @b", "f", 2)),
		}, "a > f [1]", "b > f"+flag+" [2]")
	}
}

func TestTargetsThatTheBackendCannotSee(t *testing.T) {
	large := "() {\n" + strings.Repeat("fence seq_cst\n", link.DefaultImportLimit)
	for _, test := range []struct {
		target, inCaller string
		limit            uint32
		flag             string
	}{
		{target: "() {"},
		{target: "() noinline {", flag: " unpromotable"},
		{target: "() noinline {", inCaller: declared("t")},
		{target: large, flag: " unpromotable"},
		{target: large, limit: link.DefaultImportLimit + 1},
	} {
		call := fmt.Sprintf(`call void %%p(), !callsite !{i64 1}, !prof !{!"VP", i32 0, i64 1, i64 %d, i64 1}`, profile.GUID("t"))
		wantLinked(t, link.Options{ImportLimit: test.limit}, []*summary.Module{
			object(t, "a.c", test.inCaller, "define void @f(ptr %p) {", call, "ret void\n}"),
			object(t, "b.c", "define void @t"+test.target, "ret void\n}"),
		}, "f > t promoted"+test.flag+" [1]", "f > * [1]")
	}
}

func TestFullLTOMergesModulesInTheirOrder(t *testing.T) {
	modules := []*summary.Module{
		object(t, "a.c", declared("hook"), calling("void @wrap", "hook", 1)),
		object(t, "b.c", declared("wrap"), "define void @main(ptr %p) {", "tail call void @wrap(), !callsite !{i64 2}",
			`call void %p(), !callsite !{i64 3}, !prof !{!"VP", i32 0, i64 1, i64 10, i64 1}`, "ret void\n}"),
	}
	modules[0].FullLTO, modules[1].FullLTO = true, true
	p := wantLinked(t, link.Options{}, modules, "wrap > hook [1]", "main > wrap tail [2]", "main > * [3]")
	// By GUID, main would come first.
	if first := p.Functions[p.Calls[0].Func].Name; p.Origin != ccg.FromModule || first != "wrap" {
		t.Errorf("the origin is %d, and the first call is in %s", p.Origin, first)
	}
}

func TestAnOutlineKeepsTheFirstOfStaticNamesakes(t *testing.T) {
	jumping := func(function, callee string) string {
		return fmt.Sprintf("define %s() {\n  tail call void @%s()\n  ret void\n}", function, callee)
	}
	outlineOf := func(whole *summary.Module) *summary.Module {
		outline := *whole
		outline.Code = nil
		outline.ReadWhole = func([]bool) (*summary.Module, error) { return whole, nil }
		return &outline
	}
	modules := []*summary.Module{
		object(t, "main.c", declared("entry"), calling("void @main", "entry", 1)),
		outlineOf(object(t, "util.c", declared("first"), jumping("internal void @helper", "first"))),
		outlineOf(object(t, "util.c", declared("second"), jumping("internal void @helper", "second"), jumping("void @entry", "helper"))),
	}
	wantLinked(t, link.Options{}, modules, "main > entry [1]", "entry > helper tail", "helper > first tail", "helper > second tail")
}
