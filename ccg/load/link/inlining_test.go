package link_test

import (
	"fmt"
	"strings"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/load/code"
	"ccgview/ccg/load/link"
	"ccgview/ccg/load/summary"
	"ccgview/ccg/profile"
)

// LLVM's threshold is 225, or 325 with a hint, and half as much again for a single block. An instruction costs 5.
func TestAnInlineFunctionIsInlinedUpToTheThreshold(t *testing.T) {
	const branch = "br label %next\nnext:\n"
	work := func(instructions int) string { return strings.Repeat("fence seq_cst\n", instructions) }
	for _, test := range []struct {
		name, attribute, body, callee string
		want                          bool
	}{
		{name: "under the threshold", body: branch + work(45), want: true},
		{name: "over it", body: branch + work(60)},
		{name: "with a hint", attribute: "inlinehint", body: branch + work(60), want: true},
		{name: "one block", body: work(60), want: true},
		{name: "with what it inlines", body: branch + "tail call void @g()\n" + work(30), callee: "{\n" + work(30)},
		{name: "without what it cannot", body: branch + "tail call void @g()\n" + work(30), callee: "noinline {\n" + work(30), want: true},
	} {
		lines := []string{"define linkonce_odr void @f() " + test.attribute + " {", test.body, "ret void\n}", calling("void @a", "f", 1)}
		if test.callee != "" {
			lines = append(lines, "define void @g() "+test.callee, "ret void\n}")
		}
		for _, f := range mustLink(t, object(t, "a.c", lines...)).Program.Functions {
			if f.Name == "f" && f.Shared != test.want {
				t.Errorf("%s: inlined is %t", test.name, f.Shared)
			}
		}
	}
}

func promotingTo(target string) string {
	return fmt.Sprintf(`call void %%p(), !callsite !{i64 1}, !prof !{!"VP", i32 0, i64 1, i64 %d, i64 1}`, profile.GUID(target))
}

// The backend of a.c learns of t only by importing g, and does so only if the function that calls g is kept.
func TestDeadCodeImportsNothing(t *testing.T) {
	for root, isFound := range map[string]bool{"main": false, "exported": true} {
		modules := []*summary.Module{
			object(t, "a.c", declared("g"), calling("void @unused", "g", 2), "define void @"+root+"(ptr %p) {", promotingTo("t"), "ret void\n}"),
			object(t, "b.c", calling("void @g", "t", 3), "define void @t() noinline {", "ret void\n}"),
		}
		for _, m := range modules {
			for i := range m.Definitions {
				m.Definitions[i].Kept = false
			}
		}
		linked, err := link.Link(modules, link.Options{Measured: code.NewMeasured(nil)})
		if err != nil {
			t.Fatal(err)
		}
		found := false
		for _, call := range linked.Program.Calls {
			found = found || call.Flags&(ccg.Promoted|ccg.Unpromotable) == ccg.Promoted
		}
		if found != isFound {
			t.Errorf("with %s, the target is found: %t", root, found)
		}
	}
}
