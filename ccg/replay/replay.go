// Package replay follows contexts through the calls of a program and the clones
// of a plan, to the hint that each one really gets. It does not care who made the plan.
package replay

import (
	"sync"

	"ccgview/ccg"
	"ccgview/ccg/internal/cores"
	"ccgview/ccg/internal/group"
	"ccgview/ccg/internal/sites"
	"ccgview/ccg/profile"
)

// Options are what the replay must know of the link, beyond its plan.
type Options struct {
	// TailCallDepth raises the length of the chains of tail calls that are looked for.
	TailCallDepth uint
	// InlineAtLink says that the link inlines a module's own copy of a function that does not prevail.
	InlineAtLink bool
	// Unfolded runs every copy as it was planned, even if it is an alias of another.
	Unfolded bool
}

// Replay is what a plan does to every context.
type Replay struct {
	Program *ccg.Program
	Plan    *ccg.Plan
	// Measured has the full stacks of a profile. If it is nil, the contexts are the program's trimmed ones.
	Measured *profile.Matched
	Options  Options
	// Fates has one for each context in order, and then the repeats.
	Fates  []Fate
	Totals Totals
	// PartlySized says that the program has the sizes of only some contexts, and that none is counted.
	PartlySized bool

	sites   *sites.Index
	fatesOf group.Table[FateID] // by allocation call
	// repeated has the context that each repeat shares its stack with.
	repeated []FateID
	// observed is nil unless the ends were seen in a build.
	observed map[allocationCopy]Hint
}

// Run replays the measured contexts, which must be bound to the program or to
// one that it only adds to, or else the program's own.
func Run(program *ccg.Program, plan *ccg.Plan, measured *profile.Matched, options Options) *Replay {
	r := &Replay{Program: program, Plan: plan, Measured: measured, Options: options, sites: sites.NewIndex(program, options.TailCallDepth)}
	if measured != nil {
		r.replayMeasured()
	} else {
		r.replayTrimmed()
	}
	r.sum()
	return r
}

func (r *Replay) sum() {
	r.fatesOf = group.Indexes(len(r.Program.Calls), len(r.Fates), func(id FateID) int {
		if r.Fates[id].Tally.Contexts == 0 {
			return -1
		}
		return int(r.Fates[id].Alloc)
	})
	for _, id := range r.fatesOf.Values {
		r.Totals.Add(&r.Fates[id])
	}
	r.Totals.FunctionClones = len(r.Plan.Clones)
}

// FatesOf returns the contexts that end at an allocation call.
func (r *Replay) FatesOf(allocation ccg.CallID) []FateID { return r.fatesOf.Of(int(allocation)) }

// Counted returns all contexts that count, by allocation.
func (r *Replay) Counted() []FateID { return r.fatesOf.Values }

// ContextOf is the index of a fate's measured or trimmed context.
func (r *Replay) ContextOf(id FateID) int {
	if r.Fates[id].Repeat {
		return int(r.repeated[int(id)-(len(r.Fates)-len(r.repeated))])
	}
	return int(id)
}

// Callers returns the frames above a context's allocation, as far as they are known.
func (r *Replay) Callers(id FateID) []ccg.Frame { return r.stack(id).All() }

func (r *Replay) stack(id FateID) *sites.Stack {
	if r.Measured != nil {
		return &sites.Stack{Rest: new(r.Measured.Model.Callers(r.ContextOf(id))), Complete: true}
	}
	// A context that went to an inlined copy of its allocation has given that call some of its callers.
	context := &r.Program.Contexts[id]
	inlined := len(r.Program.Calls[r.Fates[id].Alloc].Frames()) - len(r.Program.Calls[context.Alloc].Frames())
	return &sites.Stack{Frames: context.Callers[min(max(inlined, 0), len(context.Callers)):]}
}

func (r *Replay) replayMeasured() {
	model := r.Measured.Model
	c := r.NewClimber(r.Options)
	r.Fates = make([]Fate, model.Len())
	var s sites.Stack
	var cursor profile.Cursor
	for i := range r.Fates {
		fate := &r.Fates[i]
		*fate = r.measuredFate(i)
		if i > 0 && r.Fates[i-1].Alloc == fate.Alloc && s.Decides(model.Shared(i)) {
			fate.End = r.Fates[i-1].End
			continue
		}
		cursor = model.Callers(i)
		s = sites.Stack{Frames: s.Frames[:0], Rest: &cursor, Complete: true}
		fate.End = c.replay(fate.Alloc, &s)
	}
	r.addRepeats()
}

func (r *Replay) measuredFate(i int) Fate {
	m := r.Measured
	return Fate{Tally: Tally{1, m.Model.Measure(i).Bytes}, Alloc: m.Model.Allocation(i), Trimmed: m.Trimmed[i], Kind: m.Kinds[i]}
}

func (r *Replay) addRepeats() {
	for id := range FateID(r.Measured.Model.Len()) {
		if fate := r.Fates[id]; fate.Outcome() == Hinted {
			for _, bytes := range r.Measured.NotColdRepeats(int(id)) {
				fate.Tally.Bytes, fate.Kind, fate.Repeat = bytes, ccg.NotCold, true
				r.Fates, r.repeated = append(r.Fates, fate), append(r.repeated, id)
			}
		}
	}
}

func (r *Replay) replayTrimmed() {
	contexts := r.Program.Contexts
	r.Fates = make([]Fate, len(contexts))
	var owners map[uint64]FateID
	var beside sync.WaitGroup
	beside.Go(func() { owners = repeatedHashes(contexts) })
	cores.Share(len(contexts), func(from, to int) {
		c := r.NewClimber(r.Options)
		for i := from; i < to; i++ {
			context := &contexts[i]
			r.Fates[i] = Fate{Alloc: context.Alloc, Trimmed: ccg.ContextID(i), Kind: context.Kind, End: c.Trimmed(context)}
		}
	})
	beside.Wait()
	r.countOnce(owners)
}
