package profile

import (
	"cmp"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/backend"
	"ccgview/ccg/internal/cxxname"
)

// LeavesInliningToTheLink reports whether a bound model's code still has
// as calls most of what the profiled build inlined.
func (f Frames) LeavesInliningToTheLink() bool {
	m, forecast := f.model, f.model.unbound()
	const called, inlined = 1, 2
	inCode := make([]uint8, len(m.frames))
	for i := range m.codeCalls {
		for depth, frame := range m.program.Calls[i].Frames() {
			inCode[frame] |= called << min(depth, 1)
		}
	}
	var counts [(called | inlined) + 1]int
	for i := range forecast.program.Calls {
		for depth, own := range forecast.program.Calls[i].Frames() {
			if depth > 0 {
				frame := m.adopted(forecast, own)
				counts[inCode[frame]]++
				inCode[frame] = 0
			}
		}
	}
	// An ordinary build differs from the profiled one in a few places too.
	return counts[called] > counts[inlined]+counts[called|inlined]
}

// Modules knows where functions would be if the compiler inlined nothing. Its methods take the GUIDs of a profile.
type Modules interface {
	IsShared(function uint64) bool
	IsShadowed(caller, callee uint64) bool
	InSummary(function uint64) uint64
}

// Uninline returns the same contexts, bound to the code that the compiler would make if
// it inlined nothing, and not yet matched.
func Uninline(m *Model, code *ccg.Program, modules Modules) *Model {
	u := &uninliner{
		Model: m, code: code, modules: modules, guids: GUIDCache{},
		frameAt: map[Frame]ccg.Frame{}, byGUID: map[uint64]ccg.FuncID{}, made: map[flatCall]evidence{},
		plainNews: map[ccg.Location]bool{}, matchedInvokes: map[ccg.Location]bool{}, copyAt: map[flatCall]int{},
		flat: &Model{
			spliced: m.spliced, profile: m.profile, repeats: m.repeats, forecast: m.unbound(),
			frameOf: m.frameOf, frames: m.frames, program: *code, isCode: true,
		},
	}
	u.flat.program.Functions, u.flat.program.Calls, u.flat.program.Contexts = slices.Clone(code.Functions), nil, nil
	u.index()
	// A function's own body comes first, since it shows more than its inlined copies do.
	for _, part := range []callPart{wholeCall, outermostLevel, innerLevels} {
		for id := range ccg.CallID(len(code.Calls)) {
			call := &code.Calls[id]
			isInlined := max(len(call.Source), len(call.Frames())) > 1
			if u.remains(id) && isInlined == (part != wholeCall) {
				u.add(id, part)
			}
		}
	}
	u.tidy()
	u.bind()
	return u.flat
}

// callPart is all of a call that was not inlined, or some of the levels of one that was.
type callPart uint8

const (
	wholeCall callPart = iota
	outermostLevel
	innerLevels
)

type uninliner struct {
	*Model
	code    *ccg.Program
	flat    *Model
	modules Modules
	guids   GUIDCache
	frameAt map[Frame]ccg.Frame
	byGUID  map[uint64]ccg.FuncID
	made    map[flatCall]evidence
	calls   []shownCall
	// copyAt indexes the calls that are from a copy.
	copyAt map[flatCall]int
	// plainNews are the lines at which some copy of operator new is no invoke.
	plainNews map[ccg.Location]bool
	// matchedInvokes are those at which some copy of a call was an invoke when it was matched, as its metadata shows.
	matchedInvokes map[ccg.Location]bool
}

type flatCall struct {
	frame          ccg.Frame
	holder, callee ccg.FuncID
}

// evidence says what shows a call of a function: the function, or only an inlined copy of it.
type evidence uint8

const fromItself, fromCopy evidence = 1, 2

func lineOf(at ccg.Location) ccg.Location {
	return ccg.Location{File: at.File, Line: at.Line, Column: at.Column}
}

// remains is false for what is no call of the code. A call that the matcher knows only by its
// outer frames gets the inlined function for a target, which it never calls.
func (u *uninliner) remains(id ccg.CallID) bool {
	call := &u.code.Calls[id]
	return !u.IsStandIn(id) && (call.Flags&ccg.Promoted == 0 || len(call.Stack) >= len(call.Source))
}

