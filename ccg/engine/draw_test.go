package engine

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ccgview/ccg"
	"ccgview/ccg/analysis"
	"ccgview/ccg/ccgtest"
	"ccgview/ccg/load"
	"ccgview/ccg/view"
)

// tester is an engine that has analysed a program, and fails the test on any error.
type tester struct {
	*Engine
	t rapid.TB
}

func newTester(t rapid.TB, program *ccg.Program) tester {
	d := tester{New(nil), t}
	d.source = &source{analysis.NewSource(&load.Inputs{Program: program}, d.progress), newNames(), d.progress}
	_, err := d.Analyse(AnalyseRequest{})
	d.check(err)
	return d
}

func (d tester) check(err error) {
	if err != nil {
		d.t.Fatalf("%v", err)
	}
}

// pane asks for the allocation with this index, in a pane of the page.
func (d tester) pane(allocation int, stage string) view.DrawRequest {
	return view.DrawRequest{
		Scope:  view.Scope{Allocation: &d.current.Pass.Graph.Allocations[allocation].Call},
		Stage:  stage,
		Width:  550,
		Height: 450,
	}
}

func (d tester) draw(request view.DrawRequest) view.Drawing {
	drawing, err := d.current.Draw(request)
	d.check(err)
	return drawing
}

// item finds the one item whose title starts like this.
func (d tester) item(drawing view.Drawing, start string) view.Item {
	found := slices.DeleteFunc(slices.Clone(drawing.Items), func(item view.Item) bool { return !strings.HasPrefix(item.Title, start) })
	if len(found) != 1 {
		d.t.Fatalf("%d items start with %q among\n%s", len(found), start, strings.Join(itemTitles(drawing), "\n"))
	}
	return found[0]
}

func itemTitles(drawing view.Drawing) []string {
	return slices.Sorted(slices.Values(rowsOf(drawing.Items, func(item view.Item) string { return item.Title })))
}

