package raw

import (
	"fmt"
	"slices"
	"strings"

	"ccgview/ccg/load/elfbin"
	"ccgview/ccg/load/fault"
)

// NeedsBinary says that a profile is good, and that no binary given can symbolize it.
type NeedsBinary struct {
	// Profile indexes the profiles that were given.
	Profile int
	Fault   *fault.Error
	// Wrong is set if there were binaries, and all were of other builds.
	Wrong bool
}

func (e *NeedsBinary) Error() string { return e.Fault.Error() }

// Unwrap returns the fault.
func (e *NeedsBinary) Unwrap() error { return e.Fault }

// given is the binaries by build id. A stripped one and its debug file are one.
type given struct {
	all  []*elfbin.Binary
	byID map[string]*elfbin.Binary
}

func pairUp(binaries []*elfbin.Binary) given {
	g := given{binaries, map[string]*elfbin.Binary{}}
	for _, b := range binaries {
		if old := g.byID[b.BuildID]; b.BuildID != "" && (old == nil || b.HasDebugInfo && !old.HasDebugInfo) {
			g.byID[b.BuildID] = b
		}
	}
	for _, b := range binaries {
		if best := g.byID[b.BuildID]; best != nil && b.HasCode() && !best.HasCode() {
			g.byID[b.BuildID] = best.WithCodeOf(b)
		}
	}
	return g
}

// check says what a run lacks. It needs the debug info of the program if that
// was given, and otherwise that of a shared library that it loaded.
func (g given) check(r run) *NeedsBinary {
	binaries := g.all
	for _, s := range r.segments {
		if b := g.byID[s.buildID]; b != nil && b.HasDebugInfo {
			return nil
		} else if b != nil {
			return &NeedsBinary{Fault: &fault.Error{
				Problem: fmt.Sprintf("its binary %s has no debug info", b.Name),
				Next:    fmt.Sprintf("Add the debug file with build id %s, or build with %s and run the program again.", s.buildID, flags),
			}}
		}
	}
	wanted := r.segments[0].buildID
	switch {
	case wanted == "":
		return &NeedsBinary{Wrong: len(binaries) > 0, Fault: &fault.Error{
			Problem: "the program that wrote this profile has no build id, so no binary can be matched to it",
			Next:    "Link with -Wl,--build-id and run the program again.",
		}}
	case len(binaries) == 0:
		return &NeedsBinary{Fault: &fault.Error{
			Problem: "a raw profile holds only addresses, and needs its binary",
			Next:    fmt.Sprintf("Add the program that wrote it, which has build id %s.", wanted),
		}}
	}
	var others []string
	for _, b := range binaries {
		if b.BuildID == "" {
			others = append(others, b.Name+" has no build id")
		} else {
			others = append(others, b.Name+" has build id "+b.BuildID)
		}
	}
	slices.Sort(others)
	return &NeedsBinary{Wrong: true, Fault: &fault.Error{
		Problem: fmt.Sprintf("the profile was written by a program with build id %s, but %s", wanted, some(others)),
		Next:    "Add the very binary that was run, or run this one and open its profile.",
	}}
}

// some joins the first few items of a list.
func some(items []string) string {
	const most = 3
	if len(items) > most {
		return strings.Join(items[:most], ", ") + " and more"
	}
	return strings.Join(items, ", ")
}
