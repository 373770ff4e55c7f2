package tune

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/load/link"
	"ccgview/ccg/profile"
)

// Draft is what the compiler would make of a build with some remedies.
type Draft struct {
	// Matched has the program. Its contexts keep their measured kinds.
	*profile.Matched
	// Set has the remedies that were asked for and those in use, and Effective those that changed something.
	Set, Effective Set

	// InlinesAtLink says that the compiler leaves inlining to the link.
	InlinesAtLink bool

	build *Build
	// idle are effective remedies that change only the profile, and no call. The search keeps them without a trial of their own.
	idle    Set
	imports link.ImportOptions
	// guesses are those of [Draft.guessCallees]. Only the profile needs them, so a trial has none.
	guesses map[profile.Frame][]uint64
	// listsStaticCall says that a call is listed which only keep-arguments is sure to save.
	listsStaticCall, keepsArguments bool
	// isUnsure says that the build may get wrong hints which no run of the draft would show.
	isUnsure bool
	// The rest is what the profile needs.
	moves    profile.Moves
	lines    profile.Moves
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
	d.Matched, d.Set, d.withheld = d.Editable(), set&^b.Compiler.Lacks()|b.InUse, withheld
	d.apply(d.Set&^early | Required())
	d.Set |= d.Effective
	return &d
}

// changesAnything reports whether a remedy would be effective beside some others.
func (b *Build) changesAnything(r *Remedy, others Set) bool {
	early := b.beforeWithholding(others | r.Set())
	if !early.Has(r) {
		return b.draft(others|r.Set(), nil).Effective.Has(r)
	}
	// The remedies after it have no say in that.
	d := b.newDraft(early)
	d.apply(early & (r.Set() - 1))
	return r.apply(d, r)
}

// newDraft has yet to apply its remedies.
func (b *Build) newDraft(set Set) *Draft {
	d := &Draft{Matched: b.Measured.Editable(), Set: set, build: b}
	d.InlinesAtLink = d.Set&Named(lateInliningID) != 0 && !b.FullLTO
	d.keepsArguments = d.Set&Named(keepArgumentsID) != 0
	d.imports = link.ImportOptions{ImportLimit: link.DefaultImportLimit, Uninlined: d.InlinesAtLink}
	return d
}

func (b *Build) prepare(set Set) *Draft {
	d := b.newDraft(set)
	d.apply(set)
	if len(d.lines) > 0 && !d.hasCallAt(d.lines) {
		d.idle = Named(linesID)
	}
	return d
}

// hasCallAt reports whether the compiler would match a call at one of the places that are moved.
func (d *Draft) hasCallAt(moves profile.Moves) bool {
	isMoved := func(frame ccg.Frame) bool {
		place, _ := d.Model.Frames().Place(frame)
		return moves.Of(place) != place
	}
	return slices.ContainsFunc(d.Program.Calls, func(call ccg.Call) bool {
		return (len(call.Stack) > 0 || call.Flags&ccg.New != 0) && slices.ContainsFunc(call.Frames(), isMoved)
	})
}

func (d *Draft) apply(set Set) {
	for r := range set.Remedies() {
		if r.apply(d, r) {
			d.Effective |= r.Set()
		}
	}
}

// remember applies a slow remedy, which changes only the Matched, unless an earlier draft shows what comes of it.
// Where the compiler inlines, the effective remedies do not tell that. It saves two fifths of tuning cppcheck.
func (d *Draft) remember(r *Remedy, apply func()) {
	if !d.InlinesAtLink {
		apply()
		return
	}
	known, key := d.build.uninlined, d.Effective|r.Set()
	if known[key] == nil {
		apply()
		known[key] = d.Matched
	}
	d.Matched = known[key].Editable()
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
