package tune_test

import (
	"strconv"
	"strings"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/analysis"
	"ccgview/ccg/load"
	"ccgview/ccg/profile"
	"ccgview/ccg/tune"
	"ccgview/ccg/view"
)

func must[Value any](value Value, err error) Value {
	if err != nil {
		panic(err)
	}
	return value
}

// build is a profile, and code that is compiled with it.
type build struct {
	load.Inputs
	profile *profile.Profile
	options view.Options
}

// newBuild takes contexts such as "cold 300 make main:2", whose stacks are innermost first, with line offsets.
// Allocations get a cold hint from so many percent of cold bytes. The code loses nothing until a test spoils it.
func newBuild(coldPercent uint, contexts ...string) *build {
	var builder profile.Builder
	names := profile.Symbols{}
	for _, context := range contexts {
		words := strings.Fields(context)
		counters := profile.Counters{Count: 1, Bytes: must(strconv.ParseUint(words[1], 10, 64))}
		if words[0] == "cold" {
			counters.Lifetime = 900_000
		}
		var frames []uint32
		for _, word := range words[2:] {
			name, line, _ := strings.Cut(word, ":")
			offset, _ := strconv.Atoi(line)
			names.Add(profile.Symbol{Name: name, Line: 100})
			frames = append(frames, builder.Frame(profile.Frame{Function: profile.GUID(name), LineOffset: uint32(offset), Column: 1}))
		}
		builder.Add(profile.Context{Stack: builder.Stack(frames), Counters: counters})
	}
	b := &build{profile: must(builder.Profile()), options: view.Options{"matching-cold-threshold": float64(coldPercent), "verify": true}}
	b.Spliced, b.Symbols = b.profile.Spliced(), names
	b.Program = b.analyse().Program
	b.Program.Origin = ccg.FromSummaries
	for i := range b.Program.Functions {
		b.Program.Functions[i].Copying = ccg.Copyable
	}
	return b
}

func (b *build) function(name string) *ccg.Function {
	for i := range b.Program.Functions {
		if b.Program.Functions[i].Name == name {
			return &b.Program.Functions[i]
		}
	}
	panic("there is no function " + name)
}

// spoil changes the calls in some functions.
func (b *build) spoil(change func(*ccg.Call), functions ...string) *build {
	for _, name := range functions {
		for i := range b.Program.Calls {
			if call := &b.Program.Calls[i]; &b.Program.Functions[call.Func] == b.function(name) {
				change(call)
			}
		}
	}
	return b
}

func noBuiltin(call *ccg.Call) { call.Flags |= ccg.NoBuiltin }
func invoke(call *ccg.Call)    { call.Flags |= ccg.Invoke }
func indirect(call *ccg.Call)  { call.Callee = ccg.NoFunc }

func (b *build) analyse() *analysis.Analysis {
	source := analysis.NewSource(&b.Inputs, func(view.Progress) {})
	return must(source.Predict(must(source.Request(b.options))))
}

func setOf(ids string) (set tune.Set) {
	for id := range strings.FieldsSeq(ids) {
		set |= tune.Named(id)
	}
	return set
}

// choice is what the search has come to.
type choice struct {
	*analysis.Analysis
	tuning   *analysis.Tuning
	chosen   tune.Set
	statuses map[string]tune.Status
}

func (b *build) choose(allowed, skipped string) choice {
	c := choice{tuning: must(b.analyse().Tuning()), statuses: map[string]tune.Status{}}
	chosen, verdicts, err := c.tuning.Choose(setOf(allowed), setOf(skipped))
	c.chosen = must(chosen, err)
	c.Analysis = must(c.tuning.With(chosen))
	for _, v := range verdicts {
		c.statuses[v.ID] = v.Status
	}
	return c
}

func (c choice) want(t *testing.T, ids string, hinted, wrong uint64) {
	t.Helper()
	if c.chosen != setOf(ids) || c.Totals.HintedColdBytes != hinted || c.Totals.WronglyHintedBytes != wrong {
		t.Errorf("%v hint %d bytes rightly and %d wrongly; want %q, %d and %d",
			analysis.FixesOf(c.chosen), c.Totals.HintedColdBytes, c.Totals.WronglyHintedBytes, ids, hinted, wrong)
	}
}

func (c choice) wantStatus(t *testing.T, id string, want tune.Status) {
	t.Helper()
	if got, judged := c.statuses[id]; !judged || got != want {
		t.Errorf("the statuses are %v, and that of %s should be %v", c.statuses, id, want)
	}
}
