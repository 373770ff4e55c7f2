package tune

import (
	"math"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/edits"
	"ccgview/ccg/load/link"
	"ccgview/ccg/profile"
)

// Build is a program as it is compiled now.
type Build struct {
	Measured *profile.Matched
	// Outlook may be nil.
	Outlook *link.Outlook
	// Compiler is the oldest that made one of the objects.
	Compiler Compiler
	// InUse are the remedies that it has already.
	InUse Set
	// InlinesAtLink says that the compiler has inlined nothing.
	InlinesAtLink bool
	// FullLTO says that the link clones one merged module. That promotes no call, and inlines before it clones.
	FullLTO bool
	// Compiled are the moves that the profile lacks, and that the one had which the code was compiled with.
	Compiled profile.Moves
	// Edits are those that the source has had beyond that. Moved is the profile at the new lines, bound to the code.
	Edits edits.Edits
	Moved *profile.Model
	// Replanned says that each link will call ccgview replan.
	Replanned bool

	// uninlined is by the remedies that were applied before late inlining.
	uninlined map[Set]*profile.Model
	// prepared is the latest draft as it was before withholding.
	prepared *Draft
}

// IsForecast reports whether the program is made from the profile, and so lacks what only code shows.
func (b *Build) IsForecast() bool { return b.Measured.Program.Origin == ccg.FromProfile }

// needsPermission is also true of late inlining under PGO, whose profile would no longer fit the code.
func (b *Build) needsPermission(r *Remedy) bool {
	return r.NeedsPermission || r.ID == lateInliningID && b.Outlook != nil && b.Outlook.HasPGO
}

// cannotJudge is true of the remedies whose effect a forecast would only guess.
func (b *Build) cannotJudge(r *Remedy) bool {
	return b.IsForecast() && (r.ID == withholdID || r.ID == keepNotColdID) || b.hidesIndirectCalls() && !r.IsRepair()
}

// hidesIndirectCalls reports whether a call with one target is taken for a direct one.
func (b *Build) hidesIndirectCalls() bool {
	return b.IsForecast() && !b.Measured.Model.Frames().HaveInstructions()
}

// FindInUse sets InUse from the options that the build is said to have, as far as its code bears them out.
func (b *Build) FindInUse(options []string) {
	b.InUse = All.Where(func(r *Remedy) bool {
		isMissing := func(option string) bool { return !slices.Contains(options, option) }
		switch {
		case r.ID == lateInliningID:
			return b.InlinesAtLink
		case r.IsRepair(), b.Compiler.Lacks().Has(r), r.NeedsPermission && b.IsForecast():
			return false
		case r.ID == infallibleID && slices.ContainsFunc(b.Measured.Program.Calls, isInvokedNew),
			r.ID == localTargetsID && b.Outlook != nil && slices.ContainsFunc(b.Outlook.Functions, link.Placed.NeedsSplit):
			return false
		}
		return !slices.ContainsFunc(slices.Concat(r.Compile, r.Link, r.Driver), isMissing)
	})
}

func isInvokedNew(call ccg.Call) bool { return call.Flags&(ccg.New|ccg.Invoke) == ccg.New|ccg.Invoke }

// Draft is what the compiler would make of a build with some remedies.
type Draft struct {
	// Matched has the program. Its contexts keep their measured kinds.
	*profile.Matched
	// Set has the remedies that were asked for and those in use, and Effective those that changed something.
	Set, Effective Set

	// InlinesAtLink says that the compiler leaves inlining to the link.
	InlinesAtLink bool

	build   *Build
	imports link.ImportOptions
	// guesses are those of [Draft.guessCallees]. Only the profile needs them, so a trial has none.
	guesses map[profile.Frame][]uint64
	// listsStaticCall says that a call is listed which only keep-arguments is sure to save.
	listsStaticCall, keepsArguments bool
	// isUnsure says that the build may get wrong hints which no run of the draft would show.
	isUnsure bool
	// The rest is what the profile needs.
	moves    profile.Moves
	lines    map[profile.Frame]bool
	inlined  []inlinedCall
	withheld map[int]bool
}

