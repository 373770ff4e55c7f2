package ccg_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/ccgtest"
)

// describe lists a plan's hints and redirected calls, as "function:line target".
func describe(result *ccg.Result) string {
	program := result.Graph.Program
	var lines []string
	for _, d := range result.Plan.Decisions {
		call := &program.Calls[d.Call]
		target := d.Hint.String()
		if d.Hint == ccg.None {
			target = ccg.CopyName(program.Functions[call.Callee].Name, d.Target)
		}
		if d.Hint != ccg.None || d.Target != 0 {
			lines = append(lines, fmt.Sprintf("%s:%d %s", ccg.CopyName(program.Functions[call.Func].Name, d.Copy), call.Source[0].Line, target))
		}
	}
	slices.Sort(lines)
	return strings.ReplaceAll(strings.Join(lines, ", "), ".memprof", "")
}

const (
	twoCallers = `
		main calls f at cold
		main calls f at warm
		f calls g at c
		g allocates at n
		  cold 90 via c cold
		  notcold 10 via c warm`
	virtual = `
		main calls f at cold
		main calls f at warm
		f calls * at c
		g allocates at n
		  cold 90 via c cold
		  notcold 10 via c warm`
	throughThunk = `
		main calls thunk at cold
		main calls thunk at warm
		thunk tail-calls g
		g allocates at n
		  cold 1 via cold
		  notcold 1 via warm`
	opposite = `
		main calls f at a
		main calls f at b
		f calls p at fp
		f calls q at fq
		p allocates at np
		  cold 1 via fp a
		  notcold 1 via fp b
		q allocates at nq
		  notcold 1 via fq a
		  cold 1 via fq b`
	cycle = `
		main calls f at cold
		main calls f at warm
		f calls h at fh
		h calls f at hf
		f calls g at fg
		g allocates at n
		  cold 1 via fg hf fh cold
		  notcold 1 via fg hf fh warm`
)

// The expected plans are those of opt-22.
func TestPlans(t *testing.T) {
	tests := []struct {
		name, program, want string
		edit                func(*ccg.Options)
	}{
		{name: "the original stays not cold", program: twoCallers,
			want: "f.1:1 g.1, g.1:1 cold, g:1 notcold, main:1 f.1"},
		{name: "one kind needs no clone", program: "main calls g at a\ng allocates at n\ncold 1 via a",
			want: "g:1 cold"},
		{name: "inlined calls get nodes of their own", program: `
			main calls g at c cold
			main calls g at c warm
			g allocates at n
			  cold 1 via c cold
			  notcold 1 via c warm`,
			want: "g.1:1 cold, g:1 notcold, main:1 g.1"},
		{name: "calls with equal frames in two functions both get the context", program: `
			one calls g at cold
			two calls g at cold
			main calls g at warm
			g allocates at n
			  cold 1 via cold
			  notcold 1 via warm`,
			want: "g.1:1 cold, g:1 notcold, one:1 g.1, two:1 g.1"},
		{name: "calls with equal frames in one function are swapped", program: twoCallers + "\nf calls g at c",
			want: "f.1:1 g.1, f:2 g.1, g.1:1 cold, g:1 notcold, main:1 f.1"},
		{name: "two callees at one location are cloned apart", program: twoCallers + `
			f calls h at c
			h allocates at m
			  notcold 1 via c warm`,
			want: "f.1:1 g.1, g.1:1 cold, g:1 notcold, h:1 notcold, main:1 f.1"},
		{name: "a first callee that no call names does not keep the others from being cloned", program: `
			f calls other at c
			h allocates at m
			  cold 1 via c cold` + twoCallers,
			want: "f.1:2 g.1, g.1:1 cold, g:1 notcold, h:1 cold, main:1 f.1"},
		{name: "an indirect call stops cloning", program: virtual, want: "g:1 notcold"},
		{name: "a mostly cold mix is hinted on request", program: virtual, want: "g:1 cold",
			edit: func(o *ccg.Options) { o.CloningColdThreshold = 90 }},
		{name: "a mix under the threshold is not", program: virtual, want: "g:1 notcold",
			edit: func(o *ccg.Options) { o.CloningColdThreshold = 91 }},
		{name: "a lost tail call is restored", program: throughThunk,
			want: "g.1:1 cold, g:1 notcold, main:1 thunk.1, thunk.1:1 g.1"},
		{name: "but not beyond the search depth", program: throughThunk, want: "g:1 notcold",
			edit: func(o *ccg.Options) { o.TailCallSearchDepth = 0 }},
		{name: "nor if there are two chains", program: throughThunk + "\nthunk tail-calls other\nother tail-calls g",
			want: "g:1 notcold"},
		{name: "opposite allocations share one clone of their caller", program: opposite,
			want: "f.1:1 p.1, f:2 q.1, main:1 f.1, p.1:1 cold, p:1 notcold, q.1:1 cold, q:1 notcold"},
		{name: "a cycle is cloned whole", program: cycle,
			want: "f.1:1 h.1, f.1:2 g.1, g.1:1 cold, g:1 notcold, h.1:1 f.1, main:1 f.1"},
		{name: "a repeated frame can be ruled out", want: "g:1 notcold", program: `
			main calls f at cold
			main calls f at warm
			f calls f at again
			f calls g at fg
			g allocates at n
			  cold 1 via fg again again cold
			  notcold 1 via fg again again warm`,
			edit: func(o *ccg.Options) { o.AllowRecursiveCallsites = false }},
		// f is cloned twice for its second and third calls. Its first, whose contexts were
		// trimmed there, must reach the cold copy of g from all three copies.
		{name: "a call without a clone is assigned in every copy", program: `
			main calls f at a
			main calls f at b
			main calls f at c
			main calls g at warm
			f calls g at fg
			f calls p at fp
			f calls q at fq
			g allocates at ng
			  cold 1 via fg
			  notcold 1 via warm
			p allocates at np
			  cold 1 via fp a
			  notcold 1 via fp b
			  notcold 1 via fp c
			q allocates at nq
			  notcold 1 via fq a
			  cold 1 via fq b
			  notcold 1 via fq c`,
			want: "f.1:1 g.1, f.1:2 p.1, f.2:1 g.1, f:1 g.1, f:3 q.1, g.1:1 cold, g:1 notcold, main:1 f.1, main:3 f.2, " +
				"p.1:1 cold, p:1 notcold, q.1:1 cold, q:1 notcold"},
		// The edge from c to the allocation keeps only the cold context, but still counts as mixed.
		{name: "a kind left stale by matching decides, as in LLVM", program: `
			main calls f at cold
			main calls g at c warm
			f calls g at c
			g allocates at n
			  cold 1 via c cold
			  notcold 1 via c warm`,
			want: "f:1 g.1, g.1:1 notcold, g:1 notcold"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var edits []func(*ccg.Options)
			if test.edit != nil {
				edits = append(edits, test.edit)
			}
			if got := describe(ccgtest.Run(t, ccgtest.Parse(test.program), edits...)); got != test.want {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
		})
	}
}

