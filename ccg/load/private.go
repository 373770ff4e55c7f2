package load

import (
	"slices"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/internal/wording"
	"ccgview/ccg/load/extract"
	"ccgview/ccg/profile"
)

// dropFolders takes the folders out of the names and notes in d, and changes nothing that d shares.
// The extract itself does so for the paths of files.
func dropFolders(d *extract.Data) {
	d.Notes, d.QuietNotes = eachReplaced(d.Notes, wording.WithoutFolders), eachReplaced(d.QuietNotes, wording.WithoutFolders)
	symbols := make(profile.Symbols, len(d.Symbols))
	for guid, symbol := range d.Symbols {
		symbol.Name = privateName(symbol.Name)
		symbols[guid] = symbol
	}
	d.Symbols = symbols
	if d.Program == nil {
		return
	}
	d.Program = new(*d.Program)
	d.Program.Functions = eachReplaced(d.Program.Functions, func(f ccg.Function) ccg.Function {
		f.Name, f.Aliases = privateName(f.Name), eachReplaced(f.Aliases, privateName)
		return f
	})
	d.Program.Calls = eachReplaced(d.Program.Calls, func(call ccg.Call) ccg.Call {
		if slices.ContainsFunc(call.Source, func(at ccg.Location) bool { return strings.ContainsAny(at.Function, `/\`) }) {
			call.Source = eachReplaced(call.Source, func(at ccg.Location) ccg.Location {
				at.Function = privateName(at.Function)
				return at
			})
		}
		return call
	})
}

// privateName is a name without folders that still has its GUID.
func privateName(name string) string {
	if short := wording.WithoutFolders(name); short != name {
		return profile.Rename(name, short)
	}
	return name
}

func eachReplaced[T any](items []T, replace func(T) T) []T {
	items = slices.Clone(items)
	for i := range items {
		items[i] = replace(items[i])
	}
	return items
}
