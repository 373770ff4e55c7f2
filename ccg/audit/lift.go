package audit

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/built"
)

// lifter makes a program like the one that was cloned. The link has since inlined
// some copies of a function and not others, so calls are cut apart again at each
// inlined clone, and at the same frames in the original.
type lifter struct {
	*index
	program *ccg.Program
	// isCloned says, by frame, that its function has clones.
	isCloned []bool
	funcIDs  map[uint64]ccg.FuncID
	calls    map[liftedKey]ccg.CallID
	// cuts has the frames that end a call in a function with clones, and originals what copy 0 does there.
	cuts      map[string]bool
	originals map[liftedKey]action
	// allocations has the call that each reading starts with.
	allocations map[*reading]ccg.CallID
}

// liftedKey tells the calls of the program apart.
type liftedKey struct {
	frames string
	// callee is a GUID, or kind is what stands in place of one.
	callee uint64
	kind   int32
	isNew  bool
}

// action is what one copy of a call does.
type action struct {
	hint   ccg.Hint
	target int32
}

// piece is the part of a reading that is one call of the program.
type piece struct {
	from, to int
	liftedKey
	action
}

func lift(x *index, readings []*reading) *lifter {
	l := &lifter{
		index: x, program: &ccg.Program{Origin: ccg.FromBinary, StackIDs: x.model.Program().StackIDs},
		isCloned: make([]bool, len(x.frames)), funcIDs: map[uint64]ccg.FuncID{}, calls: map[liftedKey]ccg.CallID{},
		cuts: map[string]bool{}, originals: map[liftedKey]action{}, allocations: make(map[*reading]ccg.CallID, len(readings)),
	}
	last := x.build.LastCopies()
	for frame := range x.frames {
		l.isCloned[frame] = last[x.frames[frame].Function] > 0
	}
	cloned := slices.DeleteFunc(slices.Clone(readings), func(r *reading) bool {
		return !slices.ContainsFunc(r.frames, func(frame ccg.Frame) bool { return l.isCloned[frame] })
	})
	// A cut that the first round finds leaves a shorter piece above it for the second.
	for range 2 {
		for _, r := range cloned {
			l.cut(r, l.calleeOf(r), func(p piece) { l.learn(r, p) })
		}
	}
	for _, r := range readings {
		for _, callee := range l.calleesOf(r) {
			l.cut(r, callee, func(p piece) { l.add(r, p) })
		}
	}
	l.addTailCalls()
	for i := range l.program.Calls {
		call := &l.program.Calls[i]
		_, isGuarded := l.calls[liftedKey{frames: chainOf(call.Stack), kind: built.Indirect}]
		if isGuarded && call.Callee != ccg.NoFunc {
			call.Flags |= ccg.Promoted
		}
	}
	return l
}

// calleeOf is the zero Name for a call that leads to no function of the build.
func (x *index) calleeOf(r *reading) built.Name {
	if r.Callee < 0 {
		return built.Name{}
	}
	return x.build.Functions[r.Callee].Names[0]
}

// calleesOf adds the profiled functions that were folded into the callee.
func (x *index) calleesOf(r *reading) []built.Name {
	names := []built.Name{x.calleeOf(r)}
	if r.Callee >= 0 {
		for _, name := range x.build.Functions[r.Callee].Names[1:] {
			isListed := slices.ContainsFunc(names, func(n built.Name) bool { return n.Function == name.Function })
			if x.functions[name.Function] != nil && !isListed {
				names = append(names, name)
			}
		}
	}
	return names
}

func (l *lifter) cut(r *reading, callee built.Name, use func(piece)) {
	key := liftedKey{callee: callee.Function, kind: min(r.Callee, 0), isNew: r.Flags&ccg.New != 0}
	p := piece{liftedKey: key, action: action{r.Hint, callee.Copy}}
	for i, frame := range r.frames {
		guid, mustCut := l.frames[frame].Function, r.copies[i] > 0 || i == len(r.frames)-1
		if !mustCut && !l.isCloned[frame] {
			continue
		}
		p.to, p.frames = i+1, chainOf(r.frames[p.from:i+1])
		// A copy that was inlined before the link has its own decisions.
		if mustCut || (l.cuts[p.frames] && l.isAsOriginal(p)) {
			use(p)
			p = piece{from: i + 1, liftedKey: liftedKey{callee: guid}, action: action{ccg.NoHint, r.copies[i]}}
		}
	}
}

func (l *lifter) isAsOriginal(p piece) bool {
	original, known := l.originals[p.liftedKey]
	return !known || original == p.action
}

func (l *lifter) learn(r *reading, p piece) {
	if l.isCloned[r.frames[p.to-1]] {
		l.cuts[p.frames] = true
		if p.to == len(r.frames) && r.copies[p.to-1] == 0 {
			l.originals[p.liftedKey] = p.action
		}
	}
}

func (l *lifter) add(r *reading, p piece) {
	if r.copies[p.to-1] == 0 && l.cuts[p.frames] && l.isAsOriginal(p) {
		l.originals[p.liftedKey] = p.action
	}
	id, known := l.calls[p.liftedKey]
	if !known {
		id = ccg.CallID(len(l.program.Calls))
		l.calls[p.liftedKey] = id
		l.program.Calls = append(l.program.Calls, l.newCall(r, p))
	}
	if p.from > 0 {
		return
	}
	if _, known := l.allocations[r]; !known {
		l.allocations[r] = id
	}
	if p.isNew && r.Hint == ccg.NoHint {
		l.program.Calls[id].Flags |= r.Flags & ccg.Invoke
	}
}

func (l *lifter) newCall(r *reading, p piece) ccg.Call {
	call := ccg.Call{Callee: ccg.NoFunc, Stack: r.frames[p.from:p.to:p.to], Source: make([]ccg.Location, p.to-p.from)}
	for i, frame := range call.Stack {
		call.Source[i], _ = l.model.Frames().Location(frame)
	}
	call.Func = l.function(l.frames[r.frames[p.to-1]].Function)
	switch {
	case p.isNew:
		call.Flags = ccg.New
	case p.kind == built.Indirect:
	case p.kind < 0:
		call.Callee, call.Flags = l.function(0), ccg.Imported
	default:
		call.Callee = l.function(p.callee)
	}
	return call
}

// function returns the one with a GUID. That of 0 stands for all that are not in the build.
func (l *lifter) function(guid uint64) ccg.FuncID {
	id, known := l.funcIDs[guid]
	if !known {
		id = ccg.FuncID(len(l.program.Functions))
		l.funcIDs[guid] = id
		function := l.symbols[guid].Function(guid)
		function.External = guid == 0
		l.program.Functions = append(l.program.Functions, function)
	}
	return id
}

// addTailCalls adds the jumps that leave no frame in the profile.
func (l *lifter) addTailCalls() {
	seen := map[[2]uint64]bool{}
	for r := range l.framelessCalls {
		holder, callee := r.Frames[len(r.Frames)-1].Function, l.calleeOf(r).Function
		if key := [2]uint64{holder, callee}; !seen[key] {
			seen[key] = true
			l.program.Calls = append(l.program.Calls, ccg.Call{Func: l.function(holder), Callee: l.function(callee), Flags: ccg.Tail})
		}
	}
}

func (x *index) framelessCalls(yield func(*reading) bool) {
	for _, calls := range x.own {
		for i := range calls {
			if r := &calls[i]; r.Flags&ccg.Tail != 0 && r.Callee >= 0 && r.frames[len(r.frames)-1] == notProfiled && !yield(r) {
				return
			}
		}
	}
}
