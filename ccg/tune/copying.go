package tune

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/profile"
)

const allRunsID = "all-runs"

// Required are the remedies that every draft has, because the program comes to harm without them.
func Required() Set { return Named(uncopyableID) | Named(allRunsID) }

func withholdUncopyable(d *Draft, _ *Remedy) bool { return d.keepWithheld(d.WithoutUncopyable()) }

// withholdDisputed makes a context cold only if it is cold in every run that has it.
func withholdDisputed(d *Draft, _ *Remedy) bool { return d.keepWithheld(d.WithoutDisagreements()) }

// keepWithheld reports whether any more is withheld than before.
func (d *Draft) keepWithheld(matched *profile.Matched) bool {
	isMore := matched != d.Matched
	d.Matched = matched
	return isMore
}

// Unsafe are the remedies whose clones nothing would check. A link that replans does, since it sees the objects.
func (b *Build) Unsafe() Set {
	if b.Replanned && b.Measured.Program.MixedUp() == ccg.NoFunc {
		return 0
	}
	return b.unchecked()
}

// unchecked are the remedies that can lead to more clones, if the inputs do not show whether those would work.
// Only the functions' bodies do: a binary has no trace of a macro or a private label in inline assembly.
func (b *Build) unchecked() Set {
	program := b.Measured.Program
	isUnchecked := func(call ccg.Call) bool {
		holder := &program.Functions[call.Func]
		return holder.Copying == ccg.Unchecked && !holder.External && !holder.Dead
	}
	// Nor does a draft show what a link makes of functions that it mixes up.
	if !b.IsForecast() && program.MixedUp() == ccg.NoFunc && !slices.ContainsFunc(program.Calls, isUnchecked) {
		return 0
	}
	return All.Where(func(r *Remedy) bool { return !r.addsNoClone }) &^ b.InUse
}

// AdviceAt is the [Advice] for an obstacle, with a warning if following it could break the program.
// It advises no edit to the code that is a library's.
func AdviceAt(f *explain.Findings, o *explain.Obstacle, tried Set, library Code) string {
	advice := adviceWithout(o.Reason, tried, library)
	if o.Reason != explain.Uncopyable && f.IsNearUncopyable(o) {
		advice += " Make any such change only with a profile from ccgview tune, " +
			"as LLVM could otherwise clone a function that cannot be copied."
	}
	return advice
}

// Precaution says what a [Required] remedy is for.
func (r *Remedy) Precaution() string {
	if r.ID == allRunsID {
		return "keeps the cold hint from memory that is not cold in one of the runs"
	}
	return "keeps the link from breaking the program"
}
