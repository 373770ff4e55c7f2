package link

import (
	"cmp"
	"crypto/md5"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"ccgview/ccg/internal/cxxname"
	"ccgview/ccg/load/summary"
	"ccgview/ccg/profile"
)

// Outlook predicts how the measured functions would be imported and inlined in another build
// of the program, which the linked program does not show.
// Its methods take the GUIDs of a profile. Nil knows of no limits.
type Outlook struct {
	// Functions are sorted by GUID.
	Functions []Placed
	// HasPGO says that the code was compiled with a PGO profile.
	HasPGO bool
}

// Placed is a function among the modules, which are numbered from 1.
type Placed struct {
	GUID uint64
	// Module has the copy that prevails, if any does. FirstUser is the first that has the function, if only inlined.
	Module, FirstUser uint32
	// Size is the lowest limit under which it is imported.
	Size uint32
	// Shared says that each module that uses it has a copy, and Local that no backend finds it as a target.
	Shared, Local bool
	// Target is its GUID as a target. A local function has one only if it is virtual, and only in a split LTO unit.
	Target uint64
	// AsStatic is the GUID that FirstUser's summary would have for it, if it has internal linkage.
	AsStatic uint64
	// KnownIn are the backends that have it already, of those with an indirect call.
	KnownIn []uint32
}

func (l *linker) outlook() *Outlook {
	if l.Measured == nil || slices.ContainsFunc(l.modules, func(m *summary.Module) bool { return m.Combined || m.FullLTO }) {
		return nil
	}
	placed, numbers := map[uint64]*Placed{}, map[*summary.Module]uint32{}
	for i, m := range l.modules {
		numbers[m] = uint32(i + 1)
		own := l.contents[m]
		for guid, symbol := range own.names {
			// The initializer of a global has no line.
			isDefined := symbol.Line != 0 || cxxname.IsLocal(symbol.Name)
			if isDefined && placed[guid] == nil {
				placed[guid] = &Placed{GUID: guid, FirstUser: numbers[m], Size: math.MaxUint32, Shared: true}
				if own.hasCode && cxxname.IsLocal(symbol.Name) {
					p := placed[guid]
					p.Module, p.Shared, p.Local = p.FirstUser, false, true
					p.AsStatic = summary.GUID(symbol.Name, summary.Local, own.sourceFile)
				}
			}
		}
	}
	var targets []definition
	virtual := l.virtualFunctions()
	for _, d := range l.prevailing {
		p := placed[profile.GUID(d.symbol().Name)]
		if p == nil || d.Form != summary.Function {
			continue
		}
		p.Module, p.Shared, p.Local = numbers[d.module], d.Linkage == summary.Weak, d.Linkage == summary.Local
		if !d.NoInline && !d.Interposable && !d.StaysHome {
			p.Size = d.Instructions
		}
		if !p.Local {
			p.Target, targets = d.symbol().GUID, append(targets, d)
		} else if own := l.contents[d.module]; own.hasCode && virtual[d.symbol().GUID] {
			p.Target = exportedGUID(d.symbol().Name, own.sourceFile)
		}
	}
	all := &backends{linker: l}
	for _, m := range l.modules {
		if slices.ContainsFunc(m.Definitions, func(d summary.Definition) bool { return d.CallsIndirectly }) {
			knows := all.importInto(m).knows
			for _, d := range targets {
				if knows[d.symbol().GUID] {
					p := placed[profile.GUID(d.symbol().Name)]
					p.KnownIn = append(p.KnownIn, numbers[m])
				}
			}
		}
	}
	o := &Outlook{HasPGO: slices.ContainsFunc(l.prevailing, func(d definition) bool {
		return slices.ContainsFunc(d.Edges, func(edge summary.Edge) bool { return edge.Hotness != summary.Uncounted && !d.CallsIndirectly })
	})}
	for _, guid := range slices.Sorted(maps.Keys(placed)) {
		o.Functions = append(o.Functions, *placed[guid])
	}
	return o
}

