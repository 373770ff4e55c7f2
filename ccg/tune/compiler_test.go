package tune

import (
	"strings"
	"testing"

	"ccgview/ccg/replay"
)

func TestOnlyACompilerThatCanTurnPassesOffIsToldTo(t *testing.T) {
	for compiler, want := range map[Compiler]bool{0: true, 19: false, 21: false, 22: true, 23: true} {
		flags := strings.Join(compiler.Flags(Named(lateInliningID)), " ")
		disables, isQuiet := strings.Contains(flags, "-opt-disable"), strings.Contains(flags, "-opt-bisect-verbose=false")
		if disables != want || isQuiet != want || !strings.Contains(flags, "-disable-preinline") {
			t.Errorf("clang %d gets %s", compiler, flags)
		}
	}
}

func TestEveryRemedyThatAnOldCompilerLacksExists(t *testing.T) {
	for id := range firstCompilers {
		if Compiler(19).Lacks()&Named(id) == 0 {
			t.Errorf("there is no remedy %q, or clang 19 has it", id)
		}
	}
}

func TestAHintThatMayBeWrongIsNoExcuseForOneThatIs(t *testing.T) {
	totals := func(wrong, maybe uint64) replay.Totals {
		return replay.Totals{WronglyHintedBytes: wrong, MaybeWronglyHintedBytes: maybe}
	}
	for after, want := range map[replay.Totals]int64{
		totals(100, 50): 0, totals(0, 150): 0, totals(101, 0): 1, totals(150, 0): 50, totals(100, 60): 10,
	} {
		if got := addedHarm(totals(100, 50), after); got != want {
			t.Errorf("%d wrong and %d maybe wrong add %d, want %d", after.WronglyHintedBytes, after.MaybeWronglyHintedBytes, got, want)
		}
	}
}
