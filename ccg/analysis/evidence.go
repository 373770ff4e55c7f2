package analysis

import (
	"fmt"
	"strings"

	"ccgview/ccg/internal/wording"
	"ccgview/ccg/profile"
	"ccgview/ccg/tune"
	"ccgview/ccg/view"
)

// Evidence is what an analysis goes by. It has all that differs between the kinds, so that nothing else asks for the kind.
type Evidence struct {
	// HasProfile says that the contexts are a profile's whole stacks, and not the code's trimmed ones.
	HasProfile bool
	// IsPrediction says that ccgview has matched the profile, and not the compiler.
	IsPrediction bool
	// Unseen are the steps of a build whose losses it mostly hides.
	Unseen []view.BuildStage
	// Caption, if any, goes under a drawing that travels alone.
	Caption string

	// hasCode says that the program is the compiler's, and not made from the profile.
	hasCode bool
	// isLinked says that the hints were read from a finished program.
	isLinked bool
	// claim lacks what depends on the figures, and caveat words that.
	claim  view.Claim
	caveat func(*Analysis) string
	// moves starts the sentence on live bytes, if that is only a bound.
	moves string
	// whose narrows down the contexts that the claim is about.
	whose string
	// toBuildBestPlan says what that lacks. It is empty if the inputs are enough.
	toBuildBestPlan string
}

// Claim words the headline as strongly as the evidence allows.
func (a *Analysis) Claim() view.Claim {
	c := a.Evidence.claim
	c.Breakage = a.breakage()
	c.Worth, c.WorthNote = a.worth()
	c.Caveat = sentences(a.besideBuild(), a.tieCaveat(), c.Caveat, a.otherRunCaveat(), a.Evidence.caveat(a))
	if len(a.resolved) > 0 || a.Fixes != 0 && a.Evidence.hasCode {
		c.After = "would be hinted"
	}
	if a.Options.BestPlan {
		c.After = strings.Replace(c.After, "will be", "would be", 1) + " by the best plan"
	} else if c.Before != "" {
		c.After += " by LLVM's plan" // The bound does not hold for the best one.
	}
	c.After = a.Evidence.whose + c.After + a.AddedWrongHints()
	return c
}

// sentences joins those that are not empty.
func sentences(all ...string) (text string) {
	for _, sentence := range all {
		text = strings.TrimSpace(text + " " + sentence)
	}
	return text
}

// AddedWrongHints words what the fixes add, for the end of a headline.
func (a *Analysis) AddedWrongHints() string {
	before, after := a.beforeFixes, a.Totals
	if a.Fixes == 0 || !tune.AddsWrongHints(before, after) {
		return ""
	}
	verb := "grow"
	if after.MaybeWronglyHintedBytes > 0 {
		verb = "may grow"
	}
	return fmt.Sprintf(", and wrong hints %s from %s to %s",
		verb, wording.Bytes(before.WronglyHintedBytes), wording.Bytes(after.WronglyHintedBytes+after.MaybeWronglyHintedBytes))
}

// otherRunCaveat is empty unless a build is checked against a run that it was not compiled for.
func (a *Analysis) otherRunCaveat() string {
	if !a.Contexts.IsAsCompiled() || !a.Measured.Model.IsAnotherRun() {
		return ""
	}
	return "The code was compiled with the profile of another run, so this shows how its hints hold on this one."
}

// fittedCaveat is empty unless the code gave the thresholds.
func (a *Analysis) fittedCaveat() string {
	if !a.Fitted {
		return ""
	}
	return a.fittedText("inferred from what the compiled code marks as cold")
}

// fittedText says how the thresholds came about, and leaves out one that the user has set.
func (a *Analysis) fittedText(how string) string {
	lifetime := fmt.Sprintf("a lifetime of at least %d s", a.Options.AveLifetimeColdThreshold)
	density := fmt.Sprintf("a density under %v", a.Options.LifetimeAccessDensityColdThreshold)
	switch free := a.Asked.Free; {
	case !free.Density:
		return fmt.Sprintf("One threshold was %s: %s.", how, lifetime)
	case !free.Lifetime:
		return fmt.Sprintf("One threshold was %s: %s.", how, density)
	}
	return fmt.Sprintf("The thresholds were %s: %s, and %s.", how, lifetime, density)
}

// Profile is for the requests that only a profile can answer.
func (a *Analysis) Profile() (*profile.Matched, error) {
	if !a.Evidence.HasProfile {
		return nil, BadRequest("only a profile has lifetimes and accesses")
	}
	return a.Measured, nil
}
