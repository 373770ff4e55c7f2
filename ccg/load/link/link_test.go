package link_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/load/fault/faulttest"
	"ccgview/ccg/load/ir"
	"ccgview/ccg/load/link"
	"ccgview/ccg/load/summary"
	"ccgview/ccg/load/summarytext"
)

// object summarizes IR as if it had been compiled from a source file of that name.
func object(t *testing.T, path string, lines ...string) *summary.Module {
	t.Helper()
	module, err := ir.Read(strings.NewReader(fmt.Sprintf("source_filename = %q\n%s\n", path, strings.Join(lines, "\n"))), ir.Options{})
	if err != nil {
		t.Fatal(err)
	}
	m := link.FromIR(module)
	m.Path = path
	return m
}

func member(t *testing.T, path string, lines ...string) *summary.Module {
	t.Helper()
	m := object(t, path, lines...)
	m.Lazy = true
	return m
}

// calling is a function, such as "weak void @f", with one call at a stack id.
func calling(function, callee string, id int) string {
	return fmt.Sprintf("define %s() {\n  call void @%s(), !callsite !{i64 %d}\n  ret void\n}", function, callee, id)
}

func declared(name string) string { return "declare void @" + name + "()" }

func mustLink(t *testing.T, modules ...*summary.Module) *link.Linked {
	t.Helper()
	linked, err := link.Link(modules, link.Options{})
	if err == nil {
		err = linked.Program.Validate()
	}
	if err != nil {
		t.Fatal(err)
	}
	return linked
}

func stackIDs(p *ccg.Program, stack []ccg.Frame) (ids []uint64) {
	for _, frame := range stack {
		ids = append(ids, p.StackIDs[frame])
	}
	return ids
}

func describeCall(p *ccg.Program, call ccg.Call) string {
	callee := "*"
	if call.Callee != ccg.NoFunc {
		callee = p.Functions[call.Callee].Symbol()
	}
	if call.Alias > 0 {
		callee += " as " + p.Functions[call.Callee].Aliases[call.Alias-1]
	}
	if call.Flags&ccg.Foreign != 0 {
		callee += " foreign"
	}
	if call.Flags&ccg.Tail != 0 {
		callee += " tail"
	}
	if call.Flags&ccg.Promoted != 0 {
		callee += " promoted"
	}
	return fmt.Sprint(p.Functions[call.Func].Symbol(), " > ", callee, " ", stackIDs(p, call.Stack))
}