func (l *linker) virtualFunctions() map[uint64]bool {
	virtual := map[uint64]bool{}
	for _, d := range l.prevailing {
		for i := 0; i < len(d.Refs) && strings.HasPrefix(d.symbol().Name, "_ZTV"); i++ {
			virtual[d.module.Symbols[d.Refs[i]].GUID] = true
		}
	}
	return virtual
}

func (o *Outlook) find(guid uint64) Placed {
	byGUID := func(p Placed, guid uint64) int { return cmp.Compare(p.GUID, guid) }
	if at, found := slices.BinarySearchFunc(o.Functions, guid, byGUID); found {
		return o.Functions[at]
	}
	return Placed{Size: math.MaxUint32}
}

// home is the module whose copy prevails, now or if the compiler inlined nothing.
func (p Placed) home(uninlined bool) uint32 {
	if uninlined && p.Shared {
		return p.FirstUser
	}
	return p.Module
}

// IsShared reports whether each module that uses a function has a copy of it.
func (o *Outlook) IsShared(function uint64) bool { return o != nil && o.find(function).Shared }

// MayBeInlinedElsewhere is false only for a function that no other module imports, or that is far too large to inline.
func (o *Outlook) MayBeInlinedElsewhere(function uint64) bool {
	if o == nil {
		return false
	}
	p := o.find(function)
	// Without a size it is either noinline, or was inlined at all of its calls.
	wasInlined := p.Module == 0 || p.Local
	return p.Size <= DefaultImportLimit || p.Size == math.MaxUint32 && wasInlined
}

// IsShadowed reports whether, if the compiler inlined nothing, the caller's module would have a copy of the callee that does not prevail.
func (o *Outlook) IsShadowed(caller, callee uint64) bool {
	return o != nil && o.find(callee).Shared && o.find(callee).home(true) != o.find(caller).home(true)
}

// InSummary is the GUID that a function would have in a summary if it were not inlined. The link visits functions in that order.
func (o *Outlook) InSummary(function uint64) uint64 {
	if o == nil {
		return function
	}
	return cmp.Or(o.find(function).AsStatic, function)
}

// ImportOptions decide which functions a backend finds.
type ImportOptions struct {
	ImportLimit uint32
	// Uninlined says that the compiler inlines nothing.
	Uninlined bool
	// Split stands for -fsplit-lto-unit with -funique-source-file-names. Those export
	// what tables of virtual functions hold, and keep the tables from being imported.
	Split bool
}

// CanPromote reports whether the caller's backend would find a target that a MemProf profile names.
func (o *Outlook) CanPromote(caller, target uint64, imports ImportOptions) bool {
	if o == nil {
		return true
	}
	t, module := o.find(target), o.find(caller).home(imports.Uninlined)
	hasName := t.Target != 0 && (imports.Split || !t.Local)
	isKnownThere := t.Module == module || !imports.Split && slices.Contains(t.KnownIn, module)
	return hasName && (isKnownThere || t.Size <= imports.ImportLimit)
}

// AsTarget is the GUID by which a profile has to name a function for a backend to find it.
func (o *Outlook) AsTarget(function uint64) uint64 {
	if o == nil {
		return function
	}
	return cmp.Or(o.find(function).Target, function)
}

// NeedsSplit reports whether a function is a target only in a split LTO unit.
func (p Placed) NeedsSplit() bool { return p.Local && p.Target != 0 }

// IsWithin reports whether a function is known to be open to inlining, and to have at most so many instructions.
func (o *Outlook) IsWithin(function uint64, instructions uint32) bool {
	return o != nil && o.find(function).Size <= instructions
}

// exportedGUID is that of a local virtual function in a split LTO unit.
func exportedGUID(name, source string) uint64 {
	return summary.GUID(fmt.Sprintf("%s.%x", name, md5.Sum([]byte(source))), summary.Strong, "")
}