type inlinedCall struct {
	places    []profile.Frame
	allocates bool
}

// beforeWithholding are the remedies of a draft that are applied before any context is withheld.
func (b *Build) beforeWithholding(set Set) Set {
	return (set&^b.Compiler.Lacks() | b.InUse) & (Named(withholdID) - 1)
}

// draft applies the remedies. Withheld are contexts of the draft that the same set gives without any.
func (b *Build) draft(set Set, withheld map[int]bool) *Draft {
	// The search withholds many times under the same remedies.
	early := b.beforeWithholding(set)
	if b.prepared == nil || b.prepared.Set != early {
		b.prepared = b.prepare(early)
	}
	d := *b.prepared
	d.Matched, d.Set, d.withheld = editable(d.Matched), set&^b.Compiler.Lacks()|b.InUse, withheld
	d.apply(d.Set&^early | Required())
	d.Set |= d.Effective
	return &d
}

func (b *Build) prepare(set Set) *Draft {
	d := &Draft{Matched: editable(b.Measured), Set: set, build: b}
	d.InlinesAtLink = d.Set&Named(lateInliningID) != 0 && !b.FullLTO
	d.keepsArguments = d.Set&Named(keepArgumentsID) != 0
	d.imports = link.ImportOptions{ImportLimit: link.DefaultImportLimit, Uninlined: d.InlinesAtLink}
	d.apply(set)
	return d
}

// editable has the same contexts, in a program whose calls are its own.
func editable(matched *profile.Matched) *profile.Matched {
	program := *matched.Program
	program.Calls = slices.Clone(program.Calls)
	return matched.Onto(&program, nil)
}

func (d *Draft) apply(set Set) {
	for r := range set.Remedies() {
		if r.apply(d, r) {
			d.Effective |= r.Set()
		}
	}
}

// guessCallees has those of the calls that may be indirect, for all that the program shows.
// The compiler ignores the callees of a direct call, and only inlining may have made one direct.
func (d *Draft) guessCallees() map[profile.Frame][]uint64 {
	if !d.InlinesAtLink || d.build.InlinesAtLink || d.build.Compiler.Lacks()&Named(calleesID) != 0 {
		return nil
	}
	guesses := d.rankCallees()
	for place := range d.indirectCalls() {
		delete(guesses, place)
	}
	return guesses
}

// isEstimate reports whether the compiler's code, or the order of its ties, may differ from the draft's.
func (d *Draft) isEstimate() bool {
	changesInlining := d.Effective&(Named(lateInliningID)|Named(infallibleID)) != 0
	return changesInlining || len(d.moves) > 0 || d.Effective != 0 && d.Program.HasUncheckedTies()
}

// rematch matches some allocations anew.
func (d *Draft) rematch(model *profile.Model, wanted func(ccg.CallID) bool) {
	program := *d.Program
	d.Matched = d.Rematch(model, &program, d.Thresholds, wanted)
}

// restore gives their metadata to the calls that lack it and pass a test, and returns those.
func (d *Draft) restore(model *profile.Model, test func(*ccg.Call) bool) (restored []*ccg.Call) {
	wanted := map[ccg.CallID]bool{}
	for id := range ccg.CallID(len(d.Program.Calls)) {
		call := &d.Program.Calls[id]
		hasGap := func(frame ccg.Frame) bool { return model.Frames().Gap(frame) != profile.NoGap }
		lacksMetadata := len(call.Stack) < len(call.Frames()) && call.Flags&ccg.Promoted == 0 && !model.IsStandIn(id)
		if lacksMetadata && !slices.ContainsFunc(call.Frames(), hasGap) && test(call) {
			call.Stack, wanted[id], restored = call.Frames(), true, append(restored, call)
		}
	}
	if len(restored) > 0 || model != d.Model {
		d.rematch(model, func(id ccg.CallID) bool { return wanted[id] })
	}
	return restored
}

