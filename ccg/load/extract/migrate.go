package extract

import (
	"cmp"
	"slices"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/profile"
)

// migrateFrom1 fills in what version 1 did not store, as far as the rest tells it.
func migrateFrom1(d *Data) {
	p := d.Program
	if p == nil {
		return
	}
	if len(p.Contexts) == 0 || len(p.Calls[p.Contexts[0].Alloc].Stack) > 0 {
		// The two are joined now.
		d.Notes = slices.DeleteFunc(d.Notes, func(note string) bool { return strings.HasPrefix(note, "Both a profile and code") })
	}
	// The matcher annotates nothing but operator new.
	for i := range p.Contexts {
		p.Calls[p.Contexts[i].Alloc].Flags |= ccg.New
	}
	firstLines := map[string]uint32{}
	for _, f := range p.Functions {
		firstLines[f.Name] = f.Line
	}
	for i := range p.Calls {
		call := &p.Calls[i]
		if call.Hint != ccg.None {
			call.Flags |= ccg.New
		}
		for depth := range call.Source {
			if at := &call.Source[depth]; at.Function != "" && !at.Relative {
				at.FunctionLine = cmp.Or(firstLines[at.Function], d.Symbols[profile.GUID(at.Function)].Line)
			}
		}
	}
}
