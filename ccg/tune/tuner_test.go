package tune_test

import (
	"strings"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/recipe"
	"ccgview/ccg/replay"
	"ccgview/ccg/tune"
)

// splitBuild hints its 300 cold bytes by cloning make and load.
func splitBuild() *build {
	return newBuild(100, "cold 300 make load main:1", "warm 50 make load main:2")
}

func TestABuildThatLosesNothingGetsNoRemedy(t *testing.T) {
	splitBuild().choose("", "").want(t, "", 300, 0)
}

func TestRemediesThatGainOnlyTogetherAreFound(t *testing.T) {
	b := splitBuild().spoil(noBuiltin, "make").spoil(indirect, "load")
	b.choose("", "").want(t, "nobuiltin-new callees", 300, 0)
	for _, alone := range []string{"nobuiltin-new", "callees"} {
		if totals := must(b.choose("", "").tuning.With(setOf(alone))).Totals; totals.HintedColdBytes != 0 {
			t.Errorf("%s alone hints %d bytes", alone, totals.HintedColdBytes)
		}
	}
}

func TestAFlagThatGainsNothingIsDropped(t *testing.T) {
	c := newBuild(100, "cold 300 archive main:1", "warm 50 scratch main:2").spoil(noBuiltin, "scratch").choose("", "")
	c.want(t, "", 300, 0)
	c.wantStatus(t, "nobuiltin-new", tune.NoGain)
}

func TestASkippedRemedyIsLeftOut(t *testing.T) {
	c := splitBuild().spoil(noBuiltin, "make").choose("", "nobuiltin-new")
	c.want(t, "", 0, 0)
	c.wantStatus(t, "nobuiltin-new", tune.Skipped)
}

func TestARemedyThatChangesTheProgramNeedsPermission(t *testing.T) {
	b := splitBuild().spoil(invoke, "make")
	c := b.choose("", "late-inlining")
	c.want(t, "", 0, 0)
	c.wantStatus(t, "new-infallible", tune.NotAllowed)
	b.choose("new-infallible", "late-inlining").want(t, "new-infallible", 300, 0)
}

// mixedBuild gets no hint at all. A flag gives one to archive, and one to all of mixed, as a fifth of that is cold.
func mixedBuild(cold, warm string) *build {
	b := newBuild(20, "cold 500 archive main:1", "cold "+cold+" mixed main:2", "warm "+warm+" mixed main:3")
	return b.spoil(noBuiltin, "archive", "mixed")
}

func TestWrongHintsDoNotGrowWithoutPermission(t *testing.T) {
	b := mixedBuild("900", "100")
	c := b.choose("", "")
	c.want(t, "nobuiltin-new withhold", 500, 0)
	c.wantStatus(t, "wrong-hints", tune.NotAllowed)
	b.choose("", "withhold").want(t, "", 0, 0)

	c = b.choose("wrong-hints", "")
	c.want(t, "nobuiltin-new wrong-hints", 1400, 100)
	if claim := c.Claim(); !strings.HasSuffix(claim.After, "wrong hints grow from 0 B to 100 B") {
		t.Errorf("the claim is %q", claim.After)
	}
}

func TestWhatIsMoreWrongThanRightIsWithheldEvenWithPermission(t *testing.T) {
	mixedBuild("300", "700").choose("wrong-hints", "").want(t, "nobuiltin-new withhold", 500, 0)
}

func TestWrongHintsThatABuildHasAlreadyAreNoReasonToGiveUpMoreRightOnes(t *testing.T) {
	b := newBuild(20, "cold 500 archive main:1", "cold 900 mixed main:2", "warm 100 mixed main:3")
	c := b.spoil(noBuiltin, "archive").spoil(invoke, "archive").choose("", "late-inlining")
	if c.Totals.HintedColdBytes != 900 || c.Totals.WronglyHintedBytes != 100 {
		t.Errorf("the totals are %+v", c.Totals)
	}
	// A what-if on top of a remedy still compares with the build.
	fixed := must(c.tuning.With(setOf("nobuiltin-new")))
	for i := range fixed.Obstacles {
		if o := &fixed.Obstacles[i]; fixed.WhyNoWhatIf(o) == "" {
			fixed = must(fixed.Without(o))
			break
		}
	}
	if fixed.Totals.HintedColdBytes != 1400 || fixed.AddedWrongHints() != "" {
		t.Errorf("the what-if has %+v, and says %q", fixed.Totals, fixed.AddedWrongHints())
	}
}

func TestAHintThatMayBeWrongIsNoExcuseForOneThatIs(t *testing.T) {
	wrong := func(sure, maybe uint64) replay.Totals {
		return replay.Totals{WronglyHintedBytes: sure, MaybeWronglyHintedBytes: maybe}
	}
	for _, c := range []struct {
		before, after replay.Totals
		adds          bool
	}{
		{wrong(10, 0), wrong(10, 0), false},
		{wrong(10, 0), wrong(11, 0), true},
		{wrong(10, 0), wrong(0, 10), false},
		{wrong(0, 10), wrong(1, 0), true},
		{wrong(0, 10), wrong(0, 10), false},
		{wrong(0, 10), wrong(0, 11), true},
	} {
		if tune.AddsWrongHints(c.before, c.after) != c.adds {
			t.Errorf("from %+v to %+v: want %v", c.before, c.after, c.adds)
		}
	}
}

func TestWhatNeedsACloneThatBreaksIsAlwaysWithheld(t *testing.T) {
	b := newBuild(100, "cold 300 make load main:1", "warm 50 make load main:2", "cold 70 make main:3")
	b.function("load").Copying = ccg.ComputedGoto
	if b.analyse().Claim().Breakage == "" {
		t.Error("the build itself does not break")
	}
	c := b.choose("", "")
	c.want(t, "uncopyable", 70, 0)
	if breakage := c.Claim().Breakage; breakage != "" {
		t.Error(breakage)
	}
}

func TestNoRemedyAddsClonesOfFunctionsThatWereNotSeen(t *testing.T) {
	b := newBuild(100, "cold 300 make load main:1", "warm 50 make load main:2", "cold 70 archive main:3")
	b.spoil(indirect, "load").spoil(noBuiltin, "archive").function("load").Copying = ccg.Unchecked
	c := b.choose("", "")
	c.want(t, "nobuiltin-new", 70, 0)
	c.wantStatus(t, "callees", tune.Unseen)
	if _, err := c.tuning.Folder(setOf("callees"), recipe.NoAllocator, "", ""); err == nil {
		t.Error("the files are written when they are asked for")
	}
}
