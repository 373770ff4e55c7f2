// Package machine reads what a linked x86-64 program does with its allocations:
// its calls from the machine code, and their frames and clones from the DWARF.
package machine

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/built"
	"ccgview/ccg/internal/cores"
	"ccgview/ccg/internal/tailcall"
	"ccgview/ccg/load/elfbin"
	"ccgview/ccg/profile"
)

// IsBuilt reports whether a binary shows that MemProf was applied to it, by a clone or by a hint.
func IsBuilt(b *elfbin.Binary) bool {
	if !b.HasCode() {
		return false
	}
	definesHinted := false
	for name := range b.FunctionNames() {
		if _, number := built.CutClone(name); number > 0 {
			return true
		}
		definesHinted = definesHinted || takesHint(name)
	}
	for name := range b.Imports() {
		definesHinted = definesHinted || takesHint(name)
	}
	if !definesHinted {
		return false
	}
	s := newScanner(b)
	cores.Share(len(s.routines), s.scan)
	return slices.ContainsFunc(s.routines, func(r body) bool { return r.passesHint() })
}

// Read adds to a build the functions of a binary that the namer's profile can run through, and their names to symbols.
func Read(b *elfbin.Binary, namer *built.Namer, build *built.Program, symbols profile.Symbols) error {
	r := &reader{scanner: newScanner(b), namer: namer, build: build, symbols: symbols, named: map[*profile.Symbol]built.Name{}}
	cores.Share(len(r.routines), func(from, to int) {
		r.name(from, to)
		r.scan(from, to)
	})
	build.HasTCMalloc = build.HasTCMalloc || HasTCMalloc(b)
	wanted, handlers := r.choose(), b.Handlers()
	cores.Share(len(wanted), func(from, to int) {
		g := &flowGraph{binary: b}
		for _, routine := range wanted[from:to] {
			r.dropDeadPromotions(routine, g)
			r.examine(routine, g, handlers)
		}
	})
	for _, routine := range wanted {
		r.addresses = routine.appendAddresses(r.addresses)
	}
	slices.Sort(r.addresses)
	r.addresses = slices.Compact(r.addresses)
	var err error
	if r.places, err = b.Locate(r.addresses); err != nil {
		return err
	}
	for _, routine := range wanted {
		r.addCalls(routine)
	}
	return nil
}

type reader struct {
	*scanner
	namer   *built.Namer
	build   *built.Program
	symbols profile.Symbols
	// clones has the starts of the routines that are nothing but clones. One that was folded with an original is also that.
	clones map[uint64]bool
	// places has one for each of the addresses, which are sorted.
	addresses []uint64
	places    []elfbin.Place
	named     map[*profile.Symbol]built.Name
}

// name also marks the clones, and the routines of the profile.
func (r *reader) name(from, to int) {
	for at := from; at < to; at++ {
		routine := &r.routines[at]
		for _, symbol := range routine.Names {
			name, _ := r.namer.Parse(symbol)
			routine.names = append(routine.names, name)
			routine.wanted = routine.wanted || r.namer.IsProfiled(name) || name.Copy > 0 || r.namer.MayBeProfiledAsBase(symbol)
		}
	}
}

// choose adds to the routines of the profile those that can matter without
// being in it: a stack lacks the frames of tail calls, and those above its limit.
func (r *reader) choose() (wanted []*body) {
	r.clones = map[uint64]bool{}
	calls := func(own *body, test func(c call, callee *body) bool) bool {
		return slices.ContainsFunc(own.calls, func(c call) bool { return c.routine >= 0 && test(c, &r.routines[c.routine]) })
	}
	isClone := func(_ call, callee *body) bool {
		return slices.ContainsFunc(callee.names, func(name built.Name) bool { return name.Copy > 0 })
	}
	for at := range r.routines {
		routine := &r.routines[at]
		routine.wanted = routine.wanted || routine.passesHint() || calls(routine, isClone)
		if !slices.ContainsFunc(routine.names, func(name built.Name) bool { return name.Copy == 0 }) {
			r.clones[routine.Start] = true
		}
	}
	for range tailcall.DefaultDepth {
		for at := range r.routines {
			routine := &r.routines[at]
			routine.wanted = routine.wanted ||
				calls(routine, func(c call, callee *body) bool { return c.flags&ccg.Tail != 0 && callee.wanted })
		}
	}
	for at := range r.routines {
		if routine := &r.routines[at]; routine.wanted {
			routine.number = int32(len(r.build.Functions))
			r.build.Functions = append(r.build.Functions, built.Function{Names: routine.names})
			wanted = append(wanted, routine)
		}
	}
	return wanted
}

