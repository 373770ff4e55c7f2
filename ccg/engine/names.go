package engine

import (
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/internal/cxxname"
	"ccgview/ccg/profile"
	"ccgview/ccg/view"
)

// names demangles each symbol once, and only when it is shown or searched.
type names struct {
	short, full, allocated map[string]string
	library                map[[2]string]bool
	// profiled are the profile's frames by stack id, for frames that the code has no call for.
	profiled map[uint64]profile.Frame
}

func newNames() *names {
	return &names{short: map[string]string{}, full: map[string]string{}, allocated: map[string]string{}, library: map[[2]string]bool{}}
}

func remember[Key comparable, Value any](known map[Key]Value, key Key, compute func(Key) Value) Value {
	value, ok := known[key]
	if !ok {
		value = compute(key)
		known[key] = value
	}
	return value
}

func (n *names) shortName(symbol string) string { return remember(n.short, symbol, cxxname.Short) }
func (n *names) fullName(symbol string) string  { return remember(n.full, symbol, cxxname.Demangle) }

func (n *names) isLibrary(at ccg.Location) bool {
	return remember(n.library, [2]string{at.Function, at.File}, func(key [2]string) bool { return cxxname.IsLibrary(key[0], key[1]) })
}

func (n *names) author(at ccg.Location) author {
	switch {
	case n.isLibrary(at):
		return byLibrary
	case at.Function == "" || strings.HasPrefix(at.Function, "0x"): // A GUID stands in for a missing name.
		return byUnknown
	}
	return byUser
}

// isOwn reports whether a place is known to be in the user's own code.
func (n *names) isOwn(at ccg.Location) bool { return n.author(at) == byUser }

func (n *names) site(at ccg.Location) view.Site {
	if at.Function == "" {
		const name = "an inlined function"
		return view.Site{Name: name, Function: name, File: at.File, Line: at.Line, Column: at.Column}
	}
	return view.Site{
		Name: n.shortName(at.Function), Function: n.fullName(at.Function), Symbol: at.Function,
		File: at.File, Line: at.Line, Column: at.Column, RelativeLine: at.Relative,
	}
}