func (u *uninliner) index() {
	for frame := range ccg.Frame(len(u.frames)) {
		if place, known := u.Frames().Place(frame); known {
			u.frameAt[place] = frame
		}
	}
	note := func(id ccg.FuncID) {
		guid := GUIDOf(&u.program, &u.code.Functions[id])
		if other, known := u.byGUID[guid]; !known || u.code.Functions[other].Dead {
			u.byGUID[guid] = id
		}
	}
	for id := range ccg.CallID(len(u.code.Calls)) {
		call := &u.code.Calls[id]
		if !u.remains(id) {
			continue
		}
		note(call.Func)
		if call.Callee != ccg.NoFunc {
			note(call.Callee)
		}
		if call.Flags&(ccg.New|ccg.Invoke) == ccg.New && len(call.Source) > 0 {
			u.plainNews[lineOf(call.Source[0])] = true
		}
		if call.Flags&ccg.Invoke != 0 && len(call.Source) > 0 && len(call.Stack) > 0 && call.Hint == ccg.None {
			u.matchedInvokes[lineOf(call.Source[0])] = true
		}
	}
}

// level is one of the places that a call was inlined through.
type level struct {
	at       ccg.Location
	function uint64
	frame    ccg.Frame
	measured bool
}

func (u *uninliner) levelsOf(call *ccg.Call) []level {
	frames := call.Frames()
	levels := make([]level, max(len(frames), len(call.Source)))
	for i := range levels {
		l := &levels[i]
		if len(call.Source) == len(levels) {
			place := u.guids.PlaceOf(&call.Source[i])
			l.at, l.function = call.Source[i], place.Function
			l.frame, l.measured = lookUpPlace(u.frameAt, place, l.at.Line)
		}
		if len(frames) < len(levels) {
			continue
		}
		var place Frame
		if place, l.measured = u.Frames().Place(frames[i]); l.measured {
			l.frame, l.function = frames[i], place.Function
			if len(call.Source) != len(levels) {
				l.at, _ = u.Frames().Location(l.frame)
			}
		}
	}
	return levels
}

func (u *uninliner) function(l level) ccg.FuncID {
	functions := &u.flat.program.Functions
	id, known := u.byGUID[l.function]
	if !known {
		id, u.byGUID[l.function] = ccg.FuncID(len(*functions)), ccg.FuncID(len(*functions))
		*functions = append(*functions, ccg.Function{
			Name: l.at.Function, GUID: u.modules.InSummary(l.function), File: l.at.File, Line: l.at.FunctionLine,
			Shared: u.modules.IsShared(l.function),
		})
	}
	(*functions)[id].Dead = false
	return id
}

func (u *uninliner) add(id ccg.CallID, part callPart) {
	program, call := &u.flat.program, &u.code.Calls[id]
	if part == wholeCall {
		own := *call
		// A call that the link would not inline runs the copy that prevails.
		if !backend.InlinesAliases.RunsStaleCopy(&own) {
			own.Flags &^= ccg.Shadowed
		}
		if len(own.Frames()) > 0 {
			u.made[flatCall{own.Frames()[0], own.Func, own.Callee}] = fromItself
		}
		u.calls = append(u.calls, shownCall{own, int(id), len(own.Stack) > 0})
		return
	}
	levels := u.levelsOf(call)
	for i, l := range levels {
		if !l.measured || (i == len(levels)-1) != (part == outermostLevel) {
			continue
		}
		made := ccg.Call{Func: call.Func, Callee: call.Callee, Alias: call.Alias, Stack: []ccg.Frame{l.frame}, Source: []ccg.Location{l.at}}
		if part == innerLevels {
			made.Func = u.function(l)
			u.inherit(made.Func, call.Func)
		}
		if i == 0 {
			made.Flags = u.flagsAtHome(call, l.at)
		} else {
			made.Callee, made.Alias = u.function(levels[i-1]), 0
			if u.modules.IsShadowed(l.function, levels[i-1].function) {
				made.Flags = ccg.Shadowed
			}
		}
		// The body of an external function is there only to be inlined, and no plan reaches it.
		if u.Frames().Gap(l.frame).IsNeverMatched() || program.Functions[made.Func].External {
			made.Stack, made.Trace = nil, made.Stack
		}
		shown := shownCall{made, int(id), len(call.Stack) > 0 && made.Flags&ccg.New == call.Flags&ccg.New}
		if part == innerLevels {
			shown.rank += len(u.code.Calls)
		}
		u.addCopy(flatCall{l.frame, made.Func, made.Callee}, shown)
	}
}

// addCopy adds a call that an inlined copy shows, unless it is known. Then it may still tell its place.
func (u *uninliner) addCopy(key flatCall, shown shownCall) {
	if u.made[key] == 0 {
		u.made[key], u.copyAt[key], u.calls = fromCopy, len(u.calls), append(u.calls, shown)
		return
	}
	known := &u.calls[u.copyAt[key]]
	isSameBody := known.rank < len(u.code.Calls) == (shown.rank < len(u.code.Calls))
	if u.made[key] == fromCopy && !known.isOrdered && shown.isOrdered && isSameBody {
		known.rank, known.isOrdered = shown.rank, true
	}
}

