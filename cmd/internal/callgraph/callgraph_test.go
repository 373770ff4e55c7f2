package callgraph

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestAModuleReadsBackAsItWasWritten(t *testing.T) {
	modules := []*Module{Random(Recipe{Seed: 1, Functions: 60, Depth: 6, Contexts: 200, Twins: true})}
	for _, shape := range Shapes {
		modules = append(modules, shape.Module(5))
	}
	for i, module := range modules {
		var text strings.Builder
		if err := module.Write(&text); err != nil {
			t.Fatal(err)
		}
		if read, ok := Read(text.String()); !ok || !reflect.DeepEqual(read.Functions, module.Functions) {
			t.Errorf("module %d has changed", i)
		}
	}
}

func TestFollow(t *testing.T) {
	b := &shaper{Module: &Module{}}
	allocation, inner := b.call("g", allocator), b.call("f", "thunk")
	b.define("thunk").add(&Call{Callee: "g", Tail: true})
	first, second := b.call("main", "f"), b.call("main", "f")
	for _, callers := range [][]uint64{first.Stack, second.Stack, nil, {99}} {
		allocation.Contexts = append(allocation.Contexts, Context{Stack: slices.Concat(allocation.Stack, inner.Stack, callers)})
	}
	got := b.Follow(`created clone g.memprof.1
		created clone thunk.memprof.1
		created clone f.memprof.1
		calls:1:1: call in clone main assigned to call function clone f.memprof.1
		calls:1:1: call in clone main assigned to call function clone f
		calls:1:1: call in clone f.memprof.1 assigned to call function clone thunk.memprof.1
		calls:1:1: call in clone thunk.memprof.1 assigned to call function clone g.memprof.1
		calls:1:1: call in clone g.memprof.1 marked with memprof allocation attribute cold`)
	// The third context may start in either copy of f, and the last one comes from a frame that has no call.
	if want := []Delivery{{Ending: Cold}, {Ending: NotCold}, {Ending: Cold | NotCold}, {Ending: NotCold}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
