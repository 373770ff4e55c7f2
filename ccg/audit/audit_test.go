package audit_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/audit"
	"ccgview/ccg/built"
	"ccgview/ccg/profile"
)

var hints = map[string]ccg.Hint{"cold": ccg.ColdHint, "notcold": ccg.NotColdHint, "new": ccg.NoHint}

// frameOf reads "make.memprof.1:2". Every function starts on line 100, and line 0 is written "make:0".
func frameOf(namer *built.Namer, text string) built.Frame {
	symbol, offset, _ := strings.Cut(text, ":")
	name, _ := namer.Parse(symbol)
	namer.Saw(name)
	line, _ := strconv.Atoi(offset)
	if line == 0 {
		return built.Frame{Name: name, FunctionLine: 100}
	}
	return built.Frame{Name: name, Line: uint32(100 + line), Column: 5, FunctionLine: 100}
}

// buildOf takes calls such as "make:1 main:2 > cold": the frames, and a hint, a callee, or * for a pointer.
// A jump has >>, and "a=b" is a function into which another was folded.
func buildOf(calls []string) *built.Program {
	build, namer, numbers := &built.Program{}, built.NewNamer(nil), map[string]int32{"*": built.Indirect, "library": built.Elsewhere}
	function := func(symbols ...string) int32 {
		if _, known := numbers[symbols[0]]; !known {
			var f built.Function
			for _, symbol := range symbols {
				numbers[symbol], f.Names = int32(len(build.Functions)), append(f.Names, frameOf(namer, symbol).Name)
			}
			build.Functions = append(build.Functions, f)
		}
		return numbers[symbols[0]]
	}
	for _, text := range calls {
		words := strings.Fields(text)
		if len(words) == 1 {
			function(strings.Split(text, "=")...)
			continue
		}
		call, callee := built.Call{Hint: ccg.NoHint}, words[len(words)-1]
		for _, frame := range words[:len(words)-2] {
			call.Frames = append(call.Frames, frameOf(namer, frame))
		}
		if hint, allocates := hints[callee]; allocates {
			call.Callee, call.Flags, call.Hint = built.Allocator, ccg.New, hint
		} else {
			call.Callee = function(callee)
		}
		if words[len(words)-2] == ">>" {
			call.Flags |= ccg.Tail
		}
		symbol, _, _ := strings.Cut(words[len(words)-3], ":")
		holder := function(symbol)
		build.Functions[holder].Calls = append(build.Functions[holder].Calls, call)
	}
	build.Clones = namer.Clones()
	return build
}

// endsOf says for each stack which hint it gets in which copy, or why that is not known.
func endsOf(t *testing.T, calls, stacks []string) []string {
	t.Helper()
	p := &profile.Profile{}
	for i, stack := range stacks {
		caller := profile.NoNode
		for _, text := range slices.Backward(strings.Fields(stack)) {
			f := frameOf(built.NewNamer(nil), text)
			p.Frames = append(p.Frames, profile.Frame{Function: f.Function, LineOffset: f.Line - f.FunctionLine, Column: f.Column})
			p.Nodes, caller = append(p.Nodes, profile.Node{Frame: uint32(len(p.Frames) - 1), Caller: caller}), int32(len(p.Nodes))
		}
		p.Contexts = append(p.Contexts, profile.Context{Stack: caller, Counters: profile.Counters{Count: 1, Bytes: uint64(i + 1)}})
	}
	build := buildOf(calls)
	if err := build.Validate(); err != nil {
		t.Fatal(err)
	}
	read, err := audit.Follow(build, p.Spliced().Model(nil), nil).Alone()
	if err != nil {
		t.Fatal(err)
	}
	doubts := [...]string{audit.NotInBuild: "not in build", audit.Alike: "alike", audit.LostTrack: "lost", audit.CutShort: "cut short"}
	ends := make([]string, len(stacks))
	for i, end := range read.Ends {
		at := read.Model.Measure(i).Bytes - 1
		ends[at] = fmt.Sprint(end.Hint, " ", end.Copy)
		if read.Doubts[i].Kind != audit.Certain {
			ends[at] = doubts[read.Doubts[i].Kind]
		}
	}
	return ends
}

