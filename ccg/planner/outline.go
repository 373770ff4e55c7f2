package planner

import (
	"math"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/internal/group"
	"ccgview/ccg/internal/lookup"
	"ccgview/ccg/replay"
)

// outline is a problem without its recursions. The functions of a recursion count as one, and paths
// that differ only in calls among those count as one too. So it also speaks of stacks that were never measured.
type outline struct {
	*problem
	// pathOf has the outline's path for each measured one.
	pathOf []pathID
	// notColdAt counts the other contexts than cold ones by the path at which they end.
	notColdAt map[pathID]replay.Tally
	facts     []facts // by path
	fans      []fan
	// pathsOf has the paths of each fan.
	pathsOf group.Table[pathID]
}

type facts struct {
	fan int32
	// isInner says that another path leads into this one.
	isInner bool
	// isAsked is set while a demand for the path is widened.
	isAsked bool
}

// fan is all the paths from one function to one allocation.
type fan struct {
	// onlyCold counts those on which nothing else was measured.
	onlyCold int32
	// asked counts those of a demand by their kind, while that is widened.
	asked [ccg.Mixed]int32
}

func (p *problem) newOutline() *outline {
	program := p.withoutRecursions()
	short := &paths{all: make([]path, 0, len(p.all)), links: make([]link, 0, len(p.links))}
	o := &outline{pathOf: slices.Repeat([]pathID{noPath}, len(p.all)), facts: make([]facts, 0, len(p.all))}
	for _, a := range p.allocations {
		if a.path != noPath {
			o.shorten(p, a, program, short)
		}
	}
	for measured, id := range o.pathOf {
		if id != noPath {
			short.all[id].kinds |= p.all[measured].kinds
		}
	}
	for id, path := range short.all {
		if path.kinds == ccg.Cold {
			o.fans[o.facts[id].fan].onlyCold++
		}
	}
	o.problem = newProblem(program, p.inlining, short)
	o.pathsOf = group.Indexes(len(o.fans), len(o.all), func(id pathID) int { return int(o.facts[id].fan) })
	o.notColdAt = map[pathID]replay.Tally{}
	for measured, tally := range p.notCold {
		addTo(o.notColdAt, o.pathOf[measured], tally)
	}
	return o
}

// shorten adds the paths of an allocation to the short ones.
func (o *outline) shorten(measured *problem, a allocation, program *ccg.Program, short *paths) {
	links := measured.links[a.firstLink:a.endLink]
	known, fanOf := lookup.New(len(links)), lookup.New(0)
	add := func(f ccg.FuncID) pathID {
		if fanOf.Get(uint64(f)) == lookup.Absent {
			fanOf.Put(uint64(f), int32(len(o.fans)))
			o.fans = append(o.fans, fan{})
		}
		o.facts = append(o.facts, facts{fan: fanOf.Get(uint64(f))})
		return short.add(f)
	}
	o.pathOf[a.path] = add(program.Calls[a.call].Func)
	for _, l := range links {
		// Where readings of a stack have met, the first stands for all.
		if o.pathOf[l.outer] != noPath || measured.all[l.outer].kinds == ccg.None {
			continue
		}
		inner, call := o.pathOf[l.inner], &program.Calls[l.call]
		if call.Func == call.Callee {
			o.pathOf[l.outer] = inner
			continue
		}
		key := lookup.Pair(uint32(l.call), uint32(inner))
		if known.Get(key) == lookup.Absent {
			outer := add(call.Func)
			short.connect(outer, l.call, inner)
			known.Put(key, int32(outer))
			o.facts[inner].isInner = true
		}
		o.pathOf[l.outer] = pathID(known.Get(key))
	}
}

// withoutRecursions gives all calls of a recursion, and into it, to the first of its functions.
func (p *problem) withoutRecursions() *ccg.Program {
	first := make([]ccg.FuncID, len(p.program.Functions))
	for f := range first {
		first[f] = ccg.FuncID(f)
	}
	for _, group := range p.groups {
		for _, f := range group {
			first[f] = group[0]
		}
	}
	program := &ccg.Program{Functions: p.program.Functions, Calls: slices.Clone(p.program.Calls)}
	for i := range program.Calls {
		call := &program.Calls[i]
		call.Func = first[call.Func]
		if call.Callee != ccg.NoFunc {
			call.Callee = first[call.Callee]
		}
	}
	return program
}

// widen lets a caller decide. If its memory from an allocation is cold by too many paths
// for chance, it asks for cold by the paths that only other callers took, too.
func (o *outline) widen(demand []constraint) []constraint {
	const (
		chance       = 0.05
		coldForNoise = 8 // so many cold paths outweigh one that is not
	)
	var coldFans []int32
	for _, d := range demand {
		path := &o.facts[d.path]
		path.isAsked = true
		o.fans[path.fan].asked[d.kind]++
		if d.kind == ccg.Cold && o.fans[path.fan].asked[ccg.Cold] == 1 {
			coldFans = append(coldFans, path.fan)
		}
	}
	widened := demand
	for _, id := range coldFans {
		f, paths := &o.fans[id], o.pathsOf.Of(int(id))
		cold, notCold := f.asked[ccg.Cold], f.asked[ccg.NotCold]
		coldAnyway := float64(f.onlyCold+1) / float64(len(paths)+2)
		if cold < coldForNoise*notCold || math.Pow(coldAnyway, float64(cold)) > chance {
			continue
		}
		widened = slices.Grow(widened, len(paths))
		for _, path := range paths {
			if !o.facts[path].isAsked {
				widened = append(widened, constraint{path, ccg.Cold})
			}
		}
	}
	for _, d := range demand {
		path := &o.facts[d.path]
		path.isAsked, o.fans[path.fan].asked[d.kind] = false, 0
	}
	return widened
}
