package profile_test

import (
	"strings"
	"testing"

	"ccgview/ccg/load/fault/faulttest"
	"ccgview/ccg/profile"

	"pgregory.net/rapid"
)

// With few functions the calls often disagree on inlining, and with many they seldom do.
func TestSplicedAndPlainStacksMatchAlike(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := []string{"a", "a:1", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k"}[:rapid.IntRange(2, 12).Draw(t, "words")]
		calls := rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom(words), 0, 3), 1, 6).Draw(t, "calls")
		frames := make([][]profile.Frame, len(calls))
		for i, call := range calls {
			for _, word := range call {
				frame, _ := parseFrame(word)
				frames[i] = append(frames[i], frame)
			}
		}
		var stacks []int32
		var contexts []profile.Context
		var samples []sample
		for _, stack := range rapid.SliceOfN(rapid.SliceOfN(rapid.Int32Range(0, int32(len(calls)-1)), 0, 6), 1, 20).Draw(t, "stacks") {
			s := anySample.Draw(t, "counters")
			contexts = append(contexts, profile.Context{Stack: int32(len(stacks)), Counters: s.Counters})
			stacks, s.stack = append(append(stacks, stack...), profile.EndOfStack), ""
			for _, call := range stack {
				s.stack += strings.Join(calls[call], "* ") + " "
			}
			if strings.TrimSpace(s.stack) != "" {
				samples = append(samples, s)
			}
		}

		spliced, err := profile.Splice(frames, stacks, contexts)
		if err != nil || spliced.Len() != len(samples) {
			t.Fatalf("want %d contexts; error %v", len(samples), err)
		}
		_, names, _ := build(samples...)
		want := model(samples...).Match(profile.DefaultThresholds(), true)
		for form, m := range map[string]*profile.Model{"spliced": spliced.Model(names), "joined": spliced.Profile().Spliced().Model(names)} {
			if got := m.Match(profile.DefaultThresholds(), true); !matchAlike(got, want) {
				t.Fatalf("%s: got\n%s\nwant\n%s", form, outline(got.Program, true), outline(want.Program, true))
			}
		}
	})
}

func TestBadSplices(t *testing.T) {
	splice := func(start int32, stacks ...int32) error {
		_, err := profile.Splice([][]profile.Frame{{{}, {}}}, stacks, []profile.Context{{Stack: start}})
		return err
	}
	for _, err := range []error{splice(0, 1, profile.EndOfStack), splice(0, -2), splice(0, 0), splice(-1, profile.EndOfStack), splice(1, profile.EndOfStack)} {
		faulttest.Want(t, err, "does not exist")
	}
	faulttest.Want(t, splice(0, append(make([]int32, profile.MaxDepth/2+1), profile.EndOfStack)...), "1000002 frames")
}
