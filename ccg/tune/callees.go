package tune

import (
	"cmp"
	"maps"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/internal/cxxname"
	"ccgview/ccg/load/link"
	"ccgview/ccg/profile"
)

// mostCallees is how many LLVM promotes. It gives each the same weight, and of more none would be frequent enough.
const mostCallees = 3

// rankCallees has, for each call that cloning must redirect, the functions that it leads to, by their cold bytes.
func (d *Draft) rankCallees() map[profile.Frame][]uint64 {
	program, model := d.Program, d.Model
	bytes := make([]uint64, len(program.Contexts))
	uncopyable := d.Uncopyable()
	for i, id := range d.Trimmed {
		// Naming a target lets the link inline it, which would repeat a label in its assembly.
		if _, isLost := uncopyable[i]; id != ccg.NoContext && d.Kinds[i] == ccg.Cold && !isLost {
			bytes[id] += max(1, model.Measure(i).Bytes)
		}
	}
	weights := map[ccg.Frame]map[uint64]uint64{}
	for id, context := range program.Contexts {
		if bytes[id] == 0 {
			continue
		}
		own := program.Calls[context.Alloc].Frames()
		frames := slices.Concat(own[max(0, len(own)-1):], context.Callers)
		for i := 1; i < len(frames); i++ {
			if below, known := model.Frames().Place(frames[i-1]); known {
				if weights[frames[i]] == nil {
					weights[frames[i]] = map[uint64]uint64{}
				}
				weights[frames[i]][below.Function] += bytes[id]
			}
		}
	}
	ranked := make(map[profile.Frame][]uint64, len(weights))
	for frame, of := range weights {
		if place, known := model.Frames().Place(frame); known {
			heaviestFirst := func(a, b uint64) int { return cmp.Or(cmp.Compare(of[b], of[a]), cmp.Compare(a, b)) }
			ranked[place] = slices.SortedFunc(maps.Keys(of), heaviestFirst)
		}
	}
	return ranked
}

func (d *Draft) guidOf(f ccg.FuncID) uint64 {
	return profile.GUIDOf(d.Model.Program(), &d.Program.Functions[f])
}

func (d *Draft) canPromote(caller ccg.FuncID, target uint64) bool {
	return d.build.Outlook.CanPromote(d.guidOf(caller), target, d.imports)
}

// isFoundEverywhere reports whether a call is promoted in its holder's backend, and in any that may inline the holder.
// Otherwise the hints would depend on what the link inlines, which can only be estimated.
func (d *Draft) isFoundEverywhere(holder ccg.FuncID, target uint64, callers [][]ccg.FuncID) bool {
	outlook := d.build.Outlook
	if outlook == nil || outlook.IsWithin(target, d.imports.ImportLimit) {
		return d.canPromote(holder, target)
	}
	seen := map[ccg.FuncID]bool{}
	for hosts := []ccg.FuncID{holder}; len(hosts) > 0; hosts = hosts[1:] {
		host := hosts[0]
		if seen[host] {
			continue
		}
		seen[host] = true
		if !d.canPromote(host, target) {
			return false
		}
		if outlook.MayBeInlinedElsewhere(d.guidOf(host)) {
			hosts = append(hosts, callers[host]...)
		}
	}
	return true
}

// directCallers has, by function, those that call it on some measured stack.
func (d *Draft) directCallers() [][]ccg.FuncID {
	callers := make([][]ccg.FuncID, len(d.Program.Functions))
	for i := range d.Program.Calls {
		if call := &d.Program.Calls[i]; call.Callee != ccg.NoFunc && call.Flags&ccg.Promoted == 0 && len(call.Frames()) > 0 {
			callers[call.Callee] = append(callers[call.Callee], call.Func)
		}
	}
	return callers
}

// isMatched is false for a call that the compiler knows only by its outer frames, or not at all.
func isMatched(call *ccg.Call) bool { return len(call.Stack) >= max(1, len(call.Source)) }