// In the stack a b a c, with a inlined into both b and c, matching cannot tell which call is the inner one.
func TestRepairRestoresTheOrderOfALargeContext(t *testing.T) {
	program := ccgtest.Parse(`
		main calls outer at m
		outer calls inner at a c
		inner calls g at a b
		g allocates at n
		  cold 5 via a b a c m`)
	for _, repair := range []bool{true, false} {
		options := ccg.DefaultOptions()
		options.FixupImportant = repair
		g, err := ccg.GraphAt(program, options, ccg.Matched)
		if err != nil {
			t.Fatal(err)
		}
		connected := false
		for e := range g.Edges() {
			edge := g.Edge(e)
			connected = connected || (slices.Equal(g.Calls(edge.Caller), []ccg.CallID{1}) && slices.Equal(g.Calls(edge.Callee), []ccg.CallID{2}))
		}
		if connected != repair {
			t.Errorf("with repair %v, outer calls inner: %v", repair, connected)
		}
	}
}

func TestThinLTOFoldsCopiesThatDifferOnlyInWhichCallIsRedirected(t *testing.T) {
	program := ccgtest.Parse(opposite)
	const f = 1
	if body := ccgtest.Run(t, program).Plan.Body(f, 1); body != 1 {
		t.Errorf("in a module, f.memprof.1 runs copy %d", body)
	}
	program.Origin = ccg.FromSummaries
	if body := ccgtest.Run(t, program).Plan.Body(f, 1); body != 0 {
		t.Errorf("in a thin link, f.memprof.1 runs copy %d", body)
	}
}

func TestADeepContext(t *testing.T) {
	const depth = 50_000
	var text, stack strings.Builder
	for i := range depth {
		fmt.Fprintf(&text, "f%d calls f%d at c%d\n", i+1, i, i)
		fmt.Fprintf(&stack, " c%d", i)
	}
	fmt.Fprintf(&text, "main calls f%d at cold\nmain calls f%[1]d at warm\nf0 allocates at n\n", depth)
	fmt.Fprintf(&text, "cold 1 via %s cold\nnotcold 1 via %[1]s warm", &stack)
	if got := len(ccgtest.Run(t, ccgtest.Parse(text.String())).Plan.Clones); got != depth+1 {
		t.Errorf("%d clones, want one of each function under main", got)
	}
}

func TestStagesGoByBothNames(t *testing.T) {
	var seen []string
	observer := ccg.Observer{Stage: func(g *ccg.Graph) {
		ours, _ := ccg.ParseStage(g.Stage.String())
		theirs, _ := ccg.ParseStage(g.Stage.LLVMName())
		seen = append(seen, ours.String()+"="+theirs.LLVMName())
	}}
	if _, err := ccg.Run(ccgtest.Parse(twoCallers), ccg.DefaultOptions(), observer); err != nil {
		t.Fatal(err)
	}
	want := "built=prestackupdate matched=poststackupdate resolved=postbuild cloned=cloned merged=aftermerge assigned=clonefuncassign"
	if got := strings.Join(seen, " "); got != want {
		t.Errorf("stages are %s", got)
	}
}
