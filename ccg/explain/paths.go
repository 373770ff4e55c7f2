package explain

import (
	"iter"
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
		for path := range f.paths(allocation, nil) {
			paths, f.knownHops = append(paths, path), f.knownHops+len(path.Hops)
		}
		f.knownPaths[allocation] = paths
	}
	return slices.Values(paths)
}

func (f *Findings) paths(allocation ccg.CallID, keep func([]ccg.Frame) bool) iter.Seq[replay.Path] {
	alike := func(a, b replay.FateID) bool { return f.obstacleOf[a] == f.obstacleOf[b] }
	return f.Climber.Paths(allocation, replay.PathQuery{Alike: alike, Keep: keep})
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
	return func(yield func(replay.Path) bool) {
		calls, isWanted := f.Program.Calls, make([]bool, len(f.Program.Functions))
		for function := range isWanted {
			isWanted[function] = wanted(ccg.FuncID(function))
		}
		leads := f.framesLeadingTo(isWanted)
		mayPass := func(frames []ccg.Frame) bool {
			return slices.ContainsFunc(frames, func(frame ccg.Frame) bool { return leads[frame] })
		}
		passes := func(hop replay.Hop) bool { return hop.Call != ccg.NoCall && isWanted[calls[hop.Call].Func] }
		for i := range f.Allocations {
			allocation := &f.Allocations[i]
			paths := f.paths(allocation.Call, mayPass)
			switch {
			case isWanted[calls[allocation.Call].Func], !f.Contexts.IsTrimmed() && f.Matters(allocation):
				paths = f.Paths(allocation.Call) // To read a profile's stacks is most of the work, so it is done once.
			case !f.Matters(allocation):
				continue
			}
			for path := range paths {
				if slices.ContainsFunc(path.Hops, passes) && !yield(path) {
					return
				}
			}
		}
	}
}

// framesLeadingTo marks the first frames of the calls in some functions. A tail call leaves
// no frame, so the calls that may reach one in those functions are marked too.
func (f *Findings) framesLeadingTo(functions []bool) []bool {
	calls, hidden := f.Program.Calls, make([]bool, len(functions))
	isInOrAbove := func(call *ccg.Call) bool {
		return functions[call.Func] || call.Callee != ccg.NoFunc && hidden[call.Callee]
	}
	for grew := true; grew; {
		grew = false
		for i := range calls {
			call := &calls[i]
			if call.Flags&ccg.Tail != 0 && !hidden[call.Func] && isInOrAbove(call) {
				hidden[call.Func], grew = true, true
			}
		}
	}
	leads := make([]bool, len(f.Program.StackIDs))
	for i := range calls {
		if call := &calls[i]; len(call.Frames()) > 0 && isInOrAbove(call) {
			leads[call.Frames()[0]] = true
		}
	}
	return leads
}

// FunctionsOnPaths lists, in order, the functions on the paths of the allocations that matter.
func (f *Findings) FunctionsOnPaths() (functions []ccg.FuncID) {
	// Only a stack with a new frame, or a new pair of them, can have a new call.
	seen, found := map[[2]ccg.Frame]bool{}, make([]bool, len(f.Program.Functions))
	isNew := func(frames []ccg.Frame) bool {
		before := len(seen)
		for i, frame := range frames {
			seen[[2]ccg.Frame{frames[max(0, i-1)], frame}] = true
		}
		return len(seen) > before
	}
	for i := range f.Allocations {
		if allocation := &f.Allocations[i]; f.Matters(allocation) {
			found[f.Program.Calls[allocation.Call].Func] = true
			for path := range f.paths(allocation.Call, isNew) {
				for _, hop := range path.Hops {
					if hop.Call != ccg.NoCall {
						found[f.Program.Calls[hop.Call].Func] = true
					}
				}
			}
		}
	}
	for function, isFound := range found {
		if isFound {
			functions = append(functions, ccg.FuncID(function))
		}
	}
	return functions
}