func TestFollowing(t *testing.T) {
	const both = "make:1 > notcold, make.memprof.1:1 > cold, "
	deep := strings.Repeat(" walk:2", 30)
	for name, c := range map[string]struct{ calls, stacks, want string }{
		"a clone": {both + "main:1 > make.memprof.1, main:2 > make", "make:1 main:1, make:1 main:2", "cold 1, notcold 0"},
		"an inlined clone": {
			"make.memprof.1:1 main:1 > cold, make:1 > notcold, main:2 > make", "make:1 main:1, make:1 main:2", "cold 1, notcold 0",
		},
		"a pointer reaches only the original": {both + "main:1 > *", "make:1 main:1", "notcold 0"},
		"a promoted target":                   {both + "other:1 > new, main:1 > make.memprof.1, main:1 > *", "make:1 main:1, other:1 main:1", "cold 1, none 0"},
		"an inlined promoted target":          {both + "make.memprof.1:1 main:1 > cold, main:1 > *", "make:1 main:1", "cold 1"},
		"a library that calls back":           {both + "main:1 > library", "make:1 sort:7 main:1, make:1 main:1", "notcold 0, notcold 0"},
		"a tail call without a frame": {
			both + "hop:1 >> make, hop.memprof.1:1 >> make.memprof.1, main:1 > hop.memprof.1, main:2 > hop", "make:1 main:1, make:1 main:2", "cold 1, notcold 0",
		},
		"the same, inlined":             {both + "hop.memprof.1:1 main:1 > make.memprof.1", "make:1 main:1", "cold 1"},
		"merged calls":                  {both + "main:0 > make.memprof.1", "make:1 main:1, make:1 main:2", "cold 1, cold 1"},
		"merged calls that lost frames": {both + "main:0 > cold, main:3 > make", "make:1 main:1, make:1 main:3", "cold 0, notcold 0"},
		"merged calls of both kinds":    {both + "main:0 > make.memprof.1, main:0 > make", "make:1 main:1", "alike"},
		"a merged call that has kept a frame": {
			both + "load:0 main:1 > make.memprof.1, load:1 > make, main:0 > load, main:0 > make", "make:1 load:1 main:1", "cold 1",
		},
		"a macro": {both + "main:1 > make.memprof.1, main:1 > make", "make:1 main:1", "alike"},
		"folded functions": {
			"make=twin, make.memprof.1=twin.memprof.1, " + both + "main:1 > twin.memprof.1, main:2 > twin", "twin:4 main:1, twin:4 main:2", "cold 1, notcold 0",
		},
		"folded instances of a template": {"a=b, a:1 > cold, a:2 > notcold, main:1 > b", "b:1 main:1, b:2 main:1", "cold 0, notcold 0"},
		"folded, and at other lines":     {"a=b, a:1 > cold, a:2 > notcold, main:1 > b", "b:7 main:1", "alike"},
		"a recursion that is now a loop": {both + "main:1 > make.memprof.1", "make:1 make:2 make:2 main:1", "cold 1"},
		"a call that has moved":          {both + "main:7 > make", "make:1 main:1", "notcold 0"},
		"an allocation that is gone":     {"main:2 > library", "make:1 main:1", "not in build"},
		"a call that is gone":            {both + "load:0 > library, main:1 > load", "make:1 other:1 load:1 main:1, make:1 main:5", "notcold 0, lost"},
		"a stack that was cut": {
			both + "walk:1 > make, walk:2 > walk, walk.memprof.1:1 > make.memprof.1, walk.memprof.1:2 > walk.memprof.1", "make:1 walk:1" + deep, "cut short",
		},
	} {
		if got := strings.Join(endsOf(t, strings.Split(c.calls, ", "), strings.Split(c.stacks, ", ")), ", "); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestClonesAreReadFromSymbols(t *testing.T) {
	namer := built.NewNamer([]uint64{profile.GUID("f"), profile.GUID("g.__uniq.7")})
	for symbol, want := range map[string]built.Name{
		"f.memprof.12":         {Function: profile.GUID("f"), Copy: 12},
		"f.llvm.99.memprof.1":  {Function: profile.GUID("f"), Copy: 1},
		"f.3.memprof.2.cold":   {Function: profile.GUID("f"), Copy: 2},
		"g.__uniq.7.memprof.1": {Function: profile.GUID("g.__uniq.7"), Copy: 1}, "h.memprof.x": {Function: profile.GUID("h.memprof.x"), Copy: 0},
	} {
		if got, _ := namer.Parse(symbol); got != want {
			t.Errorf("%s: got %v, want %v", symbol, got, want)
		}
	}
}

func TestAConstructorIsFoundByItsOtherSymbol(t *testing.T) {
	namer := built.NewNamer([]uint64{profile.GUID("_ZN3C1E4PoolC2Em"), profile.GUID("_ZN4PoolD2Ev")})
	for symbol, want := range map[string]bool{
		"_ZN3C1E4PoolC1Em": true, "_ZN4PoolD1Ev.llvm.7": true, "_ZN4PoolC1Ev": false, "_ZN4PoolD0Ev": false,
	} {
		if got := namer.MayBeProfiledAsBase(symbol); got != want {
			t.Errorf("%s: got %v", symbol, got)
		}
	}
}