// promotedAlready has the targets that the calls at each place have from a profile.
func (d *Draft) promotedAlready() map[profile.Frame][]uint64 {
	targets := map[profile.Frame][]uint64{}
	for i := range d.Program.Calls {
		if call := &d.Program.Calls[i]; call.Flags&ccg.Promoted != 0 && isMatched(call) {
			if place, known := d.Model.Frames().Place(call.Stack[0]); known && !slices.Contains(targets[place], d.guidOf(call.Callee)) {
				targets[place] = append(targets[place], d.guidOf(call.Callee))
			}
		}
	}
	return targets
}

// changeImports changes what backends find, and reports whether that lets them find a target that matters.
func (d *Draft) changeImports(change func(*link.ImportOptions)) bool {
	without := d.imports
	change(&d.imports)
	if d.build.Outlook == nil {
		return false
	}
	ranked := d.rankCallees()
	for place, calls := range d.indirectCalls() {
		caller := d.guidOf(d.Program.Calls[calls[0]].Func)
		if slices.ContainsFunc(ranked[place], func(target uint64) bool {
			return d.build.Outlook.CanPromote(caller, target, d.imports) && !d.build.Outlook.CanPromote(caller, target, without)
		}) {
			return true
		}
	}
	return false
}

func exportLocalTargets(d *Draft, _ *Remedy) bool {
	before := d.imports
	// The limit is the next remedy's business.
	d.imports.ImportLimit = importLimit
	matters := d.changeImports(func(r *link.ImportOptions) { r.Split = true })
	d.imports.ImportLimit = before.ImportLimit
	return matters
}

func raiseImportLimit(d *Draft, r *Remedy) bool {
	matters := d.changeImports(func(r *link.ImportOptions) { r.ImportLimit = importLimit })
	for i := range d.Program.Calls {
		call := &d.Program.Calls[i]
		if call.Flags&r.clears != 0 && d.build.Outlook != nil && d.canPromote(call.Func, d.guidOf(call.Callee)) {
			call.Flags, matters = call.Flags&^r.clears, true
		}
	}
	return matters
}

// indirectCalls are those that could be promoted, by their place.
func (d *Draft) indirectCalls() map[profile.Frame][]ccg.CallID {
	calls := map[profile.Frame][]ccg.CallID{}
	for id, call := range d.Program.Calls {
		if call.Callee == ccg.NoFunc && call.Flags&(ccg.New|ccg.Imported) == 0 && isMatched(&call) && !d.build.FullLTO {
			if place, known := d.Model.Frames().Place(call.Stack[0]); known {
				calls[place] = append(calls[place], ccg.CallID(id))
			}
		}
	}
	return calls
}

func nameCallees(d *Draft, _ *Remedy) bool {
	functions := map[uint64]ccg.FuncID{}
	for id := range ccg.FuncID(len(d.Program.Functions)) {
		if f := &d.Program.Functions[id]; !f.External && !f.Dead && (d.build.Outlook != nil || !cxxname.IsLocal(f.Name)) {
			functions[d.guidOf(id)] = id
		}
	}
	ranked, already, indirect := d.rankCallees(), d.promotedAlready(), d.indirectCalls()
	added, callers := map[ccg.CallID][]ccg.Call{}, d.directCallers()
	for _, place := range slices.SortedFunc(maps.Keys(indirect), profile.ComparePlaces) {
		if len(already[place]) > 0 {
			continue
		}
		// A target that no backend finds would only take the place of another.
		targets := slices.DeleteFunc(ranked[place], func(target uint64) bool {
			_, defined := functions[target]
			isFound := func(id ccg.CallID) bool { return d.isFoundEverywhere(d.Program.Calls[id].Func, target, callers) }
			return !defined || !slices.ContainsFunc(indirect[place], isFound)
		})
		for _, target := range targets[:min(len(targets), mostCallees)] {
			for _, id := range indirect[place] {
				call := promoted(d.Program.Calls[id], functions[target])
				if !d.canPromote(call.Func, target) {
					call.Flags |= ccg.Unpromotable
				}
				added[id] = append(added[id], call)
			}
		}
	}
	if len(added) > 0 {
		d.Matched = d.WithCallsBefore(added)
	}
	return len(added) > 0 || d.build.hidesIndirectCalls() && len(ranked) > 0
}
