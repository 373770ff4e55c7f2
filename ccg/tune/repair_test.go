package tune_test

import (
	"bytes"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/load/indexed"
)

func TestOnlyTheThreeColdestTargetsAreNamed(t *testing.T) {
	var contexts []string
	for _, target := range []string{"100 a", "400 b", "300 c", "200 d"} {
		contexts = append(contexts, "cold "+target+" dispatch main:1", "warm "+target+" dispatch main:2")
	}
	newBuild(100, contexts...).spoil(indirect, "dispatch").choose("", "").want(t, "callees", 900, 0)
}

func TestALineAboveAFunctionsFirstIsRepaired(t *testing.T) {
	b := newBuild(100, "cold 300 make construct:-2 main:1", "warm 50 make construct:-2 main:2")
	if hinted := b.analyse().Totals.HintedColdBytes; hinted != 0 {
		t.Errorf("%d bytes are hinted without the repair", hinted)
	}
	b.choose("", "late-inlining").want(t, "lines", 300, 0)
}

func TestTheRepairedProfileHasWhatIsWithheldAsNotCold(t *testing.T) {
	b := mixedBuild("900", "100")
	c := b.choose("", "")
	var file indexed.File
	file.AddMissing(b.profile)
	must(c.tuning.Draft(c.chosen)).Repair(&file)
	written, _, err := indexed.Read(bytes.NewReader(file.Encode(22)))
	told := map[uint64]ccg.Kind{}
	for _, context := range must(written, err).Contexts {
		told[context.Bytes] = c.Options.KindOf(context.Counters)
	}
	if len(told) != 3 || told[500] != ccg.Cold || told[900] != ccg.NotCold || told[100] != ccg.NotCold {
		t.Errorf("by their bytes, the compiler takes the contexts as %v", told)
	}
}
