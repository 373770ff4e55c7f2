package raw

import (
	"cmp"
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

// choose finds the one binary that symbolizes a run. That is the program if it
// was given, and otherwise a shared library that it loaded.
func (r run) choose(binaries []*elfbin.Binary) (*elfbin.Binary, *NeedsBinary) {
	var stripped *elfbin.Binary
	for _, s := range r.segments {
		for _, b := range binaries {
			if b.BuildID == "" || b.BuildID != s.buildID {
				continue
			}
			if b.HasDebugInfo {
				return b, nil
			}
			stripped = cmp.Or(stripped, b)
		}
		if stripped != nil {
			return nil, &NeedsBinary{Fault: &fault.Error{
				Problem: fmt.Sprintf("its binary %s has no debug info", stripped.Name),
				Next:    fmt.Sprintf("Add the debug file with build id %s, or build with %s and run the program again.", s.buildID, flags),
			}}
		}
	}
	wanted := r.segments[0].buildID
	switch {
	case wanted == "":
		return nil, &NeedsBinary{Wrong: len(binaries) > 0, Fault: &fault.Error{
			Problem: "the program that wrote this profile has no build id, so no binary can be matched to it",
			Next:    "Link with -Wl,--build-id and run the program again.",
		}}
	case len(binaries) == 0:
		return nil, &NeedsBinary{Fault: &fault.Error{
			Problem: "a raw profile holds only addresses, and needs its binary",
			Next:    fmt.Sprintf("Add the program that wrote it, which has build id %s.", wanted),
		}}
	}
	var given []string
	for _, b := range binaries {
		if b.BuildID == "" {
			given = append(given, b.Name+" has no build id")
		} else {
			given = append(given, b.Name+" has build id "+b.BuildID)
		}
	}
	slices.Sort(given)
	return nil, &NeedsBinary{Wrong: true, Fault: &fault.Error{
		Problem: fmt.Sprintf("the profile was written by a program with build id %s, but %s", wanted, some(given)),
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
