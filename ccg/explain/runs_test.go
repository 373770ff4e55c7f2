package explain_test

import (
	"testing"

	"ccgview/ccg"
)

func TestAContextThatTheTrainingProfileLackedIsNamedSo(t *testing.T) {
	// The call at main:3 is a stray beside the profiled ones, as it would be after an edit.
	for name, addCall := range map[string]func(*build){
		"a call without metadata": func(b *build) { b.bare("make", "main:3", 0) },
		"a call that is left out": func(b *build) { b.bare("make", "main:4", 0) },
	} {
		t.Run(name, func(t *testing.T) {
			b := twoCallers()
			b.allocation("main:1", "main:2", 0)
			b.measure(60, 300, 0, "make:1 main:3")
			addCall(b)
			wantOnly(t, b.findings(t), "unseen-context in make", 60)
		})
	}
}

func TestWhatBlocksEveryRunIsNotBlamedOnTheTrainingProfile(t *testing.T) {
	b := twoCallers()
	b.allocation("main:1", "main:2", ccg.NoBuiltin)
	b.measure(60, 300, 0, "make:1 main:3")
	b.bare("make", "main:3", 0)
	wantOnly(t, b.findings(t), "nobuiltin-new in make", 760)
}