// isUnwound reports whether inlining would take a call's metadata again.
func isUnwound(call *ccg.Call) bool {
	return call.Flags&ccg.Unwound != 0 || len(call.Frames()) > 1 && len(call.Stack) == 0 && call.Flags&(ccg.Invoke|ccg.Ambiguous) != 0
}

func matchLines(d *Draft, _ *Remedy) bool {
	model, frames := d.Model.Edit().MatchLines()
	if len(frames) == 0 {
		return false
	}
	d.lines = map[profile.Frame]bool{}
	for _, frame := range frames {
		place, _ := model.Frames().Place(frame)
		d.lines[place] = true
	}
	hadNoLine := func(frame ccg.Frame) bool { return d.Model.Frames().Gap(frame) == profile.NoLine }
	d.restore(model, func(call *ccg.Call) bool { return !isUnwound(call) && slices.ContainsFunc(call.Frames(), hadNoLine) })
	return true
}

func listInlined(d *Draft, _ *Remedy) bool {
	if d.build.IsForecast() || d.InlinesAtLink {
		return false
	}
	wasCalled := d.Model.Frames().NotInlined()
	for _, call := range d.restore(d.Model, func(call *ccg.Call) bool {
		frames := call.Frames()
		// Nothing shows whether the call of a static function would be rebuilt, and lose its metadata again.
		staysListed := !isUnwound(call) && (d.keepsArguments || !d.callsStatic(call))
		return staysListed && slices.ContainsFunc(frames[:len(frames)-1], func(frame ccg.Frame) bool { return wasCalled[frame] })
	}) {
		d.listsStaticCall = d.listsStaticCall || d.callsStatic(call)
		d.list(call.Frames(), call.Flags&ccg.New != 0)
	}
	return len(d.inlined) > 0
}

// list has a call matched in every function that it is inlined through.
func (d *Draft) list(frames []ccg.Frame, allocates bool) {
	listed := inlinedCall{allocates: allocates}
	for _, frame := range frames {
		place, known := d.Model.Frames().Place(frame)
		if !known {
			return
		}
		listed.places = append(listed.places, place)
	}
	d.inlined = append(d.inlined, listed)
}

// listAsIfInlined prepares the profile for some functions to be inlined before it is matched, if they are small.
func (d *Draft) listAsIfInlined(functions map[ccg.FuncID]bool) {
	const smallEnough = 150
	own := map[ccg.FuncID][]*ccg.Call{}
	for i := range d.Program.Calls {
		call := &d.Program.Calls[i]
		if functions[call.Func] && len(call.Frames()) > 0 && d.build.Outlook.IsWithin(d.guidOf(call.Func), smallEnough) {
			own[call.Func] = append(own[call.Func], call)
		}
	}
	for i := range d.Program.Calls {
		caller := &d.Program.Calls[i]
		for _, call := range own[caller.Callee] {
			if len(caller.Frames()) > 0 && caller.Func != call.Func {
				d.list(slices.Concat(call.Frames(), caller.Frames()), call.Flags&ccg.New != 0)
			}
		}
	}
}

func inlineLate(d *Draft, _ *Remedy) bool {
	if d.build.InlinesAtLink || !d.InlinesAtLink {
		return false
	}
	b := d.build
	if b.uninlined == nil {
		b.uninlined = map[Set]*profile.Model{}
	}
	if b.uninlined[d.Effective] == nil {
		b.uninlined[d.Effective] = d.Model.Edit().Uninline(d.Program, b.Outlook)
	}
	d.Matched = b.uninlined[d.Effective].Match(d.Thresholds, false)
	if !b.Compiler.isBefore(firstWithDisable) {
		d.restoreStaticCalls()
	}
	return true
}

func keepArguments(d *Draft, _ *Remedy) bool {
	if d.build.IsForecast() || d.InlinesAtLink {
		return false
	}
	return d.restoreStaticCalls() || d.listsStaticCall
}

// restoreStaticCalls restores the calls of static functions that were compiled with the profile.
func (d *Draft) restoreStaticCalls() bool {
	matched := map[ccg.FuncID]bool{}
	for i := range d.Program.Calls {
		if call := &d.Program.Calls[i]; len(call.Stack) > 0 || call.Hint != ccg.None {
			matched[call.Func] = true
		}
	}
	return len(d.restore(d.Model, func(call *ccg.Call) bool {
		return matched[call.Callee] && d.callsStatic(call) && len(call.Stack) == 0 && !isUnwound(call)
	})) > 0
}

