package ccgtest

import (
	"flag"
	"testing"

	"pgregory.net/rapid"

	"ccgview/ccg"
)

// Draw generates a program for a property test. It has only the features that allowed has.
func Draw(t *rapid.T, allowed Shape) *ccg.Program {
	maybe := func(allowed bool, name string) bool { return allowed && rapid.Bool().Draw(t, name) }
	return Generate(rapid.Uint64().Draw(t, "seed"), Shape{
		Layers: rapid.IntRange(2, 7).Draw(t, "layers"), Width: rapid.IntRange(1, 6).Draw(t, "width"),
		Contexts: rapid.IntRange(1, 24).Draw(t, "contexts"),
		Inlining: maybe(allowed.Inlining, "inlining"), Twins: maybe(allowed.Twins, "twins"),
		TailCalls: maybe(allowed.TailCalls, "tail calls"), Indirect: maybe(allowed.Indirect, "indirect"),
		Missing: maybe(allowed.Missing, "missing"), Recursion: maybe(allowed.Recursion, "recursion"),
		Trimming: maybe(allowed.Trimming, "trimming"),
	})
}

// Everything allows all features.
var Everything = Shape{Inlining: true, Twins: true, TailCalls: true, Indirect: true, Missing: true, Recursion: true, Trimming: true}

// Check tests a property on the same 500 cases in every run, unless rapid's flags ask for others.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	given := make(map[string]bool)
	flag.Visit(func(f *flag.Flag) { given[f.Name] = true })
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "500", "rapid.nofailfile": "true"} {
		if !given[name] {
			if err := flag.Set(name, value); err != nil {
				t.Fatal(err)
			}
		}
	}
	rapid.Check(t, property)
}
