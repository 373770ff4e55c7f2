package planner

import (
	"ccgview/ccg"
	"ccgview/ccg/backend"
	"ccgview/ccg/internal/group"
)

// problem is the paths, arranged by function and by call for the automaton.
type problem struct {
	*paths
	program *ccg.Program
	// inlining says which calls of an original may never get there.
	inlining backend.Inlining
	// goals are the paths at which cold contexts end that a plan can hint.
	goals []pathID
	// guards are the paths of not-cold contexts that would get a cold hint if only originals ran.
	guards []pathID

	// linksOf has the links of each call that some context takes, and openLinksOf those whose outer path may be entered in any copy.
	linksOf, openLinksOf group.Table[int32]
	// callsOf has the calls with links, and position the place of each among those of its function.
	callsOf  group.Table[ccg.CallID]
	position []int32
	// groups has the functions, callers before callees, and those of a recursion together.
	groups [][]ccg.FuncID
	// outline is nil for a plan that need only fit the measured stacks.
	outline *outline
}

func newProblem(program *ccg.Program, inlining backend.Inlining, all *paths) *problem {
	p := &problem{paths: all, program: program, inlining: inlining}
	linksWhere := func(wanted func(*path) bool) group.Table[int32] {
		return group.Indexes(len(program.Calls), len(p.links), func(id int32) int {
			if l := &p.links[id]; wanted(&p.all[l.outer]) {
				return int(l.call)
			}
			return -1
		})
	}
	p.linksOf = linksWhere(func(outer *path) bool { return outer.kinds != ccg.None })
	p.openLinksOf = linksWhere(func(outer *path) bool { return outer.inAnyCopy != ccg.None })
	p.callsOf = group.Indexes(len(program.Functions), len(program.Calls), func(id ccg.CallID) int {
		if len(p.linksOf.Of(int(id))) == 0 {
			return -1
		}
		return int(program.Calls[id].Func)
	})
	p.position = make([]int32, len(program.Calls))
	for f := range program.Functions {
		for position, id := range p.callsOf.Of(f) {
			p.position[id] = int32(position)
		}
	}
	p.groups = p.callersFirst()
	return p
}

// findGoals leaves out the cold contexts that run through a path that must not be cold in any
// copy. It also leaves out those that share their whole path with one that is not cold: the
// original would have to be cold, also for all unseen callers. That is allowed only where LLVM's is.
func (p *problem) findGoals() {
	barred := make([]bool, len(p.all))
	for id := range p.all {
		barred[id] = p.all[id].inAnyCopy&ccg.NotCold != 0
	}
	// Inner links come before outer ones, except where two readings of a stack have met.
	for changed := true; changed; {
		changed = false
		for _, l := range p.links {
			if barred[l.inner] && !barred[l.outer] {
				barred[l.outer], changed = true, true
			}
		}
	}
	shared := make([]bool, len(p.all))
	for id := range pathID(len(p.all)) {
		path := &p.all[id]
		shared[id] = path.kinds == ccg.Mixed && p.coldForLLVM[id] && path.inOriginal == ccg.Cold && !barred[id]
		if shared[id] || path.kinds == ccg.Cold && path.inOriginal|path.inAnyCopy != ccg.None && !barred[id] {
			p.goals = append(p.goals, id)
		}
	}
	p.findGuards(shared)
}

// findGuards takes the paths on which the original is cold. A stale copy guards nothing, so its caller must.
func (p *problem) findGuards(shared []bool) {
	for known := -1; known < len(p.guards); {
		known = len(p.guards)
		for _, l := range p.links {
			isExposed := shared[l.inner] || p.all[l.inner].guards && p.inlining.RunsStaleCopy(&p.program.Calls[l.call])
			if outer := &p.all[l.outer]; isExposed && !outer.guards && outer.kinds&ccg.NotCold != 0 {
				outer.guards, p.guards = true, append(p.guards, l.outer)
			}
		}
	}
}
