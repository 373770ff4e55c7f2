package audit

import (
	"cmp"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/built"
	"ccgview/ccg/contexts"
	"ccgview/ccg/profile"
)

// planReader says what the build does in terms of a program from before cloning.
type planReader struct {
	*index
	program *ccg.Program
	// frameIn has the program's frame for each of the profile's, and guids the profile's GUID for each of its functions.
	frameIn []ccg.Frame
	guids   []uint64
	calls   contexts.Table
	seen    map[callCopy]bool
	decided []ccg.Decision
}

type callCopy struct {
	call ccg.CallID
	copy int32
}

func readPlan(x *index, program *ccg.Program, frameIn []ccg.Frame, readings []*reading) (*ccg.Plan, error) {
	p := &planReader{
		index: x, program: program, frameIn: frameIn,
		guids: make([]uint64, len(program.Functions)), seen: map[callCopy]bool{},
		calls: contexts.NewTable(program, func(id ccg.CallID) bool { return !program.Functions[program.Calls[id].Func].Dead }),
	}
	for id := range program.Functions {
		if f := &program.Functions[id]; f.Name == "" || program.Origin == ccg.FromBinary {
			p.guids[id] = f.GUID
		} else {
			p.guids[id] = profile.GUID(f.Name)
		}
	}
	// The link may have inlined a function in some copies of its caller and not in others, so a decision can come from any call.
	var stack contexts.Stack
	for _, r := range readings {
		stack = contexts.Stack{Frames: stack.Frames[:0]}
		for _, frame := range r.frames {
			stack.Frames = append(stack.Frames, p.frameIn[frame])
		}
		for _, callee := range p.calleesOf(r) {
			p.cover(r, &stack, 0, callee, make([]bool, len(r.frames)))
		}
	}
	p.readTailCalls()
	return p.finish()
}

// framesIn finds stack ids, which are sorted, in a program that has them all.
func framesIn(program *ccg.Program, ids []uint64) []ccg.Frame {
	frames := make([]ccg.Frame, len(ids))
	for frame, id := range program.StackIDs {
		if at, found := slices.BinarySearch(ids, id); found {
			frames[at] = ccg.Frame(frame)
		}
	}
	return frames
}

// cover cuts a reading, from a position on, into the longest calls of the program that lead on to its end.
func (p *planReader) cover(r *reading, stack *contexts.Stack, position int, callee built.Name, failed []bool) bool {
	if position == len(r.frames) {
		return true
	}
	type group struct {
		calls []ccg.CallID
		end   int
	}
	var groups []group
	for calls, end := range p.calls.Matching(stack, position) {
		groups = append(groups, group{calls, end})
		if r.copies[end-1] > 0 {
			break
		}
	}
	for _, g := range slices.Backward(groups) {
		holder := built.Name{Function: p.frames[r.frames[g.end-1]].Function, Copy: r.copies[g.end-1]}
		fitting := slices.DeleteFunc(slices.Clone(g.calls), func(id ccg.CallID) bool {
			call := &p.program.Calls[id]
			allocates := position == 0 && r.Flags&ccg.New != 0
			return len(call.Frames()) != g.end-position || !p.isIn(call, holder) || allocates != (call.Flags&ccg.New != 0) ||
				!allocates && (call.Callee == ccg.NoFunc || p.guids[call.Callee] != callee.Function)
		})
		// An inlined indirect call that the link made direct has nothing to decide.
		isLast := g.end == len(r.frames)
		if (len(fitting) == 0 && isLast) || (!isLast && (failed[g.end] || !p.cover(r, stack, g.end, holder, failed))) {
			continue
		}
		for _, id := range fitting {
			d := ccg.Decision{Call: id, Copy: holder.Copy, Target: callee.Copy}
			if position == 0 {
				d.Hint = kindOf(r.Hint)
			}
			p.decide(d)
		}
		return true
	}
	failed[position] = true
	return false
}