// inherit is for a function that was inlined into a holder. Any of those may be where the holder's
// assembly comes from, but a function with a computed goto is never inlined.
func (u *uninliner) inherit(inlined, holder ccg.FuncID) {
	f, found := &u.flat.program.Functions[inlined], u.code.Functions[holder].Copying
	if found == ccg.DefinesSymbol {
		found = ccg.InlinesSymbol
	}
	if found == ccg.ComputedGoto {
		found = ccg.Copyable
	}
	f.Copying = max(f.Copying, found)
}

// flagsAtHome are those of an inlined call in the function where it is written.
func (u *uninliner) flagsAtHome(call *ccg.Call, at ccg.Location) ccg.CallFlags {
	flags := call.Flags &^ (ccg.Tail | ccg.Unwound | ccg.Shadowed | ccg.Ambiguous)
	// It was written as an invoke if it was one when it was matched, unless it was inlined before that.
	wasWritten := u.matchedInvokes[lineOf(at)] && !u.plainNews[lineOf(at)] && !cxxname.IsLibrary(at.Function, at.File)
	if !wasWritten {
		flags &^= ccg.Invoke
	}
	return flags
}

// tidy drops the calls that only inlining had made direct, and puts the rest in the order in which a thin link would visit them.
func (u *uninliner) tidy() {
	program := &u.flat.program
	u.calls = slices.DeleteFunc(u.calls, func(call shownCall) bool {
		frames := call.Frames()
		return call.Callee != ccg.NoFunc && call.Flags&(ccg.Promoted|ccg.New) == 0 && len(frames) > 0 &&
			u.made[flatCall{frames[0], call.Func, ccg.NoFunc}] != 0 && u.made[flatCall{frames[0], call.Func, call.Callee}] == fromCopy
	})
	order, rank := make([]ccg.FuncID, len(program.Functions)), make([]ccg.FuncID, len(program.Functions))
	for id := range order {
		order[id] = ccg.FuncID(id)
	}
	slices.SortStableFunc(order, func(a, b ccg.FuncID) int { return cmp.Compare(program.Functions[a].GUID, program.Functions[b].GUID) })
	functions := make([]ccg.Function, len(order))
	for i, id := range order {
		rank[id], functions[i] = ccg.FuncID(i), program.Functions[id]
	}
	program.Functions = functions
	for i := range u.calls {
		call := &u.calls[i]
		// The compiler leaves it to the link to merge calls, so none has that frame.
		if frames := call.Frames(); len(frames) > 0 && call.Flags&ccg.New == 0 && u.Frames().isMerged(frames[0]) {
			call.Stack, call.Trace = nil, nil
		}
		call.Func = rank[call.Func]
		if call.Callee != ccg.NoFunc {
			call.Callee = rank[call.Callee]
		}
	}
	program.Calls = inOrderOfBlocks(u.calls)
}

// bind gives each context the call at its innermost frame, or a stand-in.
func (u *uninliner) bind() {
	flat, program := u.flat, &u.flat.program
	flat.codeCalls = len(program.Calls)
	rank := func(call *ccg.Call) int {
		switch {
		case call.Flags&ccg.New != 0:
			return 2
		case call.Callee == ccg.NoFunc || program.Functions[call.Callee].External:
			return 1
		}
		return 0
	}
	at := map[ccg.Frame]ccg.CallID{}
	for id := range ccg.CallID(len(program.Calls)) {
		if call := &program.Calls[id]; len(call.Frames()) > 0 {
			if other, taken := at[call.Frames()[0]]; !taken || rank(call) > rank(&program.Calls[other]) {
				at[call.Frames()[0]] = id
			}
		}
	}
	contexts := slices.Clone(u.contexts)
	for i := range contexts {
		frame := u.Stacks().Leaf(i)
		id, known := at[frame]
		if !known {
			id, at[frame] = ccg.CallID(len(program.Calls)), ccg.CallID(len(program.Calls))
			place, _ := u.Frames().Place(frame)
			location, _ := u.Frames().Location(frame)
			program.Calls = append(program.Calls, ccg.Call{
				Func: ccg.FuncID(len(program.Functions)), Callee: ccg.NoFunc, Trace: []ccg.Frame{frame}, Source: []ccg.Location{location},
			})
			program.Functions = append(program.Functions, ccg.Function{Name: location.Function, GUID: place.Function, External: true})
		}
		c := &contexts[i]
		c.alloc, c.loose, c.caller = id, int(id) >= flat.codeCalls, u.spliced.above(c.context, 1)
	}
	flat.regroup(contexts, u.unbound())
}
