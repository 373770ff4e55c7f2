package explain

import (
	"iter"
	"maps"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/replay"
)

// Paths yields those of an allocation. The contexts of one path have the same obstacle.
func (f *Findings) Paths(allocation ccg.CallID) iter.Seq[replay.Path] {
	// The page asks again for each function that it shows, so the answers are kept, up to some 25 MB.
	// On cppcheck, that cuts a repeated search through all paths from 400 ms to 30.
	const keptHops = 1 << 20
	paths, known := f.knownPaths[allocation]
	if !known {
		if f.knownPaths == nil || f.knownHops > keptHops {
			f.knownPaths, f.knownHops = map[ccg.CallID][]replay.Path{}, 0
		}
		paths = f.Climber.Paths(allocation, func(a, b replay.FateID) bool { return f.obstacleOf[a] == f.obstacleOf[b] })
		for _, path := range paths {
			f.knownHops += len(path.Hops)
		}
		f.knownPaths[allocation] = paths
	}
	return slices.Values(paths)
}

// Matters reports whether cloning has anything to win or to spoil at an allocation.
// A hint that was rightly given when the profile was matched is won already.
func (f *Findings) Matters(a *Allocation) bool {
	t := &a.Totals
	if f.Program.Calls[a.Call].Hint != ccg.None && f.Program.Origin != ccg.FromBinary {
		return t.HintedColdContexts < t.ColdContexts || t.WronglyHintedContexts+t.MaybeWronglyHintedContexts > 0
	}
	return a.Graph != nil || t.ColdContexts+t.WronglyHintedContexts > 0
}

// PathsThrough yields, by allocation, the paths with a call in a wanted function, of the allocations that matter or are in one.
func (f *Findings) PathsThrough(wanted func(ccg.FuncID) bool) iter.Seq[replay.Path] {
	isWanted := func(call ccg.CallID) bool { return call != ccg.NoCall && wanted(f.Program.Calls[call].Func) }
	passes := func(hop replay.Hop) bool { return isWanted(hop.Call) }
	return func(yield func(replay.Path) bool) {
		for i := range f.Allocations {
			allocation := &f.Allocations[i]
			if !f.Matters(allocation) && !isWanted(allocation.Call) {
				continue
			}
			for path := range f.Paths(allocation.Call) {
				if slices.ContainsFunc(path.Hops, passes) && !yield(path) {
					return
				}
			}
		}
	}
}

// FunctionsOnPaths lists, in order, the functions on the paths of the allocations that matter.
func (f *Findings) FunctionsOnPaths() []ccg.FuncID {
	found := map[ccg.FuncID]bool{}
	for i := range f.Allocations {
		allocation := &f.Allocations[i]
		if !f.Matters(allocation) {
			continue
		}
		found[f.Program.Calls[allocation.Call].Func] = true
		for path := range f.Paths(allocation.Call) {
			for _, hop := range path.Hops {
				if hop.Call != ccg.NoCall {
					found[f.Program.Calls[hop.Call].Func] = true
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}
