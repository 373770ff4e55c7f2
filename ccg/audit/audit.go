// Package audit says what a build really does with each measured context. It
// follows the profile's stacks through the calls of the finished code, and
// gives the result as a program, a plan and their replay.
package audit

import (
	"slices"
	"sync"

	"ccgview/ccg"
	"ccgview/ccg/built"
	"ccgview/ccg/profile"
	"ccgview/ccg/replay"
)

// Trace is where each context of a profile ends in a build. It holds at any thresholds.
type Trace struct {
	*index
	// ends are by the identity of a context.
	ends []end
	// readings are the calls of the build that have frames of the profile.
	readings []*reading
	// Stale has the places that the model has moved frames to, and that the build was not compiled with.
	Stale map[profile.Frame]bool
}

// Follow takes every context of a model, which is not bound to code, through a valid build. Symbols may be nil.
func Follow(build *built.Program, model *profile.Model, symbols profile.Symbols) *Trace {
	t := &Trace{index: newIndex(build, model), ends: make([]end, model.Identities())}
	t.symbols = symbols
	ends := make([]end, model.Len())
	// Their number decides the order of the loose readings, and so must not depend on the machine.
	var followers [4]*follower
	var running sync.WaitGroup
	for i := range followers {
		followers[i] = newFollower(t.index)
		// Allocations differ much in their depth, so each follower takes every few chunks.
		const chunk = 4096
		running.Go(func() {
			for from := i * chunk; from < len(ends); from += len(followers) * chunk {
				followers[i].followAll(ends, from, min(from+chunk, len(ends)))
			}
		})
	}
	running.Wait()
	for i, e := range ends {
		t.ends[model.Identity(i)] = e
	}
	t.readings = slices.Clip(t.profiled)
	for _, f := range followers {
		t.readings = append(t.readings, f.loose...)
	}
	return t
}

// Audit is a trace in terms of a program from before cloning.
type Audit struct {
	Model *profile.Model
	Plan  *ccg.Plan
	// Ends and Doubts have one for each of the model's contexts.
	Ends   []replay.End
	Doubts []Doubt
	// Clones counts those of the build, also of functions that the program lacks.
	Clones int
}

// Alone makes the program from the build itself.
func (t *Trace) Alone() (*Audit, error) {
	l := lift(t.index, t.readings)
	for _, clone := range t.build.Clones {
		l.function(clone.Function)
	}
	for i := range t.model.Len() {
		if own, call := t.passesOwnHint(i), t.ends[t.model.Identity(i)].call; own != 0 && call != nil {
			l.program.Calls[l.allocations[call]].Flags |= own
		}
	}
	return t.Onto(t.model.BindAt(l.program, t.movedFrames(), func(i int) ccg.CallID {
		if call := t.ends[t.model.Identity(i)].call; call != nil {
			return l.allocations[call]
		}
		return ccg.NoCall
	}))
}

// passesOwnHint has the flags of a context whose allocation passed a hint already in the profiled program.
func (x *index) passesOwnHint(context int) ccg.CallFlags {
	return x.model.Program().Calls[x.model.Allocation(context)].Flags & ccg.PassesHint
}

// movedFrames are those that only a call at another line was found for. If any copy
// of the function has a frame at its old place, that call was merged or dropped, and not edited.
func (t *Trace) movedFrames() (moved []ccg.Frame) {
	inPlace := make([]bool, len(t.frames))
	for _, calls := range t.own {
		for i := range calls {
			for _, frame := range calls[i].frames {
				if frame != notProfiled {
					inPlace[frame] = true
				}
			}
		}
	}
	for _, r := range t.readings {
		for _, frame := range r.frames {
			if r.moved && !inPlace[frame] {
				moved = append(moved, frame)
			}
		}
	}
	for frame := range t.frames {
		if t.Stale[t.frames[frame].Frame] {
			moved = append(moved, ccg.Frame(frame))
		}
	}
	return moved
}

// Onto takes the same profile, bound to the code that the build was made from.
func (t *Trace) Onto(bound *profile.Model) (*Audit, error) {
	program := bound.Program()
	frameIn := framesIn(program, t.model.Program().StackIDs)
	plan, err := readPlan(t.index, program, frameIn, t.readings)
	if err != nil {
		return nil, err
	}
	a := &Audit{bound, plan, make([]replay.End, bound.Len()), make([]Doubt, bound.Len()), t.build.CloneCount()}
	for i := range a.Ends {
		e := t.ends[bound.Identity(i)]
		if e.Kind != Certain {
			a.Ends[i], a.Doubts[i] = replay.End{Hint: ccg.UnknownHint, Copy: replay.SeveralCopies}, Doubt{e.Kind, frameIn[e.Frame]}
			continue
		}
		a.Ends[i].Hint = e.call.Hint
		call := &program.Calls[bound.Allocation(i)]
		holder := max(len(call.Source), len(call.Frames())) - 1
		if holder >= 0 && holder < len(e.call.copies) && e.call.copies[holder] < plan.Copies(call.Func) {
			a.Ends[i].Copy = e.call.copies[holder]
		}
	}
	return a, nil
}

// Replay gives the fates of the contexts, which must be those of the audit's model.
func (a *Audit) Replay(measured *profile.Matched) *replay.Replay {
	r := replay.Observe(a.Plan, measured, a.Ends)
	r.Totals.FunctionClones = a.Clones
	return r
}

// Match classifies and trims the contexts of an audit that has no code, as the compiler would have.
func (a *Audit) Match(t profile.Thresholds) *profile.Matched {
	measured := a.Model.Match(t, false)
	for i, end := range a.Ends {
		// An allocation counts as hinted at once only if the build bears that out.
		if call := &measured.Program.Calls[a.Model.Allocation(i)]; call.Hint != kindOf(end.Hint) {
			call.Hint = ccg.None
		}
	}
	return measured
}

// kindOf is the decision that a hint shows.
func kindOf(hint ccg.Hint) ccg.Kind {
	switch hint {
	case ccg.ColdHint:
		return ccg.Cold
	case ccg.NotColdHint:
		return ccg.NotCold
	}
	return ccg.None
}