// callsStatic goes by the summary, which hashes the name of a static function together with its file's.
func (d *Draft) callsStatic(call *ccg.Call) bool {
	if call.Callee == ccg.NoFunc {
		return false
	}
	f := &d.Program.Functions[call.Callee]
	return f.GUID != 0 && f.GUID != profile.GUID(f.Name)
}

// makeInfallible also saves an allocation's metadata, which inlining takes only from a call that may throw.
func makeInfallible(d *Draft, r *Remedy) bool {
	calls, lost := d.Program.Calls, map[*ccg.Call]bool{}
	shrunk := map[ccg.FuncID]bool{}
	for i := range calls {
		if call := &calls[i]; isInvokedNew(*call) {
			lost[call] = call.Flags&(ccg.Ambiguous|ccg.Unwound) != 0
			call.Flags, shrunk[call.Func] = call.Flags&^(r.clears|ccg.Unwound), true
			// Smaller code is inlined in other ways, which only late inlining rules out.
			mayBeInlined := len(call.Frames()) > 1 || d.build.Outlook.IsWithin(d.guidOf(call.Func), math.MaxUint32-1)
			d.isUnsure = d.isUnsure || mayBeInlined && !d.InlinesAtLink && len(d.Program.Contexts) > 0
		}
	}
	d.restore(d.Model, func(call *ccg.Call) bool { return lost[call] })
	if !d.InlinesAtLink {
		d.listAsIfInlined(shrunk) // They lose their code for exceptions.
	}
	return len(shrunk) > 0
}

func clearFlags(d *Draft, r *Remedy) bool {
	// Kinds has those of the calls that lose the flags, by where they are written.
	kinds := map[ccg.Frame]ccg.Kind{}
	found := false
	for i := range d.Program.Calls {
		call := &d.Program.Calls[i]
		if call.Flags&r.clears == 0 {
			continue
		}
		call.Flags, found = call.Flags&^r.clears, true
		if frames := call.Frames(); d.build.IsForecast() && len(frames) > 0 {
			kinds[frames[0]] |= call.Hint
			// A forecast does not show what the link makes of an allocation of both kinds.
			d.isUnsure = d.isUnsure || kinds[frames[0]] == ccg.Mixed || call.Flags&ccg.Ambiguous != 0
		}
	}
	return found
}

func keepNotCold(d *Draft, r *Remedy) bool {
	// The code has those contexts already, unless another remedy has made it anew.
	if d.build.InUse.Has(r) && d.Effective == 0 || len(d.Program.Contexts) == 0 {
		return false
	}
	listed := map[ccg.CallID]bool{}
	for i := range d.Program.Contexts {
		listed[d.Program.Contexts[i].Alloc] = true
	}
	d.Thresholds.KeepAllNotColdContexts = true
	d.rematch(d.Model, d.Model.Edit().WithInlinedCopies(listed))
	return true
}

func withhold(d *Draft, _ *Remedy) bool {
	if len(d.withheld) == 0 {
		return false
	}
	changed := map[ccg.CallID]bool{}
	for i := range d.withheld {
		changed[d.Model.Allocation(i)] = true
	}
	wanted := d.Model.Edit().WithInlinedCopies(changed)
	d.rematch(d.Model.Edit().Withhold(d.withheld), wanted)
	for id := range ccg.CallID(len(d.Program.Calls)) {
		call := &d.Program.Calls[id]
		if wanted(id) && len(call.Frames()) > 1 && call.Flags&ccg.Ambiguous != 0 && !d.build.Compiler.isBefore(firstWithPruning) {
			// The compiler prunes not-cold contexts before it inlines, and the draft only afterwards.
			d.isUnsure = d.isUnsure || !d.Thresholds.KeepAllNotColdContexts
		}
	}
	return true
}
