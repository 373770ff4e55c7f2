package engine

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ccgview/ccg"
	"ccgview/ccg/analysis"
	"ccgview/ccg/ccgtest"
	"ccgview/ccg/load"
	"ccgview/ccg/view"
)

func analysedProgram(t ccgtest.Failer, program *ccg.Program) *Engine {
	e := New(nil)
	e.source = &source{analysis.NewSource(&load.Inputs{Program: program}, e.progress), newNames(), e.progress}
	if _, err := e.Analyse(AnalyseRequest{}); err != nil {
		t.Fatal(err)
	}
	return e
}

// beside joins two programs that share nothing.
func beside(a, b *ccg.Program) *ccg.Program {
	moved := func(frames []ccg.Frame) (result []ccg.Frame) {
		for _, frame := range frames {
			result = append(result, frame+ccg.Frame(len(a.StackIDs)))
		}
		return result
	}
	both := &ccg.Program{Functions: slices.Concat(a.Functions, b.Functions), Calls: slices.Clone(a.Calls), Contexts: slices.Clone(a.Contexts)}
	for id := range uint64(len(a.StackIDs) + len(b.StackIDs)) {
		both.StackIDs = append(both.StackIDs, id+1)
	}
	for _, call := range b.Calls {
		call.Func, call.Stack = call.Func+ccg.FuncID(len(a.Functions)), moved(call.Stack)
		if call.Callee != ccg.NoFunc {
			call.Callee += ccg.FuncID(len(a.Functions))
		}
		both.Calls = append(both.Calls, call)
	}
	for _, c := range b.Contexts {
		c.Alloc, c.Callers, c.Sizes = c.Alloc+ccg.CallID(len(a.Calls)), moved(c.Callers), []ccg.Size{{Bytes: c.Bytes()}}
		both.Contexts = append(both.Contexts, c)
	}
	return both
}

func TestWhatIfsThatShareARunSayWhatAssumingEachAloneGives(t *testing.T) {
	tried := 0
	ccgtest.Check(t, func(t *rapid.T) {
		program := beside(ccgtest.Draw(t, ccgtest.Everything), ccgtest.Draw(t, ccgtest.Everything))
		e := analysedProgram(t, program)
		summary, _ := e.current.Summary(0)
		var ids []string
		for _, o := range summary.Obstacles {
			if o.Resolvable {
				ids = append(ids, o.ID)
			}
		}
		whatIfs, err := e.current.WhatIfs(ids)
		if err != nil {
			t.Fatal(err)
		}
		for i, id := range ids {
			alone, err := analysedProgram(t, program).Analyse(AnalyseRequest{Assume: []string{id}})
			tried++
			if err != nil || alone.Totals != whatIfs[i].After || !reflect.DeepEqual(*alone.Change, whatIfs[i].Change) {
				t.Fatalf("%s gives %+v, but alone %+v and %+v (%v)", id, whatIfs[i].Effect, alone.Totals, alone.Change, err)
			}
		}
	})
	if tried == 0 {
		t.Error("no obstacle could be resolved")
	}
}

// A promotion is worth nothing alone if another virtual call stands right behind it, and a PGO profile brings both.
func TestAWhatIfCountsWhatStandsBehindIt(t *testing.T) {
	e := analysedProgram(t, ccgtest.Parse(`
		main calls put at kept
		main calls put at busy
		put calls * at write
		write calls * at add
		add allocates at n
		  cold 8000 via add write kept
		  notcold 1 via add write busy`))
	summary, _ := e.current.Summary(0)
	whatIf, err := e.current.WhatIf(summary.Obstacles[0].ID)
	if err != nil || whatIf.Gained.Bytes != 0 || len(whatIf.Behind) != 1 || whatIf.WithBehind == nil {
		t.Fatalf("got %+v (%v)", whatIf, err)
	}
	if all := whatIf.WithBehind; all.Obstacles != 1 || all.Gained != (view.Tally{Contexts: 1, Bytes: 8000}) || all.ClonesAdded != 3 {
		t.Errorf("with the one behind it: %+v", all)
	}
}
