// Package replay follows contexts through the calls of a program and the clones
// of a plan, to the hint that each one really gets. It does not care who made the plan.
package replay

import (
	"sync"

	"ccgview/ccg"
	"ccgview/ccg/backend"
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
	// AnyInlining allows for the link to inline a stale copy or not, at each call.
	AnyInlining bool
}

// Replay is what a plan does to every context.
type Replay struct {
	Program *ccg.Program
	Plan    *ccg.Plan
	// Contexts are the measured ones, or else the trimmed ones of the program.
	Contexts contexts.Set
	// Measured is the profile that the contexts are from, or nil.
	Measured *profile.Matched
	Options  Options
	// Fates has one for each context in order, and then the repeats.
	Fates  []Fate
	Totals Totals
	// PartlySized says that the program has the sizes of only some contexts, and that none is counted.
	PartlySized bool

	index   *contexts.Index
	fatesOf group.Table[FateID] // by allocation call
	// unmerged has what the code has for each call that the profiled build merged.
	unmerged map[profile.MergedCall]*profile.Parts
	// repeated has the context that each repeat shares its stack with.
	repeated []FateID
	// observed is nil unless the ends were seen in a build.
	observed map[allocationCopy]ccg.Hint
}

// Run replays the measured contexts, which must be bound to the program or to
// one that it only adds to, or else the program's own.
func Run(program *ccg.Program, plan *ccg.Plan, measured *profile.Matched, options Options) *Replay {
	return Start(program, measured, options)(plan)
}

// Start is [Run] for a plan that is still being made. Meanwhile another core does what needs no plan,
// which is 3% of a summary of a large link.
func Start(program *ccg.Program, measured *profile.Matched, options Options) (finish func(*ccg.Plan) *Replay) {
	r := &Replay{Program: program, Measured: measured, Options: options}
	var beside sync.WaitGroup
	beside.Go(func() {
		r.index = contexts.NewIndex(program, options.TailCallDepth)
		if measured != nil {
			r.Contexts, r.unmerged = measured.Contexts(), measured.Unmerged()
		} else {
			trimmed := contexts.NewTrimmed(r.index)
			r.Contexts, r.PartlySized = trimmed, trimmed.PartlySized
		}
		r.listFates()
	})
	return func(plan *ccg.Plan) *Replay {
		beside.Wait()
		return r.finish(plan)
	}
}

// listFates fills in all but the ends that depend on a plan.
func (r *Replay) listFates() {
	count := r.Contexts.Len()
	r.Fates = make([]Fate, count, count+count/16) // with room for the repeats
	cores.Share(len(r.Fates), func(from, to int) {
		for i := from; i < to; i++ {
			c := r.Contexts.At(i)
			r.Fates[i] = Fate{Tally: Tally{c.Count, c.Bytes, c.Usage}, Alloc: c.Alloc, Trimmed: c.Trimmed, Kind: c.Kind}
			if c.Inlined {
				r.Fates[i].Hint = backend.Passed(&r.Program.Calls[c.Alloc], ccg.None)
			}
		}
	})
}

func (r *Replay) finish(plan *ccg.Plan) *Replay {
	r.Plan = plan
	cores.Deal(len(r.Fates), func() func(from, to int) { return r.NewClimber(r.Options).replayRange })
	r.addRepeats()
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
func (r *Replay) Callers(id FateID) []ccg.Frame { return r.AppendCallers(nil, id) }

// AppendCallers is [Replay.Callers] for those who read many stacks.
func (r *Replay) AppendCallers(frames []ccg.Frame, id FateID) []ccg.Frame {
	return r.Contexts.AppendCallers(frames, r.ContextOf(id))
}

func (r *Replay) addRepeats() {
	for id := range FateID(r.Contexts.Len()) {
		if r.Fates[id].Outcome() == Hinted {
			for _, repeat := range r.Contexts.NotColdRepeats(int(id)) {
				fate := r.Fates[id]
				fate.Tally, fate.Kind, fate.Repeat = Tally{repeat.Count, repeat.Bytes, repeat.Usage}, ccg.NotCold, true
				r.Fates, r.repeated = append(r.Fates, fate), append(r.repeated, id)
			}
		}
	}
}

// replayRange finds the ends of some contexts, each from where its stack parts from the one before.
func (c *Climber) replayRange(from, to int) {
	last := -1
	for i := from; i < to; i++ {
		switch fate := &c.Fates[i]; {
		case fate.End != End{}:
			continue
		case last < 0 || c.Fates[last].Alloc != fate.Alloc:
			fate.End = c.Again(FateID(i))
		case c.stack.Decides(c.Contexts.Shared(last, i)):
			fate.End = c.Fates[last].End
		default:
			c.Contexts.Open(i, &c.stack)
			fate.End = c.replay(fate.Alloc, &c.stack, c.Contexts.Shared(last, i))
		}
		last = i
	}
}
