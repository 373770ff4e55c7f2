package bitcode

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/load/code"
	"ccgview/ccg/load/code/codetest"
	"ccgview/ccg/load/fault/faulttest"
	"ccgview/ccg/load/ir"
	"ccgview/ccg/profile"
)

// essentialCalls are what testdata/calls.ll says. Its one hinted allocation has a stack id that is made from its place.
const essentialCalls = `leaf > _Znwm new unoptimized hint notcold [HINTED] at src/calls.cpp:8:2 in leaf:7
main > _Znwm new ambiguous [-9223372036854775808] OWN
  cold [0] []
  notcold [9223372036854775807] []
main > _Znwm new nobuiltin INLINED
main > * [5] OWN
main > * OWN
main > leaf as other tail at src/part.inc:4:1 in main:20
main > _Znwm invoke new ambiguous INLINED
main > malloc invoke INLINED
`

func TestBodiesGiveWhatTheTextGives(t *testing.T) {
	text, err := ir.Read(bytes.NewReader(fixture(t, "calls.ll")), ir.Options{})
	if err != nil {
		t.Fatal(err)
	}
	spelled := strings.NewReplacer(
		"OWN", "at src/calls.cpp:21:13 in main:20",
		"INLINED", "at /lib/make.h:100002:9 in _Z4makev:100000 at src/calls.cpp:22:5 in main:20",
		"HINTED", strconv.FormatInt(int64(profile.StackID(profile.GUID("leaf"), 1, 2)), 10),
	).Replace
	for name, m := range map[string]*code.Module{
		"text": text, "LLVM 22": mustRead(t, fixture(t, "calls22.bc")).Code, "LLVM 19": mustRead(t, fixture(t, "calls19.bc")).Code,
	} {
		// A plain call is kept if it is written in a measured function, or leads to one.
		for measured, plain := range map[string]string{
			"absent":   "",
			"_Z4makev": "main > variadic INLINED\n",
			"other":    "main > leaf OWN\n",
			"leaf":     "leaf > unmeasured unoptimized at src/calls.cpp:8:2 in leaf:7\nmain > leaf OWN\n",
			"main":     "main > leaf OWN\nmain > malloc at src/part.inc:4:1 in main:20\n",
		} {
			p, err := m.ProgramFor(code.NewMeasured([]uint64{profile.GUID(measured)}))
			if err != nil {
				t.Fatal(err)
			}
			if got, want := strings.Join(codetest.Calls(p), "\n")+"\n", spelled(essentialCalls+plain); got != want {
				t.Errorf("%s with a profile of %s:\n%s\nwant\n%s", name, measured, got, want)
			}
		}
		// The target with the count -1 has been promoted already.
		if want := map[ccg.CallID][]uint64{3: {77}}; !reflect.DeepEqual(m.Targets, want) {
			t.Errorf("%s: the targets are %v, want %v", name, m.Targets, want)
		}
		if !reflect.DeepEqual(m.Globals, text.Globals) || !reflect.DeepEqual(m.Program.Functions, text.Program.Functions) {
			t.Errorf("%s: the functions are\n%+v\n%+v\nwant\n%+v\n%+v", name, m.Program.Functions, m.Globals, text.Program.Functions, text.Globals)
		}
	}
	for _, f := range text.Program.Functions {
		if defined := slices.Contains([]string{"choose", "leaf", "main"}, f.Name); f.External == defined {
			t.Errorf("%s is external: %t", f.Name, f.External)
		}
	}
}

func TestNumbersOfEveryLengthAreReadAndSkipped(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	want := make([]uint64, 500)
	w := &writer{}
	for i := range want {
		want[i] = random.Uint64() >> (i % 65)
		w.variable(want[i], 6)
	}
	for read := range want {
		s := stream{data: append(w.data, make([]byte, padding)...), end: uint64(w.bits)}
		got := make([]uint64, read)
		for i := range got {
			got[i] = s.scalar(usual)
		}
		s.skipItems(usual, uint64(len(want)-read))
		if !slices.Equal(got, want[:read]) || s.left() != 0 || s.err != nil {
			t.Fatalf("reading %d numbers leaves %d bits, with the error %v", read, s.left(), s.err)
		}
	}
}

// withBody is a module with one function of the type void(), whose block has the records.
func withBody(records ...[]uint64) []byte {
	w := &writer{data: []byte(string(magic)), bits: 32}
	w.block(blockModule, 2, func() {
		w.block(blockTypes, testIDWidth, func() {
			w.record(typeVoid)
			w.record(typeFunction, 0, 0)
		})
		w.record(moduleFunction, 0, 0, 1, 0, 0, 0, 0)
		if records != nil {
			w.block(blockFunction, testIDWidth, func() {
				for _, r := range records {
					w.record(r...)
				}
			})
		}
	})
	return w.data
}

func TestBadBodies(t *testing.T) {
	const location = 35
	for says, data := range map[string][]byte{
		"has no body":                      withBody(),
		"instruction of kind 99":           withBody([]uint64{99}),
		"a call has no callee":             withBody([]uint64{instructionCall, 0, 0, 1}),
		"a type that is no function's":     withBody([]uint64{instructionCall, 0, 0, 0, 1}),
		"attributes that the module lacks": withBody([]uint64{instructionCall, 1, 0, 1, 1}),
		"metadata that it lacks":           withBody([]uint64{instructionCall, 0, 0, 1, 1}, []uint64{location, 1, 1, 1, 0}),
	} {
		_, err := read(data)
		faulttest.Want(t, err, says)
	}
}
