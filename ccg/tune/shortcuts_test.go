package tune_test

import (
	"fmt"
	"testing"

	"ccgview/ccg/tune"
)

// largeBuild adds so many contexts that the search takes its shortcuts. Their allocation is never cold.
func largeBuild(coldPercent uint, contexts ...string) *build {
	for line := range 600 {
		contexts = append(contexts, fmt.Sprintf("warm 1 busy main:%d", 100+line))
	}
	return newBuild(coldPercent, contexts...)
}

func TestShortcutsAddNoWrongHint(t *testing.T) {
	b := largeBuild(20, "cold 500 archive main:1", "cold 900 mixed main:2", "warm 100 mixed main:3").spoil(noBuiltin, "archive", "mixed")
	c := b.choose("", "")
	c.want(t, "nobuiltin-new withhold", 500, 0)
	c.wantStatus(t, "wrong-hints", tune.NotAllowed)
	b.choose("", "withhold").want(t, "", 0, 0)
	b.choose("wrong-hints", "").want(t, "nobuiltin-new wrong-hints", 1400, 100)
}

func TestShortcutsKeepWhatGainsTogetherAndDropTheRest(t *testing.T) {
	contexts := []string{"cold 300 make load main:1", "warm 50 make load main:2"}
	largeBuild(100, contexts...).spoil(noBuiltin, "make").spoil(indirect, "load").choose("", "").want(t, "nobuiltin-new callees", 300, 0)
	largeBuild(100, contexts...).spoil(noBuiltin, "busy").spoil(indirect, "load").choose("", "").want(t, "callees", 300, 0)
}

func TestTheRecommendedRemediesNeedNoPermission(t *testing.T) {
	tuning := must(mixedBuild("900", "100").analyse().Tuning())
	if got := must(tuning.Recommended()); got != setOf("nobuiltin-new withhold") {
		t.Errorf("the set is %b", got)
	}
}