// isIn reports whether a call can be in a function. One that was inlined
// into code that never ran keeps only its profiled frames, and so looks like the call that it is a copy of.
func (p *planReader) isIn(call *ccg.Call, holder built.Name) bool {
	return p.guids[call.Func] == holder.Function || len(call.Source) == len(call.Frames())
}

func (p *planReader) decide(d ccg.Decision) {
	if key := (callCopy{d.Call, d.Copy}); !p.seen[key] {
		p.seen[key], p.decided = true, append(p.decided, d)
	}
}

func (p *planReader) readTailCalls() {
	jumps := map[[2]uint64][]ccg.CallID{}
	for id := range ccg.CallID(len(p.program.Calls)) {
		if call := &p.program.Calls[id]; call.Flags&ccg.Tail != 0 && call.Callee != ccg.NoFunc && len(call.Frames()) == 0 {
			key := [2]uint64{p.guids[call.Func], p.guids[call.Callee]}
			jumps[key] = append(jumps[key], id)
		}
	}
	for r := range p.framelessCalls {
		holder, callee := r.Frames[len(r.Frames)-1], p.calleeOf(r)
		for _, id := range jumps[[2]uint64{holder.Function, callee.Function}] {
			p.decide(ccg.Decision{Call: id, Copy: holder.Copy, Target: callee.Copy})
		}
	}
}

// clones gives each function those that its decisions need. The rest of the build's go to the first of that name.
func (p *planReader) clones() (clones []ccg.FunctionCopy, first map[uint64]ccg.FuncID) {
	last := make([]int32, len(p.program.Functions))
	for _, d := range p.decided {
		call := &p.program.Calls[d.Call]
		last[call.Func] = max(last[call.Func], d.Copy)
		if d.Target > 0 {
			last[call.Callee] = max(last[call.Callee], d.Target)
		}
	}
	made, first := p.build.LastCopies(), map[uint64]ccg.FuncID{}
	for id := range ccg.FuncID(len(last)) {
		if earlier, known := first[p.guids[id]]; !known || last[id] > last[earlier] {
			first[p.guids[id]] = id
		}
	}
	for id := range ccg.FuncID(len(last)) {
		if first[p.guids[id]] == id {
			last[id] = max(last[id], made[p.guids[id]])
		}
		for number := range last[id] {
			clones = append(clones, ccg.FunctionCopy{Func: id, Copy: number + 1})
		}
	}
	return clones, first
}

func (p *planReader) finish() (*ccg.Plan, error) {
	clones, functions := p.clones()
	plan := ccg.NewPlanBuilder(p.program, clones)
	slices.SortFunc(p.decided, func(a, b ccg.Decision) int { return cmp.Or(cmp.Compare(a.Call, b.Call), cmp.Compare(a.Copy, b.Copy)) })
	for i, d := range p.decided {
		// A copy that shows nothing of a call has inlined more or less than the others, and does the same.
		isAlone := (i == 0 || p.decided[i-1].Call != d.Call) && (i+1 == len(p.decided) || p.decided[i+1].Call != d.Call)
		if isAlone && d.Target > 0 {
			for number := range plan.Copies(p.program.Calls[d.Call].Func) {
				plan.Decide(ccg.Decision{Call: d.Call, Copy: number, Target: d.Target})
			}
		}
		plan.Decide(d)
		if d.Hint != ccg.None || d.Target > 0 {
			plan.Decisions = append(plan.Decisions, d)
		}
	}
	folded := map[built.Name]bool{}
	for _, f := range p.build.Functions {
		for _, name := range f.Names[1:] {
			id, known := functions[name.Function]
			isLaterCopy := name.Function == f.Names[0].Function && name.Copy > f.Names[0].Copy
			if known && isLaterCopy && !folded[f.Names[0]] && !folded[name] {
				folded[name] = true
				plan.Fold(ccg.FunctionCopy{Func: id, Copy: name.Copy}, f.Names[0].Copy)
			}
		}
	}
	return plan.Finish()
}