func wantTitles(t *testing.T, drawing view.Drawing, want ...string) {
	t.Helper()
	slices.Sort(want)
	if got := itemTitles(drawing); !slices.Equal(got, want) {
		t.Errorf("the drawing has\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

var dotClass = regexp.MustCompile(`\[id="?([\w-]+)"? class="([^"]*)"`)

func classesIn(dot string) map[string]string {
	classes := map[string]string{}
	for _, match := range dotClass.FindAllStringSubmatch(dot, -1) {
		classes[match[1]] = match[2]
	}
	return classes
}

const wrappedProgram = `
	load calls wrap at l
	serve calls wrap at s
	wrap calls make at w
	make allocates at m
	  cold 3000 via w l
	  notcold 100 via w s`

// blockedProgram has one cold context behind an indirect call, and one that is hinted.
const blockedProgram = `
	load calls visit at l
	serve calls visit at s
	visit calls * at v
	init calls make at i
	make allocates at m
	  cold 3000 via v l
	  notcold 100 via v s
	  cold 50 via i`

// fanProgram has one allocation with many callers, of which the later are heavier and every other is cold.
func fanProgram(callers int) *ccg.Program {
	var calls, contexts strings.Builder
	for i := range callers {
		fmt.Fprintf(&calls, "caller%d calls make at c%[1]d\n", i)
		fmt.Fprintf(&contexts, "%s %d via c%d\n", []string{"notcold", "cold"}[i%2], 1000*(i+1), i)
	}
	return ccgtest.Parse(calls.String() + "make allocates at m\n" + contexts.String())
}

// chainProgram has a cold and a not-cold caller above a straight chain of calls.
func chainProgram(depth int) *ccg.Program {
	var calls, frames strings.Builder
	for i := range depth {
		fmt.Fprintf(&calls, "f%d calls f%d at c%[1]d\n", i+1, i)
		fmt.Fprintf(&frames, " c%d", i+1)
	}
	return ccgtest.Parse(
		fmt.Sprintf("%sload calls f%d at l\nserve calls f%[2]d at s\nf0 allocates at m\ncold 3000 via%s l\nnotcold 100 via%[3]s s",
			&calls, depth, &frames),
	)
}

// cycleProgram has two contexts that go round a cycle of calls, and one that enters at each.
func cycleProgram(length int) *ccg.Program {
	var calls, round, contexts strings.Builder
	for i := range length {
		fmt.Fprintf(&calls, "f%d calls f%d at c%[2]d\nf%[2]d calls make at m%[2]d\nenter%[2]d calls f%[2]d at e%[2]d\n", (i+1)%length, i)
		fmt.Fprintf(&round, " c%d", i)
		fmt.Fprintf(&contexts, "%s 10 via m%d e%[2]d\n", []string{"notcold", "cold"}[i%2], i)
	}
	return ccgtest.Parse(fmt.Sprintf("%smake allocates at m\n%scold 99 via m0%s c0 e1\nnotcold 99 via m0%[3]s e0", &calls, &contexts, &round))
}

func TestDrawSplit(t *testing.T) {
	d := newTester(t, ccgtest.Parse(wrappedProgram))
	wantTitles(t, d.draw(d.pane(0, "before")),
		"load:1: cold, 3.0 kB", "serve:1: not cold, 100 B", "wrap:1: mixed, 3.0 kB cold", "make:1: mixed, 3.0 kB cold; allocation",
		"load:1 → wrap:1: cold, 3.0 kB", "serve:1 → wrap:1: not cold, 100 B", "wrap:1 → make:1: mixed, 3.0 kB cold")
	after := d.draw(d.pane(0, "after"))
	wantTitles(t, after,
		"load:1: cold, 3.0 kB", "wrap:1 (.memprof.1): cold, 3.0 kB", "make:1 (.memprof.1): cold, 3.0 kB; hint: cold",
		"serve:1: not cold, 100 B", "wrap:1: not cold, 100 B", "make:1: not cold, 100 B; hint: not cold",
		"load:1 → wrap:1: cold, 3.0 kB", "wrap:1 → make:1: cold, 3.0 kB", "serve:1 → wrap:1: not cold, 100 B", "wrap:1 → make:1: not cold, 100 B")

	clone, original := d.item(after, "wrap:1 (.memprof.1)"), d.item(after, "wrap:1: ")
	beside := fmt.Sprintf("{rank=same %s -> %s ", original.ID, clone.ID)
	if clone.Original != original.Node || !strings.Contains(after.DOT, beside) {
		t.Errorf("the clone %+v is not beside its original in\n%s", clone, after.DOT)
	}
	// The widest arrow is for 3,100 bytes; 100 bytes get 1 + 3.5 × √(101/3102).
	if !strings.Contains(after.DOT, `class="notcold" color="#9a5200" penwidth=1.6 `) ||
		!strings.Contains(after.DOT, `class="cold" color="#0a62b0" penwidth=4.4 `) {
		t.Errorf("widths don't follow bytes in\n%s", after.DOT)
	}
}

func TestDrawWithoutSizesCountsContexts(t *testing.T) {
	program := ccgtest.Parse(wrappedProgram)
	for i := range program.Contexts {
		program.Contexts[i].Sizes = nil
	}
	d := newTester(t, program)
	before := d.draw(d.pane(0, "before"))
	d.item(before, "wrap:1: mixed, 1 of 2 cold")
	d.item(before, "load:1: cold, 1 context")
}

func TestDrawFoldsChainsAndOpensThem(t *testing.T) {
	d := newTester(t, chainProgram(5))
	request := d.pane(0, "before")
	folded := d.draw(request)
	arrow := d.item(folded, "f5:1 → f0:1: mixed, 3.0 kB cold; through 4 hidden calls")
	if folded.Hidden.Text != "4 of 8 calls hidden." || arrow.Folded != 4 {
		t.Errorf("hidden: %+v, on the arrow: %d", folded.Hidden, arrow.Folded)
	}
	for _, request.Stage = range []string{"before", "after"} {
		request.Show = arrow.Expand
		if opened := d.draw(request); opened.Hidden.Nodes != 0 || strings.Contains(opened.DOT, "via ") {
			t.Errorf("%s, a click leaves %+v", request.Stage, opened.Hidden)
		}
	}
}

func TestDrawFoldsLibraryFrames(t *testing.T) {
	const pushBack = "_ZNSt6vectorIiSaIiEE9push_backERKi"
	d := newTester(t, ccgtest.Parse(strings.ReplaceAll(`
		load calls add at l
		serve calls add at s
		add calls PUSH at a
		PUSH calls make at p
		make allocates at m
		  cold 3000 via p a l
		  notcold 100 via p a s`, "PUSH", pushBack)))
	before := d.draw(d.pane(0, "before"))
	d.item(before, "add:1 → make:1: mixed, 3.0 kB cold; through 1 hidden call")
	if want := "1 of 5 calls hidden, among them 1 library call."; before.Hidden.Text != want {
		t.Errorf("hidden: %q, want %q", before.Hidden.Text, want)
	}
}

func TestDrawKeepsTheHeaviestAndFindsTheRest(t *testing.T) {
	d := newTester(t, fanProgram(200))
	request := d.pane(0, "before")
	drawing := d.draw(request)
	d.item(drawing, "caller199:1: cold")
	d.item(drawing, "caller198:1: not cold")
	more := d.item(drawing, fmt.Sprint(drawing.Hidden.Nodes, " hidden callers: mixed"))
	if shown := drawing.Hidden.Total - drawing.Hidden.Nodes; drawing.Hidden.Total != 201 || shown < 6 || shown > 15 {
		t.Errorf("hidden: %+v", drawing.Hidden)
	}

	request.Show = more.Expand
	if opened := d.draw(request); opened.Hidden.Nodes != drawing.Hidden.Nodes-len(more.Expand) || len(more.Expand) == 0 {
		t.Errorf("a click on %+v leaves %+v", more, opened.Hidden)
	}
	request.Show, request.Search = nil, "CALLER77"
	found := d.draw(request)
	if class := classesIn(found.DOT)[d.item(found, "caller77:1: ").ID]; class != "cold match" || found.Matches != 1 {
		t.Errorf("the match has the class %q, among %d", class, found.Matches)
	}
}

func TestDrawTellsCallsApart(t *testing.T) {
	for _, c := range []struct{ name, program, title, class string }{
		{"obstacle", blockedProgram, "visit:1: mixed, 3.0 kB cold; indirect call; blocks 3.0 kB", "mixed nocall obstacle"},
		{"inlined", "load calls make at a b\nserve calls make at s\nmake allocates at m\ncold 9 via a b\nnotcold 1 via s", "load:1: ", "cold inlined"},
		{"no call", "load calls make at l\nmake allocates at m\ncold 9 via l\nnotcold 1 via x", "a caller of make: not cold, 1 B; no call", "notcold nocall"},
		{
			"tail call", "load calls thunk at l\nthunk tail-calls make\nserve calls make at s\nmake allocates at m\ncold 9 via l\nnotcold 1 via s",
			"thunk:1 → make:1", "cold tail",
		},
		{
			"back edge", "load calls f at l\nserve calls f at s\nf calls g at a\ng calls f at b\ng allocates at m\ncold 9 via a b a l\nnotcold 1 via a s",
			"g:1 → f:1: cold, 9 B; back edge", "cold back",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			d := newTester(t, ccgtest.Parse(c.program))
			stages := []string{"resolved", "before"}
			if c.name == "back edge" {
				stages = stages[:1] // Only LLVM's graph has those.
			}
			for _, stage := range stages {
				drawing := d.draw(d.pane(0, stage))
				if got := classesIn(drawing.DOT)[d.item(drawing, c.title).ID]; got != c.class {
					t.Errorf("%s has the class %q, want %q", stage, got, c.class)
				}
			}
		})
	}
}

func TestDrawStacksManyCopies(t *testing.T) {
	// Each caller needs another mix of hints for the three allocations, and so a copy of its own.
	text := ""
	for caller := range 8 {
		text += fmt.Sprintf("c%d calls make at s%[1]d\n", caller)
	}
	for allocation := range 3 {
		text += fmt.Sprintf("make allocates at m%d\n", allocation)
		for caller := range 8 {
			text += fmt.Sprintf("%s 1000 via s%d\n", []string{"notcold", "cold"}[caller>>allocation&1], caller)
		}
	}
	d := newTester(t, ccgtest.Parse(text))
	request := d.pane(0, "after")
	stack := d.item(d.draw(request), "make:1 (4 copies): cold, 4.0 kB; hint: cold")
	request.Show = stack.Expand
	hinted := slices.DeleteFunc(
		itemTitles(d.draw(request)),
		func(title string) bool { return !strings.HasSuffix(title, "cold, 1.0 kB; hint: cold") },
	)
	if len(hinted) != 4 {
		t.Errorf("a click on the stack shows %q", hinted)
	}
}

func TestDrawScopes(t *testing.T) {
	program := ccgtest.Parse(
		blockedProgram + "\nother calls grow at o\nidle calls grow at d\ngrow allocates at g\ncold 7 via o\nnotcold 7 via d",
	)
	function := func(name string) *ccg.FuncID {
		return new(ccg.FuncID(slices.IndexFunc(program.Functions, func(f ccg.Function) bool { return f.Name == name })))
	}
	d := newTester(t, program)
	for _, c := range []struct {
		scope view.Scope
		boxes string
	}{
		{view.Scope{}, "grow idle init load make other serve visit"},
		{view.Scope{Context: 3}, "init make"},
		{view.Scope{Function: function("visit")}, "load make serve visit"},
		{view.Scope{Function: function("new")}, ""},
		{d.pane(1, "").Scope, "grow idle other"},
	} {
		for _, stage := range []string{"prestackupdate", "matched", "before", "cloned", "aftermerge", "after"} {
			var boxes []string
			for _, item := range d.draw(view.DrawRequest{Scope: c.scope, Stage: stage}).Items {
				name, _, _ := strings.Cut(item.Name, ":")
				if item.Type == "node" {
					boxes = append(boxes, name)
				}
			}
			slices.Sort(boxes)
			if strings.Join(slices.Compact(boxes), " ") != c.boxes {
				t.Errorf("%+v at %s has %q, want %q", c.scope, stage, boxes, c.boxes)
			}
		}
	}
}

func TestDrawAllocationHintedAtMatching(t *testing.T) {
	program := ccgtest.Parse("make allocates at m")
	program.Calls[0].Hint = ccg.Cold
	d := newTester(t, program)
	wantTitles(t, d.draw(view.DrawRequest{Scope: view.Scope{Allocation: new(ccg.CallID(0))}}), "make:1: hint: cold")
	if whole := d.draw(view.DrawRequest{}); len(whole.Items) != 0 || !strings.Contains(whole.Hidden.Text, "empty") {
		t.Errorf("the whole program: %+v", whole)
	}
}

func TestDrawRefusesWhatDoesNotExist(t *testing.T) {
	d := newTester(t, ccgtest.Parse(wrappedProgram))
	for _, request := range []view.DrawRequest{
		{Stage: "later"},
		{Scope: view.Scope{Context: 3}},
		{Scope: view.Scope{Context: -1}},
		{Scope: view.Scope{Function: new(ccg.FuncID(99))}},
		{Scope: view.Scope{Allocation: new(ccg.CallID(0))}},
	} {
		if _, err := d.current.Draw(request); !errors.Is(err, ErrBadRequest) {
			t.Errorf("%+v gives %v", request, err)
		}
	}
	// An old link may name nodes that these options don't make.
	if stale := d.draw(view.DrawRequest{Show: []ccg.NodeID{-4, 0, 1 << 30}}); stale.DOT != d.draw(view.DrawRequest{}).DOT {
		t.Error("unknown nodes change the drawing")
	}
}

func TestDrawFollowsARequestThatIsChangedInPlace(t *testing.T) {
	d := newTester(
		t,
		ccgtest.Parse(blockedProgram+"\nother calls grow at o\nidle calls grow at d\ngrow allocates at g\ncold 7 via o\nnotcold 7 via d"),
	)
	request := view.DrawRequest{Scope: view.Scope{Allocation: new(ccg.CallID)}, Stage: "before"}
	for allocation, title := range []string{"make:1: ", "grow:1: "} {
		*request.Allocation = *d.pane(allocation, "").Allocation
		d.item(d.draw(request), title)
	}
}

// BenchmarkDrawGrowth shows that ten times the size takes about ten times as long.
func BenchmarkDrawGrowth(b *testing.B) {
	for _, c := range []struct {
		name    string
		program func(int) *ccg.Program
		size    int
	}{
		{"callers", fanProgram, 10_000}, {"callers", fanProgram, 100_000},
		{"frames", chainProgram, 5_000}, {"frames", chainProgram, 50_000},
		{"cycle", cycleProgram, 2_000}, {"cycle", cycleProgram, 20_000},
	} {
		d := newTester(b, c.program(c.size))
		b.Run(fmt.Sprint("draw/", c.name, "=", c.size), func(b *testing.B) {
			for b.Loop() {
				d.current = d.source.study(d.current.Analysis)
				d.draw(d.pane(0, "before"))
				d.draw(d.pane(0, "after"))
			}
		})
		b.Run(fmt.Sprint("timeline/", c.name, "=", c.size), func(b *testing.B) {
			for b.Loop() {
				d.timeline(d.pane(0, ""))
			}
		})
	}
}
