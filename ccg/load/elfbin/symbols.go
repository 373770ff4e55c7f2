package elfbin

import (
	"cmp"
	"debug/elf"
	"slices"
	"sort"

	"ccgview/ccg/profile"
)

// function is an entry of the symbol table.
type function struct {
	name        string
	start, size uint64
	index       int
	// file numbers the source file of a local symbol.
	file int
}

const noFile = 0

// functionsByAddress sets apart the symbols of blocks that were moved out of their functions.
func functionsByAddress(symbols []elf.Symbol) (functions, parts []function) {
	functions = make([]function, 0, len(symbols))
	file := noFile
	for i, s := range symbols {
		f := function{s.Name, s.Value, s.Size, i, file}
		if elf.ST_BIND(s.Info) != elf.STB_LOCAL {
			f.file = noFile
		}
		switch kind := elf.ST_TYPE(s.Info); {
		case kind == elf.STT_FILE:
			file++
		case s.Section == elf.SHN_UNDEF:
		case (kind == elf.STT_NOTYPE || kind == elf.STT_FUNC) && s.Size > 0 && wholeName(s.Name) != "":
			parts = append(parts, f)
		case kind == elf.STT_FUNC:
			functions = append(functions, f)
		}
	}
	byAddress := func(f, g function) int { return cmp.Or(cmp.Compare(f.start, g.start), f.index-g.index) }
	slices.SortFunc(functions, byAddress)
	slices.SortFunc(parts, byAddress)
	return functions, parts
}

// Symbols names those of the GUIDs that the file knows. Debug info adds their
// files and first lines, and the functions that were always inlined.
func (b *Binary) Symbols(guids []uint64) (profile.Symbols, error) {
	all := profile.Symbols{}
	for _, function := range b.functions {
		all.Add(profile.Symbol{Name: function.name})
	}
	err := b.withDebugInfo(func(d *debugInfo) {
		for _, u := range d.units {
			d.addFunctions(u, all)
			if split := d.entriesOf(u); split != nil && split != u {
				d.addFunctions(split, all)
			}
		}
	})
	return all.Only(guids), err
}

// FunctionAt returns the symbol table's name for the code at an address, or "", and where that function starts.
func (b *Binary) FunctionAt(address uint64) (name string, start uint64) {
	f := b.functionAround(address)
	if f == nil {
		return "", 0
	}
	return b.functionStartingAt(f.start), f.start
}

func (b *Binary) functionAround(address uint64) *function {
	after := sort.Search(len(b.functions), func(i int) bool { return b.functions[i].start > address })
	if after == 0 || address-b.functions[after-1].start >= b.functions[after-1].size {
		return nil
	}
	return &b.functions[after-1]
}

// functionStartingAt prefers the shortest of several names, which is malloc and not its interceptor's.
func (b *Binary) functionStartingAt(address uint64) (name string) {
	first := sort.Search(len(b.functions), func(i int) bool { return b.functions[i].start >= address })
	for _, f := range b.functions[first:] {
		if f.start != address {
			break
		}
		if name == "" || len(f.name) < len(name) {
			name = f.name
		}
	}
	return name
}
