package replay_test

import (
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/ccgtest"
	"ccgview/ccg/replay"
)

// The original of wrap is sent to the cold clone of make, and a stale copy of it is not.
func TestAStaleCopyRunsOnlyIfItIsInlined(t *testing.T) {
	program := ccgtest.Parse(`
		main calls wrap at m
		wrap calls make at w
		other calls make at o
		make allocates at n
		  cold 10 via w m
		  notcold 10 via o`)
	for i := range program.Calls {
		if call := &program.Calls[i]; program.Functions[call.Func].Name == "main" {
			call.Flags |= ccg.Shadowed
		}
	}
	result, err := ccg.Run(program, ccg.DefaultOptions(), ccg.Observer{})
	if err != nil {
		t.Fatal(err)
	}
	for options, want := range map[replay.Options]replay.Outcome{
		{}:                                      replay.Hinted,
		{InlineAtLink: true}:                    replay.Missed,
		{InlineAtLink: true, AnyInlining: true}: replay.CallerDependent,
	} {
		if got := replay.Run(program, result.Plan, nil, options).Fates[0].Outcome(); got != want {
			t.Errorf("%+v: the cold context is %v, want %v", options, got, want)
		}
	}
}
