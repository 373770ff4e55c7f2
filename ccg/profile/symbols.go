package profile

import (
	"cmp"

	"ccgview/ccg"
)

// Symbol names a function. File and Line say where it starts, if that is known.
type Symbol struct {
	Name, File string
	Line       uint32
	// Copying is what a binary shows against a clone.
	Copying ccg.Copying
}

// Function is the one that the symbol names.
func (s Symbol) Function(guid uint64) ccg.Function {
	return ccg.Function{Name: s.Name, GUID: guid, File: s.File, Line: s.Line, Copying: s.Copying}
}

// Symbols holds functions by their GUID.
type Symbols map[uint64]Symbol

// Add records a symbol under the name that profiles use for it.
func (s Symbols) Add(symbol Symbol) {
	symbol.Name = canonical(symbol.Name)
	s.put(GUID(symbol.Name), symbol)
}

// Merge adds all the symbols of another set.
func (s Symbols) Merge(other Symbols) {
	for guid, symbol := range other {
		s.put(guid, symbol)
	}
}

// put prefers a symbol that has a place. Its other rules only make the result
// independent of the order of the files.
func (s Symbols) put(guid uint64, symbol Symbol) {
	old, known := s[guid]
	kept := old
	if !known || cmp.Or(cmp.Compare(symbol.Line, old.Line), cmp.Compare(symbol.File, old.File), cmp.Compare(symbol.Name, old.Name)) > 0 {
		kept = symbol
	}
	kept.Copying = max(old.Copying, symbol.Copying)
	s[guid] = kept
}

// Only returns the symbols of those GUIDs that s has.
func (s Symbols) Only(guids []uint64) Symbols {
	kept := Symbols{}
	for _, guid := range guids {
		if symbol, ok := s[guid]; ok {
			kept[guid] = symbol
		}
	}
	return kept
}
