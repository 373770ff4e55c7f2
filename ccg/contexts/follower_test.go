package contexts_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/ccgtest"
	"ccgview/ccg/contexts"
)

// In this program, wrap is called by caller, and is also inlined into it at the same place.
const inlinedAndKept = `
	wrap calls make at w
	caller calls wrap at c
	caller calls make at w c
	main calls caller at m
	other calls caller at o
	make allocates at n
	  cold 10 via w c m
	  notcold 10 via w c o
	  cold 10 via w c unknown`

// trail is a follower whose state is the names of the functions that it has passed.
type trail struct {
	contexts.Follower[string]
	program  *ccg.Program
	advanced int
}

func newTrail(text string) *trail {
	t := &trail{program: ccgtest.Parse(text)}
	t.Index = contexts.NewIndex(t.program, 0)
	t.Start(contexts.Reading[string]{Function: t.Index.Holder(t.program.Contexts[0].Alloc)})
	return t
}

// follow returns the readings that arrive, or else those that strand.
func (t *trail) follow(context, shared int) string {
	s := &contexts.Stack{Frames: t.program.Contexts[context].Callers}
	t.Resume(s, shared)
	for t.advanced = 0; len(t.Open) > 0; t.advanced++ {
		t.Checkpoint(s)
		t.Advance(s, func(from contexts.Reading[string], step contexts.Step) {
			t.Add(step, from.State+"<"+t.program.Functions[t.Index.Holder(step.Call)].Name)
		})
	}
	words, readings := []string{"arrived"}, t.Arrived
	if len(readings) == 0 {
		words, readings = []string{"stranded"}, t.Stranded
	}
	for _, r := range readings {
		words = append(words, r.State)
	}
	return strings.Join(words, " ")
}

func TestFollowerFindsEveryReading(t *testing.T) {
	for _, c := range []struct {
		name, program string
		context       int
		want          string
	}{
		{"inlined and kept", inlinedAndKept, 0, "arrived <caller<main <wrap<caller<main"},
		{"a frame without a call", inlinedAndKept, 2, "stranded <caller <wrap<caller"},
		{"a call of another function", "f calls g at a\n make allocates at n\n cold 1 via a", 0, "stranded "},
		{"an indirect call", "f calls * at a\n make allocates at n\n cold 1 via a", 0, "arrived <f"},
		{"a tail call", "f calls thunk at a\n thunk tail-calls make\n make allocates at n\n cold 1 via a", 0, "arrived <f"},
		{"trimmed inside a call", "f calls make at a b\n make allocates at n\n cold 1 via a", 0, "arrived <f"},
	} {
		if got := newTrail(c.program).follow(c.context, 0); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestFollowerResumesOnlyWhereStacksAgree(t *testing.T) {
	f := newTrail(inlinedAndKept)
	f.Merge = func(into *string, added string) bool {
		*into = "(" + *into + "|" + added + ")"
		return true
	}
	f.follow(0, 0)
	const want = "arrived (<caller|<wrap<caller)<other"
	// The readings have met after two frames. With one in common, the inlined call may not fit.
	for _, c := range []struct{ shared, advanced int }{{2, 2}, {1, 4}} {
		if got := f.follow(1, c.shared); got != want || f.advanced != c.advanced {
			t.Errorf("sharing %d frames: got %q in %d steps, want %q in %d", c.shared, got, f.advanced, want, c.advanced)
		}
	}
}

func TestStepsTakeTheReadingThatLeadsFurthest(t *testing.T) {
	for _, c := range []struct{ name, program, want string }{
		{"of two that arrive, the longer call", inlinedAndKept, "caller:2 main:3"},
		{"the shorter call, if only it goes on", `
			wrap calls make at w
			dead calls make at w c
			caller calls wrap at c
			main calls caller at m
			make allocates at n
			  cold 1 via w c m`, "wrap:1 caller:2 main:3"},
		{"past a frame without a call", "main calls f at m\n make allocates at n\n cold 1 via lost m", "?:1 main:2"},
	} {
		program := ccgtest.Parse(c.program)
		x, context := contexts.NewIndex(program, 0), &program.Contexts[0]
		below, s := x.Holder(context.Alloc), &contexts.Stack{Frames: context.Callers}
		var got []string
		for _, step := range x.AppendSteps(nil, below, s, math.MaxInt) {
			if next := x.Next(below, s, step.First); next != step {
				t.Errorf("%s: the next step is %v, want %v", c.name, next, step)
			}
			name := "?"
			below = x.Holder(step.Call)
			if below != ccg.NoFunc {
				name = program.Functions[below].Name
			}
			got = append(got, fmt.Sprint(name, ":", step.End))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %s", c.name, got, c.want)
		}
	}
}

func TestTellingReachesPastTheNearestOfTheOtherKind(t *testing.T) {
	// The stacks are abc, abd, aef and g.
	kinds, shared := []ccg.Kind{ccg.Cold, ccg.NotCold, ccg.NotCold, ccg.NotCold}, []int{0, 2, 1, 0}
	got := contexts.Telling(len(kinds), func(i int) ccg.Kind { return kinds[i] }, func(i int) int { return shared[i] })
	if want := []int{3, 3, 2, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestContextOfAnInlinedAllocationCountsOnce(t *testing.T) {
	program := ccgtest.Parse(`
		main calls caller at m
		make allocates at n
		  cold 10 via c m
		caller allocates at n c
		  cold 10 via m`)
	program.Contexts[0].Sizes[0].Hash, program.Contexts[1].Sizes[0].Hash = 7, 7
	set := contexts.NewTrimmed(contexts.NewIndex(program, 0))
	if old, inlined := set.At(0), set.At(1); old.Bytes != 0 || inlined.Bytes != 10 {
		t.Errorf("the old call has %d bytes and the inlined one %d, want 0 and 10", old.Bytes, inlined.Bytes)
	}
}
