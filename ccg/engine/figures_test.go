package engine_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ccgview/ccg/ccgtest"
	"ccgview/ccg/engine"
	"ccgview/ccg/engine/enginetest"
	"ccgview/ccg/view"
)

const shopObjects = "shop.a.zst"

func TestFiguresAgreeOnTheExamples(t *testing.T) {
	for _, files := range [][]string{
		{"split.ll"}, {"indirect.ll"}, {"inlining.ll"}, {"opposite.ll"}, {"recursion.ll"},
		{shopCode}, {shopObjects}, {shopProfile, shopNames}, {shopProfile, shopObjects},
	} {
		t.Run(strings.Join(files, "+"), func(t *testing.T) {
			e, _ := analysedExample(files...)
			enginetest.CheckFigures(t, latest(e))
			enginetest.CheckPlaces(t, latest(e))
		})
	}
}

func TestFiguresAgreeOnRandomPrograms(t *testing.T) {
	ccgtest.Check(t, func(t *rapid.T) {
		enginetest.CheckFigures(t, latest(engine.Analysed(t, ccgtest.Draw(t, ccgtest.Everything))))
	})
}

func TestSearchCoversEveryFrameAsItIsPrinted(t *testing.T) {
	e, _ := analysedExample(shopProfile, shopNames)
	finds := func(text string, row view.Allocation) bool {
		return slices.ContainsFunc(
			must(latest(e).AllocationPage(view.ListQuery{Search: text})).Rows,
			func(found view.Allocation) bool { return found.Call == row.Call },
		)
	}
	top := must(latest(e).Summary(1)).Allocations[0]
	stack := must(latest(e).Context(must(latest(e).ContextPage(view.ContextQuery{Allocation: top.Call})).Rows[0].ID)).Stack
	if !slices.ContainsFunc(stack, func(frame view.StackFrame) bool { return frame.Trimmed && frame.Name == "main" }) {
		t.Fatalf("main is not among the trimmed frames of %+v", stack)
	}
	for _, frame := range stack {
		line := strings.TrimPrefix(frame.Place(), "line ")
		for _, text := range []string{" " + frame.Name + " ", frame.Name + ".memprof.12", frame.Name + ":" + line, frame.Name + " (" + frame.Place() + ")"} {
			if !finds(text, top) {
				t.Errorf("%q misses %s", text, top.Name)
			}
		}
		if finds(frame.Name+":99999", top) {
			t.Errorf("%s is found at a line that it does not have", frame.Name)
		}
	}
}

func TestAStackHasTheCopyOfEachFrame(t *testing.T) {
	e := engine.Analysed(t, ccgtest.Parse(`
		load calls wrap at l
		serve calls wrap at s
		wrap calls make at w
		make allocates at m
		  cold 3000 via w l
		  notcold 100 via w s`))
	for id, want := range [][]int32{{1, 1, 0}, {0, 0, 0}} {
		var copies []int32
		for _, frame := range must(latest(e).Context(id + 1)).Stack {
			copies = append(copies, frame.Copy)
		}
		if !slices.Equal(copies, want) {
			t.Errorf("context %d runs in the copies %v, want %v", id+1, copies, want)
		}
	}
}
