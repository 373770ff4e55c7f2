package code

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/load/code/meta"
	"ccgview/ccg/profile"
)

// Measured is the functions that a profile has frames of. Nil stands for no profile.
type Measured struct{ guids []uint64 }

// NewMeasured takes the GUIDs of a profile's functions, sorted.
func NewMeasured(guids []uint64) *Measured { return &Measured{guids: guids} }

// Has reports whether the profile has a function.
func (m *Measured) Has(name string) bool {
	if m == nil {
		return false
	}
	_, found := slices.BinarySearch(m.guids, profile.GUID(name))
	return found
}

func (m *Measured) hasFunction(f *ccg.Function) bool {
	return m.Has(f.Name) || slices.ContainsFunc(f.Aliases, m.Has)
}

// MayRunThrough reports whether a call of the program is written in a measured function, or leads to one.
func (m *Measured) MayRunThrough(p *ccg.Program, call *ccg.Call) bool {
	return len(call.Source) > 0 &&
		(m.Has(call.Source[0].Function) || call.Callee != ccg.NoFunc && m.hasFunction(&p.Functions[call.Callee]))
}

// PlainCalls builds the calls that the module's Program leaves out, as far as
// they have a location and a measured stack may run through them.
func (m *Module) PlainCalls(measured *Measured) (calls []ccg.Call, err error) {
	if measured == nil {
		return nil, nil
	}
	b := newBuilder(m.unbuilt)
	for c := range b.eachCall {
		a := b.attachedTo(c.Attachments)
		b.at = c.At
		if a.debug.Field == meta.NoField || b.isEssential(c, &a) {
			continue
		}
		made, caller := b.call(c, &a), b.Symbols[c.Caller].Name
		if !measured.Has(b.innermostFunction(a.debug, caller)) && !measured.hasFunction(&m.Program.Functions[made.Callee]) {
			continue
		}
		made.Source = b.source(a.debug, caller)
		if b.err != nil {
			return nil, b.err
		}
		calls = append(calls, made)
	}
	return calls, nil
}
