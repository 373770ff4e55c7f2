package engine_test

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg/ccgtest"
	"ccgview/ccg/engine"
	"ccgview/ccg/engine/enginetest"
	"ccgview/ccg/load"
	"ccgview/ccg/view"
)

func ownerLines(e *engine.Engine) (lines []string) {
	for _, o := range must(latest(e).Summary(0)).Owners {
		lines = append(lines, fmt.Sprint(o.Name, " ", o.Totals.HintedColdBytes, "+", o.Totals.MissedColdBytes, " in ", o.AllocationCount))
	}
	return lines
}

func TestAnOwnerIsTheCallerThatDecides(t *testing.T) {
	e := engine.Analysed(t, ccgtest.Parse(`
		load calls wrap at l
		load calls grow at k
		save calls wrap at v
		serve calls wrap at s
		serve calls grow at t
		wrap calls make at w
		make allocates at m
		  cold 3000 via w l
		  cold 500 via w v
		  notcold 100 via w s
		grow allocates at g
		  cold 20 via k
		  notcold 7 via t`))
	if got, want := ownerLines(e), []string{"load 3020+0 in 2", "save 500+0 in 1"}; !slices.Equal(got, want) {
		t.Errorf("the owners are %q, want %q", got, want)
	}
	save := latest(e).OwnerPage(view.ListQuery{Search: "save"}).Rows
	owned := must(latest(e).AllocationPage(view.ListQuery{Filter: view.OwnerFilter + save[0].Key})).Rows
	if len(save) != 1 || len(owned) != 1 || owned[0].Name != "make" {
		t.Errorf("%+v has the allocations %+v", save, owned)
	}
}

func TestAnOwnerListsItsLargestAllocationsAndEqualOnesByID(t *testing.T) {
	var text strings.Builder
	for i, size := range []int{30, 90, 10, 30, 70, 30, 20, 80, 30} {
		fmt.Fprintf(&text, "load calls make%[1]d at l%[1]d\nserve calls make%[1]d at s%[1]d\n", i)
		fmt.Fprintf(&text, "make%[1]d allocates at m%[1]d\n cold %[2]d via l%[1]d\n notcold 1 via s%[1]d\n", i, size)
	}
	owner := must(latest(engine.Analysed(t, ccgtest.Parse(text.String()))).Summary(0)).Owners[0]
	var got []string
	for _, owned := range owner.Allocations {
		got = append(got, fmt.Sprint(owned.ID, ": ", owned.Bytes))
	}
	// An allocation's id is the number of contexts before its own.
	if want := []string{"2: 90", "14: 80", "8: 70", "0: 30", "6: 30"}; !slices.Equal(got, want) || owner.AllocationCount != 9 {
		t.Errorf("it lists %q of %d, want %q of 9", got, owner.AllocationCount, want)
	}
}

func analysedText(name string, data []byte) *engine.Engine {
	e := engine.New(nil)
	must(e.Load([]load.File{{Name: name, Size: int64(len(data)), Data: bytes.NewReader(data)}}, true))
	must(e.Analyse(engine.AnalyseRequest{}))
	return e
}

func TestADemoKnowsALibraryAsItsInputsDo(t *testing.T) {
	original := analysedText("a.ll", must(os.ReadFile("testdata/library.ll")))
	var extract bytes.Buffer
	if err := original.Extract(&extract); err != nil {
		t.Fatal(err)
	}
	for name, e := range map[string]*engine.Engine{"inputs": original, "demo": analysedText("demo", extract.Bytes())} {
		summary := must(latest(e).Summary(0))
		a, o := summary.Allocations[0], summary.Obstacles[0]
		got := append(ownerLines(e), a.Text()+a.Qualifier(), o.Text()+o.Qualifier())
		want := []string{"settings 0+900 in 1", "settings (main.cpp:4) via parse", "copy (tree.h:20), called from settings (main.cpp:4)"}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
		if strings.Contains(o.Advice, "make the call direct") {
			t.Errorf("%s: the advice edits the library: %s", name, o.Advice)
		}
		enginetest.CheckPlaces(t, latest(e))
		for unfolded, want := range map[bool]string{false: "settings parse node", true: "settings parse copy node"} {
			var boxes []string
			for _, box := range latest(e).Icicle(view.IcicleRequest{OnlyCold: true, Unfolded: unfolded, Columns: 10, Rows: 10}).Boxes {
				boxes = append(boxes, box.Name)
			}
			if got := strings.Join(boxes, " "); got != want {
				t.Errorf("%s: the icicle has %s, want %s", name, got, want)
			}
		}
	}
}

func TestAnInlinedFrameDoesNotTakeItsHoldersName(t *testing.T) {
	e := analysedText("a.ll", []byte(`
define void @make() {
  call ptr @_Znwm(i64 8), !memprof !{!{!{i64 1, i64 2, i64 3}, !"cold"}, !{!{i64 1, i64 2, i64 4}, !"notcold"}}, !callsite !{i64 1}
  ret void
}
define void @load() {
  call void @make(), !callsite !{i64 2, i64 3}
  call void @make(), !callsite !{i64 2, i64 4}
  ret void
}
declare ptr @_Znwm(i64)
`))
	var names []string
	for _, frame := range must(latest(e).Context(1)).Stack {
		names = append(names, frame.Name)
	}
	if want := []string{"make", "an inlined function", "load"}; !slices.Equal(names, want) {
		t.Errorf("the stack is %q, want %q", names, want)
	}
}

func TestFilesOfOneNameAreNumbered(t *testing.T) {
	got := view.ShortNames([]view.Input{{Name: "profiled/app"}, {Name: "a.o"}, {Name: "final/app"}})
	if want := []string{"app (1)", "a.o", "app (2)"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
