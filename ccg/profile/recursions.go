package profile

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/contexts"
)

// findRecursions lists the calls of a function by itself. The profiled build has
// them all, since it is made without sibling calls.
func (p *codePlaces) findRecursions(forecast *Model) (recursions [][]ccg.Frame) {
	m := p.model
	for i := range forecast.program.Calls {
		call := &forecast.program.Calls[i]
		function := p.functions[forecast.program.Functions[call.Func].GUID]
		if call.Callee != call.Func || function == nil || !function.matched {
			continue
		}
		var frames []ccg.Frame
		for _, frame := range call.Frames() {
			frames = append(frames, m.adopted(forecast, frame))
		}
		// A call that was edited or merged is still there, at another place.
		isElsewhere := func(f ccg.Frame) bool {
			return m.Frames().Gap(f) == contexts.NoLine || (m.Frames().Gap(f) == contexts.Moved || m.Frames().Gap(f) == contexts.Merged) && function.recursesAstray
		}
		if slices.ContainsFunc(frames, isElsewhere) {
			continue
		}
		recursions = append(recursions, frames)
		for _, frame := range frames {
			if m.Frames().Gap(frame) != contexts.NoGap {
				m.frames[frame].gap = contexts.Looped
			}
		}
	}
	return recursions
}
