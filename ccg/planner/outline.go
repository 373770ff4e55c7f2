package planner

import (
	"math"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/internal/group"
)

// outline is a problem without its recursions. The functions of a recursion count as one, and paths
// that differ only in calls among those count as one too. So it also speaks of stacks that were never measured.
type outline struct {
	*problem
	// pathOf has the outline's path for each measured one.
	pathOf []pathID
	// notColdAt counts the other contexts than cold ones by the path at which they end.
	notColdAt tallies
	facts     []facts // by path
	routes    []route
	// pathsOf has the paths of each route.
	pathsOf group.Table[pathID]
}

type facts struct {
	route int32
	// isInner says that another path leads into this one.
	isInner bool
	// isAsked is set while a demand for the path is widened.
	isAsked bool
}

// route leads from a function to an allocation, by one or more paths.
type route struct {
	// onlyCold counts the paths on which nothing else was measured.
	onlyCold int32
	// asked counts those of a demand by their kind, while that is widened.
	asked [ccg.Mixed]int32
}

func (p *problem) newOutline() *outline {
	program := p.withoutRecursions()
	short := &paths{all: make([]path, 0, len(p.all)), links: make([]link, 0, len(p.links))}
	o := &outline{pathOf: slices.Repeat([]pathID{noPath}, len(p.all)), facts: make([]facts, 0, len(p.all)), notColdAt: tallies{}}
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
			o.routes[o.facts[id].route].onlyCold++
		}
	}
	o.problem = newProblem(program, p.inlining, short)
	o.pathsOf = group.Indexes(len(o.routes), len(o.all), func(id pathID) int { return int(o.facts[id].route) })
	for measured, tally := range p.notCold {
		o.notColdAt.add(o.pathOf[measured], tally)
	}
	return o
}

// shorten adds the paths of an allocation to the short ones.
func (o *outline) shorten(measured *problem, a allocation, program *ccg.Program, short *paths) {
	outerOf, routeOf := make(map[callInto]pathID, a.endLink-a.firstLink), map[ccg.FuncID]int32{}
	add := func(f ccg.FuncID) pathID {
		if _, isKnown := routeOf[f]; !isKnown {
			routeOf[f] = int32(len(o.routes))
			o.routes = append(o.routes, route{})
		}
		o.facts = append(o.facts, facts{route: routeOf[f]})
		return short.add(f)
	}
	o.pathOf[a.path] = add(program.Calls[a.call].Func)
	for _, l := range measured.links[a.firstLink:a.endLink] {
		// Where readings of a stack have met, the first stands for all.
		if o.pathOf[l.outer] != noPath || measured.all[l.outer].kinds == ccg.None {
			continue
		}
		inner, call := o.pathOf[l.inner], &program.Calls[l.call]
		if call.Func == call.Callee {
			o.pathOf[l.outer] = inner
			continue
		}
		outer, isKnown := outerOf[callInto{l.call, inner}]
		if !isKnown {
			outer = add(call.Func)
			short.connect(outer, l.call, inner)
			outerOf[callInto{l.call, inner}], o.facts[inner].isInner = outer, true
		}
		o.pathOf[l.outer] = outer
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
	var coldRoutes []int32
	for _, d := range demand {
		path := &o.facts[d.path]
		path.isAsked = true
		o.routes[path.route].asked[d.kind]++
		if d.kind == ccg.Cold && o.routes[path.route].asked[ccg.Cold] == 1 {
			coldRoutes = append(coldRoutes, path.route)
		}
	}
	widened := demand
	for _, id := range coldRoutes {
		r, paths := &o.routes[id], o.pathsOf.Of(int(id))
		cold, notCold := r.asked[ccg.Cold], r.asked[ccg.NotCold]
		coldAnyway := float64(r.onlyCold+1) / float64(len(paths)+2)
		if cold < coldForNoise*notCold || math.Pow(coldAnyway, float64(cold)) > chance {
			continue
		}
		for _, path := range paths {
			if !o.facts[path].isAsked {
				widened = append(widened, constraint{path, ccg.Cold})
			}
		}
	}
	for _, d := range demand {
		path := &o.facts[d.path]
		path.isAsked, o.routes[path.route].asked[d.kind] = false, 0
	}
	return widened
}
