package profile_test

import (
	"strings"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/profile"
)

// instruction is at the frames of a call, written as in a sample. An empty callee makes it indirect.
func instruction(call, callee string, flags ccg.CallFlags) profile.Instruction {
	var frames []profile.Frame
	for word := range strings.FieldsSeq(call) {
		frame, _ := parseFrame(word)
		frames = append(frames, frame)
	}
	i := profile.Instruction{Place: profile.PlaceOf(frames), Name: callee, Flags: flags}
	if callee != "" {
		i.Callee = profile.GUID(callee)
	}
	return i
}

func TestInstructionsDecideWhatTheCallsAre(t *testing.T) {
	const hints = "hint cold a; hint cold b; "
	for want, instructions := range map[string][]profile.Instruction{
		hints + "in main, in main calls ?": nil,
		hints + "in main, in main calls a; in main, in main calls b": {
			instruction("in main", "a", 0), instruction("in main", "b", 0), instruction("in main", "log", 0),
		},
		hints + "in main, in main calls ?; in main, in main calls a": {
			instruction("in main", "a", 0), instruction("in main", "", 0), instruction("main", "b", 0),
		},
		hints + "in main, in main calls qsort": {instruction("in main", "qsort", ccg.Imported)},
		"hint cold b; in a, a calls ?; in main, in main calls ?": {
			instruction("a", "malloc", 0), instruction("b", "malloc", 0), instruction("b", "_Znwm", ccg.New),
		},
	} {
		p, names, err := build(cold("a in* main", 1), cold("b in* main", 1))
		if err != nil {
			t.Fatal(err)
		}
		other := *p
		other.Instructions = profile.SortInstructions(instructions)
		merged, err := profile.Merge(p, &other, &other)
		if err != nil {
			t.Fatal(err)
		}
		if got := outline(merged.Spliced().Model(names).Match(profile.DefaultThresholds(), false).Program, true); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestOnePlainCallOutweighsAnInvokeAtItsPlace(t *testing.T) {
	got := profile.SortInstructions([]profile.Instruction{instruction("a", "_Znwm", ccg.New|ccg.Invoke), instruction("a", "_Znwm", ccg.New)})
	if len(got) != 1 || got[0].Flags != ccg.New {
		t.Errorf("got %+v", got)
	}
}