// wantCalls takes the calls by function name, and those of one function in their order.
func wantCalls(t *testing.T, linked *link.Linked, want ...string) {
	t.Helper()
	p := linked.Program
	calls := slices.Clone(p.Calls)
	slices.SortStableFunc(calls, func(a, b ccg.Call) int {
		return cmp.Compare(p.Functions[a.Func].Symbol(), p.Functions[b.Func].Symbol())
	})
	var got []string
	for _, call := range calls {
		got = append(got, describeCall(p, call))
	}
	if !slices.Equal(got, want) {
		t.Errorf("the calls are\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func wantNote(t *testing.T, linked *link.Linked, says string) {
	t.Helper()
	if len(linked.Notes) != 1 || !strings.Contains(linked.Notes[0], says) {
		t.Errorf("the notes are %q, want one that says %q", linked.Notes, says)
	}
}

func TestPrevailingDefinition(t *testing.T) {
	for _, test := range []struct{ first, second, want string }{
		{"linkonce_odr", "linkonce_odr", "f > g [1]"},
		{"linkonce_odr", "weak_odr", "f > g [1]"},
		{"weak", "", "f > g [2]"},
		{"", "weak", "f > g [1]"},
		{"available_externally", "linkonce_odr", "f > g [2]"},
	} {
		wantCalls(t, mustLink(t,
			object(t, "a.c", declared("g"), calling(test.first+" void @f", "g", 1)),
			object(t, "b.c", declared("g"), calling(test.second+" void @f", "g", 2)),
		), test.want)
	}
}

func TestStaticFunctionsOfOneNameStayApart(t *testing.T) {
	for _, second := range []string{"b.c", "a.c"} { // one source name even gives one GUID
		p := mustLink(t,
			object(t, "a.c", declared("g"), calling("internal void @f", "g", 1), calling("void @a", "f", 10)),
			object(t, second, declared("g"), calling("internal void @f", "g", 2), calling("void @b", "f", 20)),
		).Program
		reached := map[uint64]uint64{}
		for _, outer := range p.Calls {
			for _, inner := range p.Calls {
				if inner.Func == outer.Callee {
					reached[p.StackIDs[outer.Stack[0]]] = p.StackIDs[inner.Stack[0]]
				}
			}
		}
		if len(reached) != 2 || reached[10] != 1 || reached[20] != 2 {
			t.Errorf("with %s the calls reach %v, want each its own f", second, reached)
		}
	}
}

func TestFunctionsAreInGUIDOrder(t *testing.T) {
	// llvm-dis gives the GUIDs 10162489648311326810, 15822663052811949562 and 18017108980217281740.
	p := mustLink(t, object(t, "a.c", calling("void @wrap", "hook", 1), calling("void @main", "wrap", 2), declared("hook"))).Program
	var names []string
	for _, f := range p.Functions {
		names = append(names, f.Name)
	}
	if !slices.Equal(names, []string{"hook", "main", "wrap"}) || p.Calls[0].Func != 1 || p.Origin != ccg.FromSummaries {
		t.Errorf("the functions are %v, and the first call is in number %d", names, p.Calls[0].Func)
	}
}

func TestAliasInAnotherModule(t *testing.T) {
	wantCalls(t, mustLink(t,
		object(t, "a.c", declared("other"), calling("void @main", "other", 1)),
		object(t, "b.c", "@other = alias void (), ptr @f", calling("void @f", "other", 2)),
	), "f > f as other [2]", "main > f as other foreign [1]")
}

func TestIRIsSummarizedAsByLLVM(t *testing.T) {
	linked := mustLink(t, object(t, "a.c", declared("g"), declared("h"), "declare ptr @_Znwm(i64)", `
define void @f(ptr %p) {
  tail call void @g(), !callsite !{i64 1}
  tail call void @g()
  call void %p(), !callsite !{i64 2}
  call void %p(), !callsite !{i64 3}, !prof !{!"VP", i32 0, i64 10, i64 10, i64 4, i64 11, i64 3, i64 12, i64 2, i64 13, i64 1}
  call ptr @_Znwm(i64 8), !callsite !{i64 4}, !memprof !{!{!{i64 4, i64 5, i64 5, i64 6, i64 5}, !"cold"}}
  ret void
}`))
	wantCalls(t, linked, "f > _Znwm [4]", "f > g [1]", "f > * [2]",
		"f > 0xa promoted [3]", "f > 0xb promoted [3]", "f > 0xc promoted [3]", "f > * [3]", "f > g tail []")
	if got := stackIDs(linked.Program, linked.Program.Contexts[0].Callers); !slices.Equal(got, []uint64{5, 6, 5}) {
		t.Errorf("the context is %v, want direct recursion collapsed", got)
	}
}

func TestTailCallsThroughFunctionsWithoutMemProfData(t *testing.T) {
	tail := func(from, to string) string {
		return fmt.Sprintf("define void @%s() {\n  tail call void @%s()\n  ret void\n}", from, to)
	}
	wantCalls(t, mustLink(t,
		object(t, "a.c", declared("b"), calling("void @a", "b", 1)),
		object(t, "b.c", declared("d"), tail("b", "c"), tail("c", "d"), tail("unrelated", "d")),
	), "a > b [1]", "b > c tail []", "c > d tail []")
}

func TestArchiveMembers(t *testing.T) {
	main := object(t, "main.c", declared("used"), calling("void @main", "used", 1))
	unused := member(t, "unused.c", declared("exit"), calling("void @unused", "exit", 2))
	last := member(t, "last.c", declared("exit"), calling("void @last", "exit", 4))
	used := member(t, "used.c", declared("last"), calling("void @used", "last", 5))
	mainMember := *main
	mainMember.Lazy = true
	for _, modules := range [][]*summary.Module{
		{main, unused, last, used},
		{unused, last, used, main},
		{unused, &mainMember, used, last},
	} {
		linked := mustLink(t, modules...)
		wantCalls(t, linked, "last > exit [4]", "main > used [1]", "used > last [5]")
		wantNote(t, linked, "unused.c was left out")
	}
	wantCalls(t, mustLink(t, last, used), "last > exit [4]", "used > last [5]")

	optional := object(t, "main.c", "declare extern_weak void @used()", calling("void @main", "used", 1))
	wantCalls(t, mustLink(t, optional, last, used), "main > used [1]")
}

func TestModulesThatDoNotBelongTogether(t *testing.T) {
	text := []string{declared("g"), calling("internal void @f", "g", 1), calling("void @main", "f", 2)}
	linked := mustLink(t, object(t, "a.o", text...), object(t, "a.ll", text...))
	wantCalls(t, linked, "f > g [1]", "main > f [2]")
	wantNote(t, linked, "a.ll defines the same symbols as a.o")

	other := object(t, "b.o", calling("void @main", "b", 3), calling("void @b", "b", 4))
	wantNote(t, mustLink(t, object(t, "a.o", text...), other), "a.o and b.o both define main")

	full := object(t, "full.o", calling("void @full", "full", 5))
	full.FullLTO = true
	wantNote(t, mustLink(t, other, full), "full.o is not a ThinLTO object")

	_, err := link.Link([]*summary.Module{object(t, "plain.o", declared("f"))}, link.Options{})
	faulttest.Want(t, err, "plain.o: the code has no MemProf data")
}

func fromText(t *testing.T, entries ...string) *summary.Module {
	t.Helper()
	modules, err := summarytext.Read(strings.NewReader(strings.Join(entries, "\n")))
	if err != nil {
		t.Fatal(err)
	}
	return modules[0]
}

func TestPromotedTargetsAreToldFromDirectCallees(t *testing.T) {
	wantCalls(t, mustLink(t, fromText(t,
		`^1 = gv: (name: "virtual")`, `^2 = gv: (guid: 10)`, `^3 = gv: (name: "direct")`, `^4 = gv: (name: "counted")`,
		`^5 = gv: (name: "vtable", summaries: (variable: (flags: (linkage: external), refs: (^1, readonly ^3))))`,
		`^6 = gv: (name: "f", summaries: (function: (flags: (linkage: external), funcFlags: (hasUnknownCall: 1),
			calls: ((callee: ^1, hotness: none), (callee: ^2, hotness: none), (callee: ^3), (callee: ^4, hotness: hot)),
			callsites: ((callee: ^1, stackIds: (1)), (callee: ^2, stackIds: (1)), (callee: ^3, stackIds: (2)), (callee: ^4, stackIds: (3))))))`,
	)), "f > virtual promoted [1]", "f > 0xa promoted [1]", "f > direct [2]", "f > counted [3]")
}

func TestDeadFunctions(t *testing.T) {
	function := func(slot int, name, flags, uses string) string {
		return fmt.Sprintf(`^%d = gv: (name: %q, summaries: (function: (flags: (%s), %s, callsites: ((callee: ^9, stackIds: (%d))))))`,
			slot, name, flags, uses, slot)
	}
	entries := []string{
		`^9 = gv: (name: "exit")`,
		function(1, "exported", "linkage: external", "calls: ((callee: ^2))"),
		function(2, "called", "linkage: internal", "refs: (^3)"),
		function(3, "pointed-to", "linkage: internal", "insts: 1"),
		function(4, "unused", "linkage: internal", "calls: ((callee: ^4))"),
		function(5, "pinned", "linkage: internal, live: 1", "insts: 1"),
	}
	for flags, want := range map[string][]string{
		"^10 = flags: 0": {"unused"},
		"^10 = flags: 1": {"called", "exported", "pointed-to", "unused"}, // the linker's own findings
	} {
		var dead []string
		for _, f := range mustLink(t, fromText(t, append(entries, flags)...)).Program.Functions {
			if f.Dead {
				dead = append(dead, f.Name)
			}
		}
		slices.Sort(dead)
		if !slices.Equal(dead, want) {
			t.Errorf("with %q, %v are dead, want %v", flags, dead, want)
		}
	}
}

func TestCombinedIndex(t *testing.T) {
	index := func(stack string) *summary.Module {
		return fromText(t, `^0 = module: (path: "a.o")`, `^1 = module: (path: "b.o")`,
			// This is main. The linker chose its second copy, and so dropped the records of the first.
			`^2 = gv: (guid: 15822663052811949562, summaries: (function: (module: ^0, flags: (linkage: weak)),
				function: (module: ^1, flags: (linkage: weak), callsites: ((callee: null, stackIds: (1)), (callee: ^2, stackIds: ())),
				allocs: ((memProf: ((type: cold, stackIds: (`+stack+`)), (type: notcold, stackIds: (`+stack+`))))))))`)
	}
	linked := mustLink(t, index("1"), index("1"))
	wantCalls(t, linked, "0xdb956436e78dd5fa > * []", "0xdb956436e78dd5fa > 0x0 [1]")

	ofBackend := index("1")
	ofBackend.Decided = true
	_, err := link.Link([]*summary.Module{ofBackend}, link.Options{})
	faulttest.Want(t, err, "index of a single backend")

	_, err = link.Link([]*summary.Module{index("")}, link.Options{})
	faulttest.Want(t, err, "-combined-index-memprof-context")

	// A build folder holds both, and the objects say more.
	wantCalls(t, mustLink(t, index(""), object(t, "b.o", declared("g"), calling("weak void @main", "g", 1))), "main > g [1]")
}
