package tune

import (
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

	// uninlined has what the slow remedies have made of code without inlining, by the effective remedies up to them.
	uninlined map[Set]*profile.Matched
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
