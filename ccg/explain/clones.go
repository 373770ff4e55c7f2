package explain

import (
	"cmp"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/replay"
)

// Service is one allocation's contexts through one copy of a function.
type Service struct {
	Alloc         ccg.CallID
	Cold, NotCold replay.Tally
}

// Services says, for each copy of the functions that are wanted, which
// allocations the final graph leads through it, the most cold bytes first.
func (f *Findings) Services(wanted func(ccg.FunctionCopy) bool) map[ccg.FunctionCopy][]Service {
	g := f.Graph
	through := make(map[ccg.FunctionCopy][]ccg.ContextID)
	for n := ccg.NodeID(1); int(n) <= g.NodeCount(); n++ {
		if place := g.Node(n).Holder(); place.Func != ccg.NoFunc && wanted(place) && g.Kind(n) != ccg.None {
			contexts := through[place]
			for id := range g.IDs(n).All() {
				contexts = append(contexts, g.Context(id))
			}
			through[place] = contexts
		}
	}
	services := make(map[ccg.FunctionCopy][]Service, len(through))
	for place, contexts := range through {
		slices.Sort(contexts)
		services[place] = f.servicesOf(slices.Compact(contexts))
	}
	return services
}

func (f *Findings) servicesOf(contexts []ccg.ContextID) (services []Service) {
	program := f.Graph.Program
	for _, id := range contexts {
		context := &program.Contexts[id]
		if len(services) == 0 || services[len(services)-1].Alloc != context.Alloc {
			services = append(services, Service{Alloc: context.Alloc})
		}
		service, tally := &services[len(services)-1], replay.Tally{Contexts: max(1, len(context.Sizes)), Bytes: context.Bytes()}
		if context.Kind == ccg.Cold {
			service.Cold.Add(tally)
		} else {
			service.NotCold.Add(tally)
		}
	}
	slices.SortStableFunc(services, func(a, b Service) int { return cmp.Or(b.Cold.Compare(a.Cold), b.NotCold.Compare(a.NotCold)) })
	return services
}

// ClonesOnTheWay returns the function clones through which the final graph
// leads an allocation's contexts: first those that it caused, then the others.
func (f *Findings) ClonesOnTheWay(allocation *Allocation) (clones []ccg.FunctionCopy) {
	if allocation.Graph == nil {
		return nil
	}
	g := f.Graph
	ids := g.IDsOf(allocation.Graph.First, allocation.Graph.End)
	passed := make(map[ccg.FunctionCopy]bool)
	for e := range g.Edges() {
		if edge := g.Edge(e); edge.IDs().Intersects(ids) {
			for _, n := range []ccg.NodeID{edge.Caller, edge.Callee} {
				passed[g.Node(n).Holder()] = true
			}
		}
	}
	var others []ccg.FunctionCopy
	for i, clone := range f.Plan.Clones {
		switch {
		case !passed[clone]:
		case f.causeOf(f.pass.Causes[i]) == allocation.Call:
			clones = append(clones, clone)
		default:
			others = append(others, clone)
		}
	}
	return append(clones, others...)
}

// causeOf is the allocation whose contexts a function clone was made for.
func (f *Findings) causeOf(cause ccg.Cause) ccg.CallID {
	return f.Graph.Program.Contexts[cause.Sample[0]].Alloc
}