// examine finds the invokes among a routine's calls, their settings and their incoming paths.
func (r *reader) examine(routine *body, g *flowGraph, handlers *elfbin.Handlers) {
	routine.settings, routine.incoming = map[uint64][]setting{}, map[uint64][]uint64{}
	for i, c := range routine.calls {
		if handlers.LandingPad(c.address) != 0 {
			routine.calls[i].flags |= ccg.Invoke
		}
		if routine.passesHintAt(c) {
			g.read(&routine.Routine)
			routine.settings[c.address] = g.settings(c.address, int(c.argument))
		}
	}
	for _, address := range r.callsOfSeveralCopies(routine) {
		g.read(&routine.Routine)
		routine.incoming[address] = g.incomingTo(address)
	}
}

// appendAddresses adds those whose places are needed.
func (r *body) appendAddresses(addresses []uint64) []uint64 {
	addresses = append(addresses, r.Start)
	for _, c := range r.calls {
		addresses = append(append(addresses, c.address), r.incoming[c.address]...)
		if settings := r.settings[c.address]; agreed(settings) == ccg.UnknownHint {
			for _, s := range settings {
				addresses = append(addresses, s.address)
			}
		}
	}
	return addresses
}

func (r *reader) addCalls(routine *body) {
	f := &r.build.Functions[routine.number]
	for i, name := range routine.names {
		if _, named := r.symbols[name.Function]; !named && (i == 0 || r.namer.IsProfiled(name)) {
			_, symbol := r.namer.Parse(routine.Names[i])
			r.symbols.Add(profile.Symbol{Name: symbol})
		}
	}
	f.Calls = slices.Grow(f.Calls, len(routine.calls))
	for _, c := range routine.calls {
		added := built.Call{Frames: r.framesAt(c.address), Callee: c.routine, Flags: c.flags, Hint: ccg.NoHint}
		if c.routine >= 0 {
			callee := &r.routines[c.routine]
			added.Callee = callee.number
			if !callee.wanted {
				added.Callee = built.Elsewhere
			}
		}
		if len(added.Frames) == 0 {
			added.Frames = []built.Frame{{Name: f.Names[0]}}
		}
		if c.isNew {
			added.Flags |= ccg.New
		}
		if c.argument > 0 {
			added.Hint = agreed(routine.settings[c.address])
		}
		for _, s := range routine.settings[c.address] {
			r.build.HasHints = r.build.HasHints || s.value != computed
			if s.hint() == ccg.ColdHint {
				r.build.ColdValue = max(r.build.ColdValue, uint8(s.value))
			}
		}
		f.Calls = append(f.Calls, added)
		switch {
		case !isMerged(added.Frames):
		case added.Hint == ccg.UnknownHint:
			f.Calls = r.appendUnmerged(f.Calls, added, routine.settings[c.address])
		default:
			f.Calls = r.appendIncoming(f.Calls, added, routine.incoming[c.address])
		}
	}
	if frames := r.framesAt(routine.Start); len(frames) > 0 {
		r.namer.Settle(f, frames[len(frames)-1].Name)
	} else {
		r.namer.Settle(f, f.Names[0])
	}
}

func isMerged(frames []built.Frame) bool {
	return slices.ContainsFunc(frames, func(f built.Frame) bool { return f.IsMerged() })
}

// appendUnmerged takes apart calls that share their last instructions. Each still sets its hint at its own line.
func (r *reader) appendUnmerged(calls []built.Call, merged built.Call, settings []setting) []built.Call {
	for _, s := range settings {
		merged.Frames, merged.Hint = r.framesAt(s.address), s.hint()
		if len(merged.Frames) > 0 && !isMerged(merged.Frames) {
			calls = append(calls, merged)
		}
	}
	return calls
}

func (r *reader) framesAt(address uint64) []built.Frame {
	at, _ := slices.BinarySearch(r.addresses, address)
	frames := make([]built.Frame, len(r.places[at].Frames))
	for i, f := range r.places[at].Frames {
		name, known := r.named[f.Function]
		if !known {
			symbol := *f.Function
			name, symbol.Name = r.namer.Parse(symbol.Name)
			r.named[f.Function] = name
			if (r.namer.IsProfiled(name) || name.Copy > 0) && r.symbols[name.Function] != symbol {
				r.symbols.Add(symbol)
			}
			r.namer.Saw(name)
		}
		frames[i] = built.Frame{Name: name, Line: f.Line, Column: f.Column, FunctionLine: f.Function.Line}
	}
	return frames
}
