package explain

import (
	"cmp"
	"iter"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/replay"
)

// Service is one allocation's contexts through one copy of a function.
type Service struct {
	Alloc         ccg.CallID
	Cold, NotCold replay.Tally
}

// Services says, for each of some function copies, which allocations have paths through it, the most cold bytes first.
func (f *Findings) Services(copies []ccg.FunctionCopy) [][]Service {
	services, positions, functions := make([][]Service, len(copies)), map[ccg.FunctionCopy]int{}, map[ccg.FuncID]bool{}
	if len(copies) == 0 {
		return services
	}
	for i, place := range copies {
		positions[place], functions[place.Func] = i, true
	}
	// A recursive context passes a copy many times, and counts once.
	counted := slices.Repeat([]replay.FateID{-1}, len(copies))
	for path := range f.PathsThrough(func(function ccg.FuncID) bool { return functions[function] }) {
		fate := &f.Fates[path.Fates[0]]
		for place := range f.copiesOn(path) {
			i, wanted := positions[place]
			if !wanted || counted[i] == path.Fates[0] || fate.Repeat {
				continue
			}
			counted[i] = path.Fates[0]
			if len(services[i]) == 0 || services[i][len(services[i])-1].Alloc != fate.Alloc {
				services[i] = append(services[i], Service{Alloc: fate.Alloc})
			}
			service := &services[i][len(services[i])-1]
			if fate.Kind == ccg.Cold {
				service.Cold.Add(path.Tally)
			} else {
				service.NotCold.Add(path.Tally)
			}
		}
	}
	for _, list := range services {
		slices.SortStableFunc(list, func(a, b Service) int { return cmp.Or(b.Cold.Compare(a.Cold), b.NotCold.Compare(a.NotCold)) })
	}
	return services
}

// copiesOn yields the function copies that a path is sure to pass, also those that are only an alias of another.
func (f *Findings) copiesOn(path replay.Path) iter.Seq[ccg.FunctionCopy] {
	return func(yield func(ccg.FunctionCopy) bool) {
		for _, hop := range path.Hops {
			if hop.Call == ccg.NoCall || hop.Copy == replay.SeveralCopies {
				continue
			}
			function := f.Program.Calls[hop.Call].Func
			if !yield(ccg.FunctionCopy{Func: function, Copy: hop.Copy}) {
				return
			}
			isAlias := hop.Called > hop.Copy && f.Plan.Body(function, hop.Called) == hop.Copy
			if isAlias && !yield(ccg.FunctionCopy{Func: function, Copy: hop.Called}) {
				return
			}
		}
	}
}

// ClonesOnTheWay returns the function clones that were made for an allocation, and then the others on its paths.
func (f *Findings) ClonesOnTheWay(allocation *Allocation) (clones []ccg.FunctionCopy) {
	if len(f.Plan.Clones) == 0 {
		return nil
	}
	passed := make(map[ccg.FunctionCopy]bool)
	for path := range f.Paths(allocation.Call) {
		for place := range f.copiesOn(path) {
			if place.Copy > 0 {
				passed[place] = true
			}
		}
	}
	var others []ccg.FunctionCopy
	for i, clone := range f.Plan.Clones {
		switch {
		case f.pass != nil && f.causeOf(f.pass.Causes[i]) == allocation.Call:
			clones = append(clones, clone)
		case passed[clone]:
			others = append(others, clone)
		}
	}
	return append(clones, others...)
}

// causeOf is the allocation whose contexts a function clone was made for.
func (f *Findings) causeOf(cause ccg.Cause) ccg.CallID {
	return f.Graph.Program.Contexts[cause.Sample[0]].Alloc
}
