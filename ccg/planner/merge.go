package planner

import (
	"encoding/binary"
	"slices"

	"ccgview/ccg"
)

// settleHints gives each copy its cold allocations. The guide decides on one that no measured context brings there.
func (m *automaton) settleHints() {
	for _, a := range m.allocations {
		if a.path == noPath {
			continue
		}
		for _, s := range m.functions[m.program.Calls[a.call].Func].copies {
			if owed := m.owed(s.number, a.path); owed == ccg.Cold || owed == ccg.None && m.guide.isCold(s.layer, a.path) {
				s.cold = append(s.cold, a.call)
			}
		}
	}
}

// mergeEqualClones keeps one of the clones that have come out alike, as those of different layers often do.
// The copies then have other numbers than their bindings.
func (m *automaton) mergeEqualClones() {
	merged := map[*state]*state{}
	for _, group := range slices.Backward(m.groups) {
		for count := -1; count < len(merged); {
			count = len(merged)
			for _, f := range group {
				m.functions[f].merge(merged)
			}
		}
	}
	for _, f := range m.functions {
		for number, s := range f.copies {
			s.number = int32(number)
		}
	}
}

// merge first sends the function's calls to the clones that were kept.
func (f *function) merge(merged map[*state]*state) {
	first := map[string]*state{}
	f.copies = slices.DeleteFunc(f.copies, func(s *state) bool {
		var key []byte
		for i := range s.calls {
			e := &s.calls[i]
			for merged[e.target] != nil {
				e.target = merged[e.target]
			}
			key = binary.AppendVarint(key, int64(e.targetNumber()))
		}
		for _, allocation := range s.cold {
			key = binary.AppendVarint(key, int64(allocation))
		}
		if equal := first[string(key)]; equal != nil {
			merged[s] = equal
		} else if s.number > 0 { // A call may go to a clone only to avoid a stale copy of the original.
			first[string(key)] = s
		}
		return merged[s] != nil
	})
}

func (e *callCopy) targetNumber() int32 {
	if e.target == nil {
		return 0
	}
	return e.target.number
}
