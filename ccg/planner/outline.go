package planner

import (
	"math"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/replay"
)

// outline is a problem without its recursions. The functions of a recursion count as one, and paths
// that differ only in calls among those count as one too. So it also speaks of stacks that were never measured.
type outline struct {
	*problem
	// pathOf has the outline's path for each measured one.
	pathOf []pathID
	// roots has, for each path, the one of its allocation.
	roots []pathID
	// isOutermost marks the paths that no other leads into.
	isOutermost []bool
	// notColdAt counts the other contexts than cold ones by the path at which they end.
	notColdAt []replay.Tally
	// routes has all paths from a function to an allocation.
	routes map[ends]*routes
}

type ends struct {
	function ccg.FuncID
	root     pathID
}

type routes struct {
	paths []pathID
	// onlyCold counts those on which nothing else was measured.
	onlyCold int
}

func (p *problem) newOutline() *outline {
	program, short := p.withoutRecursions(), &paths{}
	o := &outline{pathOf: slices.Repeat([]pathID{noPath}, len(p.all)), routes: map[ends]*routes{}}
	for _, a := range p.allocations {
		if a.path != noPath {
			o.pathOf[a.path] = short.add(program.Calls[a.call].Func)
			o.roots = append(o.roots, o.pathOf[a.path])
		}
	}
	known := map[link]pathID{}
	for _, l := range p.links {
		// Where readings of a stack have met, the first stands for all.
		if o.pathOf[l.outer] != noPath || p.all[l.outer].kinds == ccg.None {
			continue
		}
		inner, call := o.pathOf[l.inner], &program.Calls[l.call]
		if call.Func == call.Callee {
			o.pathOf[l.outer] = inner
			continue
		}
		key := link{call: l.call, inner: inner}
		if _, isKnown := known[key]; !isKnown {
			known[key] = short.add(call.Func)
			short.connect(known[key], l.call, inner)
			o.roots = append(o.roots, o.roots[inner])
		}
		o.pathOf[l.outer] = known[key]
	}
	for measured, id := range o.pathOf {
		if id != noPath {
			short.all[id].kinds |= p.all[measured].kinds
		}
	}
	o.problem = newProblem(program, p.inlining, short)
	o.describe(p.notCold)
	return o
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

func (o *outline) describe(notCold map[pathID]replay.Tally) {
	o.notColdAt, o.isOutermost = make([]replay.Tally, len(o.all)), slices.Repeat([]bool{true}, len(o.all))
	for measured, tally := range notCold {
		o.notColdAt[o.pathOf[measured]].Add(tally)
	}
	for _, l := range o.links {
		o.isOutermost[l.inner] = false
	}
	for id, path := range o.all {
		key := ends{path.function, o.roots[id]}
		if o.routes[key] == nil {
			o.routes[key] = &routes{}
		}
		r := o.routes[key]
		r.paths = append(r.paths, pathID(id))
		if path.kinds == ccg.Cold {
			r.onlyCold++
		}
	}
}

// widen lets a caller decide. If its memory from an allocation is cold by too many routes
// for chance, it asks for cold by the routes that only other callers took, too.
func (o *outline) widen(callee ccg.FuncID, demand []constraint) []constraint {
	const (
		chance       = 0.05
		coldForNoise = 8 // so many cold routes outweigh one that is not
	)
	var roots []pathID
	counts := map[constraint]int{}
	for _, d := range demand {
		key := constraint{o.roots[d.path], d.kind}
		counts[key]++
		if d.kind == ccg.Cold && counts[key] == 1 {
			roots = append(roots, key.path)
		}
	}
	var taken map[pathID]bool
	for _, root := range roots {
		cold, notCold, all := counts[constraint{root, ccg.Cold}], counts[constraint{root, ccg.NotCold}], o.routes[ends{callee, root}]
		coldAnyway := float64(all.onlyCold+1) / float64(len(all.paths)+2)
		if cold < coldForNoise*notCold || math.Pow(coldAnyway, float64(cold)) > chance {
			continue
		}
		if taken == nil {
			taken = make(map[pathID]bool, len(demand))
			for _, d := range demand {
				taken[d.path] = true
			}
		}
		for _, path := range all.paths {
			if !taken[path] {
				demand = append(demand, constraint{path, ccg.Cold})
			}
		}
	}
	return demand
}
