package profile

import (
	"cmp"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/contexts"
)

// This file says why code has no call for a frame of its profile. The other calls of the frame's function tell.

// codeFunction is how the calls in one function's text, wherever it is inlined, fit the profile.
type codeFunction struct {
	symbol Symbol
	// strays are the calls at places that the profile lacks, and merged those that have lost their line or column.
	strays, merged map[textCall]bool
	// matched says that some call is at a place of the profile, and lastMatched is the line offset of the last such call.
	matched     bool
	lastMatched uint32
	// recursesAstray says that it has a call of itself at a place that the profile does not have.
	recursesAstray bool
	// edited says that only an edit explains one of its frames.
	edited bool
}

// textCall is a call in a function's text. A merged one may lack its line, its column or both.
type textCall struct {
	lineOffset, column uint32
	hasLine            bool
	target             target
	// kept is the frame that a merged call has in its metadata, or noneKept.
	kept ccg.Frame
}

const noneKept = ^ccg.Frame(0)

// target is the GUID of the function that a call leads to, or one of the constants.
type target uint64

const (
	// anyTarget is that of an indirect call.
	anyTarget target = iota
	// libraryTarget is an allocator, or any other function whose code is not there.
	libraryTarget
)

func (t target) fits(other target) bool { return t == other || t == anyTarget || other == anyTarget }

// addCall notes one of the places that a call of the code is at, or was inlined through.
func (p *codePlaces) addCall(f *codeFunction, call *ccg.Call, depth int, inProfile bool) {
	at := &call.Source[depth]
	offset := at.Line - at.FunctionLine
	calls, kept := &f.strays, noneKept
	switch {
	case at.Line != 0 && inProfile:
		f.matched = true
		if offset <= longestOffset {
			f.lastMatched = max(f.lastMatched, offset)
		}
		return
	case at.Line == 0, at.Column == 0 && p.hasColumns:
		calls = &f.merged
		if len(call.Stack) == len(call.Source) && call.Flags&ccg.New == 0 {
			kept = call.Stack[depth]
		}
	}
	if *calls == nil {
		*calls = map[textCall]bool{}
	}
	(*calls)[textCall{offset, at.Column, at.Line != 0, p.targetInCode(call, depth), kept}] = true
}

func (p *codePlaces) targetInCode(call *ccg.Call, depth int) target {
	functions := p.model.program.Functions
	switch {
	case depth > 0:
		return target(p.PlaceOf(&call.Source[depth-1]).Function)
	case call.Flags&ccg.New != 0, call.Callee != ccg.NoFunc && functions[call.Callee].External:
		return libraryTarget
	case call.Callee == ccg.NoFunc:
		return anyTarget
	}
	return target(p.GUIDOf(functions[call.Callee].Name))
}

// profiledTargets has, by frame, the function that the stacks have below it.
func (p *codePlaces) profiledTargets() []target {
	forecast := p.model.forecast
	targets := make([]target, len(p.model.frames))
	for i := range forecast.program.Calls {
		call := &forecast.program.Calls[i]
		below := anyTarget
		switch {
		case call.Flags&(ccg.New|ccg.Imported) != 0:
			below = libraryTarget
		case call.Callee != ccg.NoFunc:
			below = target(forecast.program.Functions[call.Callee].GUID)
		}
		for _, own := range call.Frames() {
			frame := p.model.adopted(forecast, own)
			targets[frame] = below
			below = target(p.profiled(frame).Function)
		}
	}
	return targets
}

// findGaps goes by the frames that some call is at, and by those that the compiler has matched.
func (p *codePlaces) findGaps(present, matched []bool) {
	frames, targets := p.model.frames, p.profiledTargets()
	var missing []ccg.Frame
	for frame := range ccg.Frame(len(frames)) {
		facts := &frames[frame]
		if facts.index == 0 {
			continue
		}
		place := p.profiled(frame)
		function := p.functions[place.Function]
		if function.symbol.Line != 0 && facts.symbol.Line == 0 {
			facts.symbol = &function.symbol
		}
		facts.merged = function.hasMerged(place, targets[frame])
		// The profiled build merged two calls. A repair of the profile does not give line 0 a call either.
		lacksLine := facts.symbol.Line != 0 && (facts.symbol.Line+place.LineOffset)&longestOffset == 0
		switch {
		case isCoroutinePart(facts.symbol.Name):
			facts.gap = contexts.InCoroutine
		case matched[frame], facts.gap != contexts.NoGap:
		case lacksLine, place.Column == 0 && p.hasColumns:
			facts.gap = contexts.NoLine
		case !present[frame]:
			missing = append(missing, frame)
			function.edited = function.edited || !facts.merged && function.hasMoved(place, targets[frame])
		}
	}
	for _, frame := range missing {
		place := p.profiled(frame)
		frames[frame].gap = p.functions[place.Function].gapAt(place, targets[frame])
		if frames[frame].gap == contexts.Merged {
			p.followMerge(frame, targets[frame])
		}
	}
}

