package code_test

import (
	"strings"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/backend"
	"ccgview/ccg/load/ir"
)

func TestAttributesOfACallAndOfItsEndsDecideItsHint(t *testing.T) {
	const plainNew = "@_Znam(i64 8)"
	for name, c := range map[string]struct {
		call, own, caller, callee string
		want                      ccg.Hint
	}{
		"cold":                     {call: plainNew, own: `"memprof"="cold"`, want: ccg.ColdHint},
		"hot counts as not cold":   {call: plainNew, own: `"memprof"="hot"`, want: ccg.NotColdHint},
		"ambiguous":                {call: plainNew, own: `"memprof"="ambiguous"`, want: ccg.AmbiguousHint},
		"no attribute":             {call: plainNew, want: ccg.NoHint},
		"a direct call of new":     {call: plainNew, own: `"memprof"="cold"`, callee: "nobuiltin", want: ccg.NoHint},
		"a new expression":         {call: plainNew, own: `builtin "memprof"="cold"`, callee: "nobuiltin", want: ccg.ColdHint},
		"-fno-builtin":             {call: plainNew, own: `builtin "memprof"="cold"`, caller: `"no-builtins"`, want: ccg.NoHint},
		"-O0":                      {call: plainNew, own: `"memprof"="cold"`, caller: "noinline optnone", want: ccg.NoHint},
		"a hint of the source":     {call: "@_Znam12__hot_cold_t(i64 8, i8 7)", want: ccg.ColdHint},
		"a hint that it works out": {call: "@_Znam12__hot_cold_t(i64 8, i8 %h)", want: ccg.Varies},
	} {
		text := "define ptr @f(i8 %h) #1 {\n  %a = call ptr " + c.call + " #0\n  ret ptr %a\n}\n" +
			"declare ptr @_Znam(i64) #2\ndeclare ptr @_Znam12__hot_cold_t(i64, i8)\n" +
			"attributes #0 = { nounwind " + c.own + " }\nattributes #1 = { nounwind " + c.caller + " }\n" +
			"attributes #2 = { nounwind " + c.callee + " }\n"
		m, err := ir.Read(strings.NewReader(text), ir.Options{})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		calls, err := m.FinalCalls(func(ccg.FuncID) bool { return true })
		if err != nil || len(calls) != 1 {
			t.Fatalf("%s: %d calls, error %v", name, len(calls), err)
		}
		if got := backend.Passed(&calls[0].Call, ccg.None); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
