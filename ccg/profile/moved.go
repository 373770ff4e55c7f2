package profile

import "ccgview/ccg"

// These forward to [Frames] and [Editor].

func (m *Model) Gap(f ccg.Frame) Gap                       { return Frames{m}.Gap(f) }
func (m *Model) Location(f ccg.Frame) (ccg.Location, bool) { return Frames{m}.Location(f) }
func (m *Model) PlaceOf(f ccg.Frame) (Frame, bool)         { return Frames{m}.Place(f) }
func (m *Model) HasInstructions() bool                     { return Frames{m}.HaveInstructions() }
func (m *Model) NotInlined() []bool                        { return Frames{m}.NotInlined() }
func (m *Model) GUIDOf(f *ccg.Function) uint64             { return GUIDOf(&m.program, f) }
func (m *Model) WithLinesMatched() (*Model, []ccg.Frame)   { return Editor{m}.MatchLines() }
func (m *Model) Withholding(c map[int]bool) *Model         { return Editor{m}.Withhold(c) }
func (m *Model) Uninlined(code *ccg.Program, modules Modules) *Model {
	return Editor{m}.Uninline(code, modules)
}
func (m *Model) WithInlinedCopies(a map[ccg.CallID]bool) func(ccg.CallID) bool {
	return Editor{m}.WithInlinedCopies(a)
}