// followMerge sends a frame through the merged call that has kept the metadata of the nearest line, if there is one.
func (p *codePlaces) followMerge(frame ccg.Frame, to target) {
	place, program := p.profiled(frame), &p.model.program
	var kept []ccg.Frame
	for call := range p.functions[place.Function].merged {
		if call.kept != noneKept && call.mayInclude(place, to) && p.model.frames[call.kept].index != 0 {
			kept = append(kept, call.kept)
		}
	}
	if len(kept) == 0 {
		return
	}
	distance := func(other ccg.Frame) uint32 {
		line := p.profiled(other).LineOffset
		return max(line, place.LineOffset) - min(line, place.LineOffset)
	}
	if program.MergedInto == nil {
		program.MergedInto = map[ccg.Frame]ccg.Frame{}
	}
	program.MergedInto[frame] = slices.MinFunc(kept, func(a, b ccg.Frame) int {
		return cmp.Or(cmp.Compare(distance(a), distance(b)), cmp.Compare(program.StackIDs[a], program.StackIDs[b]))
	})
}

// gapAt says why the function has no call at a place. An edit is the last explanation
// to be believed, because any function has calls that the profiled run never allocated through.
func (f *codeFunction) gapAt(place Frame, to target) contexts.Gap {
	isMerged := f.hasMerged(place, to)
	switch {
	case f.edited && f.hasMoved(place, to):
		return contexts.Moved
	case isMerged:
		return contexts.Merged
	case f.matched && f.lastMatched > place.LineOffset:
		// Lines that were added or taken out would have moved the later calls too.
	case f.hasMoved(place, anyTarget), len(f.strays) > 0 && !f.matched && len(f.merged) == 0:
		return contexts.Moved
	}
	if f.hasMerged(place, anyTarget) {
		return contexts.Merged // Of calls that were inlined in different ways, the merged one keeps only the outer frames.
	}
	return contexts.Absent
}

// hasMoved looks for a call that the profile lacks. An edit moves a call either down or along its line.
func (f *codeFunction) hasMoved(place Frame, to target) bool {
	for call := range f.strays {
		if call.target.fits(to) && (call.column == place.Column || call.lineOffset == place.LineOffset) {
			return true
		}
	}
	return false
}

func (f *codeFunction) hasMerged(place Frame, to target) bool {
	for call := range f.merged {
		if call.mayInclude(place, to) {
			return true
		}
	}
	return false
}

// mayInclude reports whether a merged call may stand for the one at a place. It keeps what its parts had in common.
func (c textCall) mayInclude(place Frame, to target) bool {
	sameLine := !c.hasLine || c.lineOffset == place.LineOffset
	sameColumn := c.column == 0 || c.column == place.Column
	return c.target.fits(to) && sameLine && sameColumn
}

// findCoroutines lets the places in a coroutine's text stand for the frames of its parts.
// LLVM splits it only in the link, so the profile knows those parts by names that the code lacks.
func (p *codePlaces) findCoroutines() {
	program := &p.model.program
	// A coroutine allocates its own frame before it is split, and so holds some call.
	holdsCall := make([]bool, len(program.Functions))
	for i := range program.Calls {
		holdsCall[program.Calls[i].Func] = true
	}
	ramps := map[uint64]uint64{}
	for id := range program.Functions {
		function := &program.Functions[id]
		if !holdsCall[id] {
			continue
		}
		for _, suffix := range coroutineParts {
			name := canonical(function.Name) + suffix
			guid := GUID(name)
			if part := p.functions[guid]; part != nil {
				part.symbol = Symbol{Name: name, File: function.File, Line: function.Line}
				ramps[guid] = p.GUIDOf(function.Name)
			}
		}
	}
	for frame := range ccg.Frame(len(p.model.frames)) {
		place, known := p.model.Frames().Place(frame)
		if place.Function = ramps[place.Function]; !known || place.Function == 0 {
			continue
		}
		if _, taken := p.frameAt[place]; !taken {
			p.frameAt[place] = frame
		}
	}
}
