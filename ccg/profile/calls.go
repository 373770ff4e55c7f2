package profile

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/internal/group"
)

// inSourceOrder lists the sites by function, in GUID order as in a ThinLTO
// link, and within a function by line and column.
func (s *siteList) inSourceOrder() []int32 {
	frames := s.model.profile.Frames
	// Key i+1 has the sites that are inlined at site i.
	inlinedAt := group.Indexes(len(s.all)+1, len(s.all), func(i int32) int { return int(s.all[i].outer) + 1 })
	lastFirst := func(i, j int32) int {
		return ComparePlaces(frames[s.all[j].frame], frames[s.all[i].frame])
	}
	order := make([]int32, 0, len(s.all)+1)
	for todo := []int32{noSite}; len(todo) > 0; {
		at := todo[len(todo)-1]
		inner := inlinedAt.Of(int(at) + 1)
		slices.SortFunc(inner, lastFirst)
		order, todo = append(order, at), append(todo[:len(todo)-1], inner...)
	}
	return order[1:]
}

// buildProgram makes the functions, and a call for each site that allocates or calls.
func (m *Model) buildProgram(s *siteList, names Symbols) {
	program, order := &m.program, s.inSourceOrder()
	program.Origin = ccg.FromProfile
	functions := map[uint64]ccg.FuncID{}
	// The order has each site after the one that it is inlined at.
	places := make([]Place, len(s.all))
	for _, i := range order {
		if outer := s.all[i].outer; outer != noSite {
			places[i] = places[outer]
		}
		places[i] = places[i].inward(m.profile.Frames[s.all[i].frame])
		guid := s.all[i].function
		if _, known := functions[guid]; !known {
			functions[guid] = ccg.FuncID(len(program.Functions))
			program.Functions = append(program.Functions, names[guid].Function(guid))
		}
	}
	calls, frames := 0, 0
	for i := range s.all {
		if site := &s.all[i]; site.contexts > 0 || site.callees > 0 {
			calls, frames = calls+1, frames+int(site.length)
		}
	}
	program.Calls = slices.Grow(program.Calls, calls+calls/8) // a few sites have several
	stacks, sources := make([]ccg.Frame, frames), make([]ccg.Location, frames)
	locations := make([]ccg.Location, len(m.profile.Frames))
	for i, frame := range m.profile.Frames {
		locations[i] = Locate(frame, names[frame.Function])
	}
	for _, i := range order {
		site := &s.all[i]
		if site.contexts == 0 && site.callees == 0 {
			continue
		}
		call := ccg.Call{Func: functions[site.function], Callee: ccg.NoFunc, Stack: stacks[:0:site.length], Source: sources[:0:site.length]}
		stacks, sources = stacks[site.length:], sources[site.length:]
		for at := i; at != noSite; at = s.all[at].outer {
			call.Stack = append(call.Stack, m.frameOf[s.all[at].frame])
			call.Source = append(call.Source, locations[s.all[at].frame])
		}
		if m.lacksLine(call.Stack) {
			call.Stack, call.Trace = nil, call.Stack
		}
		instructions := m.profile.Instructions.at(places[i])
		if site.contexts > 0 {
			site.alloc = ccg.CallID(len(program.Calls))
			program.Calls = append(program.Calls, asAllocation(call, instructions))
		}
		if site.callees > 0 {
			m.addCalls(call, site, instructions, functions)
		}
	}
}

// asAllocation takes the instruction that has the best chance of a hint. Without any, it assumes a plain operator new.
func asAllocation(call ccg.Call, instructions Instructions) ccg.Call {
	if len(instructions) == 0 {
		call.Flags = ccg.New
	}
	for _, instruction := range instructions {
		if instruction.Flags&ccg.New != 0 && call.Flags != ccg.New {
			call.Flags = instruction.Flags &^ ccg.Imported
		}
	}
	for i := 0; i < len(instructions) && call.Flags&ccg.New == 0; i++ {
		call.Flags |= instructions[i].Flags & ccg.PassesHint
	}
	if call.Flags&ccg.Unwound != 0 {
		call.Stack, call.Trace = nil, call.Frames()
	}
	return call
}

// addCalls adds one call for each instruction at a site. Without any, a site with one callee counts as direct.
func (m *Model) addCalls(call ccg.Call, site *site, instructions Instructions, functions map[uint64]ccg.FuncID) {
	program, before := &m.program, len(m.program.Calls)
	// A macro may hold other calls beside those that the stacks run through.
	isInStacks := func(i Instruction) bool {
		id, known := functions[i.Callee]
		return i.Callee == 0 || known && !program.Functions[id].External
	}
	onlyInStacks := slices.ContainsFunc(instructions, isInStacks)
	for _, instruction := range instructions {
		if onlyInStacks && !isInStacks(instruction) {
			continue
		}
		call.Callee, call.Flags = ccg.NoFunc, instruction.Flags&^(ccg.New|ccg.PassesHint)
		if _, known := functions[instruction.Callee]; !known && instruction.Callee != 0 {
			functions[instruction.Callee] = ccg.FuncID(len(program.Functions))
			program.Functions = append(program.Functions, ccg.Function{Name: instruction.Name, GUID: instruction.Callee, External: true})
		}
		if instruction.Callee != 0 && (call.Flags&ccg.Imported == 0 || !isInStacks(instruction)) {
			call.Callee = functions[instruction.Callee]
		}
		program.Calls = append(program.Calls, call)
	}
	if len(program.Calls) == before {
		if site.callees == 1 {
			call.Callee = functions[site.callee]
		}
		program.Calls = append(program.Calls, call)
	}
}

// Locate places a frame in the source, given the symbol of its function.
func Locate(frame Frame, symbol Symbol) ccg.Location {
	function := ccg.Function{Name: symbol.Name, GUID: frame.Function}
	location := ccg.Location{Function: function.Symbol(), File: symbol.File, Column: frame.Column &^ noCall}
	// The offset is negative for code without a line, or with one above the function's first.
	if frame.LineOffset <= longestOffset && int32(symbol.Line)+int32(int16(frame.LineOffset)) >= 0 {
		frame.LineOffset = uint32(int16(frame.LineOffset)) // A repaired profile has 16 bits of it.
	}
	if line := symbol.Line + frame.LineOffset; int32(line) >= 0 {
		location.Line, location.Relative = line, symbol.Line == 0
	}
	return location
}
