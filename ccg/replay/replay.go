// Package replay follows contexts through the calls of a program and the clones
// of a plan, to the hint that each one really gets. It does not care who made the plan.
package replay

import (
	"sync"

	"ccgview/ccg"
	"ccgview/ccg/contexts"
	"ccgview/ccg/internal/cores"
	"ccgview/ccg/internal/group"
	"ccgview/ccg/profile"
)

// Options are what the replay must know of the link, beyond its plan.
type Options struct {
	// TailCallDepth raises the length of the chains of tail calls that are looked for.
	TailCallDepth uint
	// InlineAtLink says that the link inlines a module's own copy of a function that does not prevail.
	InlineAtLink bool
	// Unshadowed runs the copy that prevails, even where the link inlines another.
	Unshadowed bool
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

	sites   *contexts.Index
	fatesOf group.Table[FateID] // by allocation call
	// repeated has the context that each repeat shares its stack with.
	repeated []FateID
	// observed is nil unless the ends were seen in a build.
	observed map[allocationCopy]Hint
}

// Run replays the measured contexts, which must be bound to the program or to
// one that it only adds to, or else the program's own.
func Run(program *ccg.Program, plan *ccg.Plan, measured *profile.Matched, options Options) *Replay {
	return Start(program, measured, options)(plan)
}

// Start is [Run] for a plan that is still being made. Meanwhile another core does what needs no plan.
func Start(program *ccg.Program, measured *profile.Matched, options Options) (finish func(*ccg.Plan) *Replay) {
	r := &Replay{Program: program, Measured: measured, Options: options}
	var beside sync.WaitGroup
	beside.Go(func() {
		r.sites = contexts.NewIndex(program, options.TailCallDepth)
		r.listFates()
	})
	return func(plan *ccg.Plan) *Replay {
		beside.Wait()
		return r.finish(plan)
	}
}

// listFates fills in all but their ends.
func (r *Replay) listFates() {
	if m := r.Measured; m != nil {
		r.Fates = make([]Fate, m.Model.Len())
		for i := range r.Fates {
			r.Fates[i] = Fate{Tally: Tally{1, m.Bytes(i)}, Alloc: m.Model.Allocation(i), Trimmed: m.Trimmed[i], Kind: m.Kinds[i]}
		}
		return
	}
	contexts := r.Program.Contexts
	r.Fates = make([]Fate, len(contexts))
	for i := range contexts {
		r.Fates[i] = Fate{Alloc: contexts[i].Alloc, Trimmed: ccg.ContextID(i), Kind: contexts[i].Kind}
	}
	r.countOnce(repeatedHashes(contexts))
}

func (r *Replay) finish(plan *ccg.Plan) *Replay {
	r.Plan = plan
	cores.Deal(len(r.Fates), func() func(from, to int) {
		c := r.NewClimber(r.Options)
		if r.Measured != nil {
			return c.replayMeasured
		}
		return c.replayTrimmed
	})
	if r.Measured != nil {
		r.addRepeats()
	}
	r.sum()
	return r
}

func (r *Replay) sum() {
	r.fatesOf = group.Indexes(len(r.Program.Calls), len(r.Fates), func(id FateID) int {
		if r.Fates[id].Tally.Contexts == 0 {
			return -1
		}
		r.Totals.Add(&r.Fates[id])
		return int(r.Fates[id].Alloc)
	})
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
func (r *Replay) Callers(id FateID) []ccg.Frame { return new(reader).open(r, id).All() }

// FetchAhead is for a loop that is about to read the stack of ids[at]. Now and then it brings the next few into the processor's cache.
func (r *Replay) FetchAhead(ids []FateID, at int) {
	if r.Measured != nil && at%fetchedAtOnce == 0 {
		for _, id := range ids[at:min(at+fetchedAtOnce, len(ids))] {
			context := r.ContextOf(id)
			r.Measured.Model.Fetch(context, context+1)
		}
	}
}

const fetchedAtOnce = 32

// reader has the buffers for reading one stack after another.
type reader struct {
	stack    contexts.Stack
	measured profile.Reader
}

// open returns the stack of a context, which is good until the next call.
func (b *reader) open(r *Replay, id FateID) *contexts.Stack {
	if r.Measured != nil {
		model, context := r.Measured.Model, r.ContextOf(id)
		kept := b.measured.Open(model, context)
		b.stack = contexts.Stack{Frames: b.stack.Frames[:kept], Rest: &b.measured, Complete: model.IsWhole(context)}
		return &b.stack
	}
	context := &r.Program.Contexts[id]
	b.stack = contexts.Stack{Frames: context.Callers}
	// A context that went to an inlined copy of its allocation has given that call some of its callers.
	if moved := r.Fates[id].Alloc; moved != context.Alloc {
		inlined := len(r.Program.Calls[moved].Frames()) - len(r.Program.Calls[context.Alloc].Frames())
		b.stack.Frames = context.Callers[min(max(inlined, 0), len(context.Callers)):]
	}
	return &b.stack
}

func (r *Replay) addRepeats() {
	for id := range FateID(r.Measured.Model.Len()) {
		if r.Measured.Kinds[id] == ccg.Cold && r.Fates[id].Outcome() == Hinted {
			for _, bytes := range r.Measured.NotColdRepeats(int(id)) {
				fate := r.Fates[id]
				fate.Tally.Bytes, fate.Kind, fate.Repeat = bytes, ccg.NotCold, true
				r.Fates, r.repeated = append(r.Fates, fate), append(r.repeated, id)
			}
		}
	}
}

func (c *Climber) replayMeasured(from, to int) {
	fates, model := c.Fates, c.Measured.Model
	for i := from; i < to; i++ {
		if (i-from)%fetchedAtOnce == 0 && c.Plan.Hints(fates[i].Alloc) {
			model.Fetch(i, min(i+fetchedAtOnce, to))
		}
		switch fate := &fates[i]; {
		case i == from || fates[i-1].Alloc != fate.Alloc:
			fate.End = c.Again(FateID(i))
		case c.climbed.stack.Decides(model.Shared(i)):
			fate.End = fates[i-1].End
		default:
			fate.End = c.replay(fate.Alloc, c.climbed.open(c.Replay, FateID(i)), model.Shared(i))
		}
	}
}

func (c *Climber) replayTrimmed(from, to int) {
	var before []ccg.Frame
	for i := from; i < to; i++ {
		// One that went to an inlined copy of its allocation has its end already.
		if context := &c.Program.Contexts[i]; c.Fates[i].Alloc == context.Alloc {
			c.Fates[i].End = c.replay(context.Alloc, &contexts.Stack{Frames: context.Callers}, contexts.Shared(before, context.Callers))
			before = context.Callers
		}
	}
}
