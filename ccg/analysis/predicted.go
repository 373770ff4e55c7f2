package analysis

import (
	"fmt"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/backend"
	"ccgview/ccg/internal/wording"
	"ccgview/ccg/load/flags"
	"ccgview/ccg/profile"
	"ccgview/ccg/view"
)

// forecast makes the program from the profile alone.
func (s *Source) forecast(r Request) (*Analysis, error) {
	p := s.premises(r, r.Thresholds, Evidence{
		HasProfile: true, IsPrediction: true,
		Unseen:          []view.BuildStage{view.Inlining, view.Backend},
		Caption:         "Prediction: a forecast from the profile alone.",
		claim:           view.Claim{Evidence: view.Forecast, Label: "Forecast", Before: "At most", After: "can be hinted"},
		caveat:          (*Analysis).forecastCaveat,
		moves:           "At best, hints move",
		toBuildBestPlan: "That is a forecast too. To build the plan, you need the objects.",
	})
	p.step("Matching the profile")
	measured := s.model().Match(r.Thresholds, false)
	return p.link(measured.Program, measured)
}

func (a *Analysis) forecastCaveat() (caveat string) {
	if doubtful := a.HintedThroughUnwound(); doubtful.Contexts > 0 {
		caveat = fmt.Sprintf("Of that, %s is likely to be lost: it depends on calls that may be inlined where an exception "+
			"must be handled, and LLVM then drops their metadata. ",
			wording.Bytes(doubtful.Bytes))
	}
	return caveat + "A profile alone does not show what the compiler loses on the way, nor whether a clone would break the program. " +
		"Add the objects that were compiled with it for the real answer."
}

// codeAlone follows the trimmed contexts that the code lists.
func (s *Source) codeAlone(r Request) (*Analysis, error) {
	return s.premises(r, r.Thresholds, Evidence{
		hasCode:         true,
		Unseen:          []view.BuildStage{view.Matching, view.Inlining},
		claim:           view.Claim{Evidence: view.CodeAlone, Label: "Code alone", After: "will be hinted"},
		caveat:          (*Analysis).codeAloneCaveat,
		whose:           "that survived compiling ",
		toBuildBestPlan: "That is based only on the trimmed stacks in the code. To build the plan, you need the profile.",
	}).link(s.traced(), nil)
}

func (a *Analysis) codeAloneCaveat() string {
	caveat := "Without its profile, the code shows only the contexts that survived compiling, which can be a small part. "
	if lost := a.LostMetadata(); lost > 0 {
		caveat += "Metadata was visibly lost at " + wording.Count(lost, "allocation") + ". "
	}
	if a.PartlySized {
		caveat += "Only some of the contexts have sizes, so all are counted and none is weighed. "
	}
	return caveat + "Add the profile for the real answer."
}

// joined follows the profile's stacks through the code as it was compiled. The thresholds only classify them.
func (s *Source) joined(r Request, t profile.Thresholds, classify func(profile.Thresholds) *profile.Matched) (*Analysis, error) {
	measured := classify(t)
	return s.premises(r, t, Evidence{
		HasProfile: true, hasCode: true,
		claim:  view.Claim{Evidence: view.Joined, Label: "Profile and code", After: "will be hinted"},
		caveat: (*Analysis).fittedCaveat,
	}).link(measured.Program, measured)
}

const onceCompiled = "Once the code is compiled that way, ccgview replan can build it."

// rematched matches the profile anew onto the code's calls, at thresholds that the code was not compiled with.
func (s *Source) rematched(r Request, t profile.Thresholds) (*Analysis, error) {
	p := s.premises(r, t, Evidence{
		HasProfile: true, IsPrediction: true, hasCode: true,
		Caption:         "Prediction: at thresholds that the code was not compiled with.",
		claim:           view.Claim{Evidence: view.Rematched, Label: "Prediction", After: "would be hinted"},
		caveat:          (*Analysis).rematchedCaveat,
		toBuildBestPlan: onceCompiled,
	})
	p.Fitted = false // The user has chosen them.
	measured := s.bound().Match(t, false)
	return p.link(measured.Program, measured)
}

func (a *Analysis) rematchedCaveat() string {
	if a.source.bound().IsAnotherRun() {
		return "The code was compiled with the profile of another run, so this one is matched anew onto its calls. " +
			"Turn on " + view.AsCompiledOption + " to check the code as it is against this run."
	}
	return "The code was compiled with other thresholds, so the profile is matched anew onto its calls. " +
		"That can be too high, as inlining may drop metadata that this code never had. " +
		"Leave the thresholds out to see the code as it is."
}

// link is [Premises.run], without the flags of calls that lose no hint under the options of the link.
func (p Premises) link(program *ccg.Program, measured *profile.Matched) (*Analysis, error) {
	return p.run(p.asLinked(program, measured))
}

func (p Premises) asLinked(program *ccg.Program, measured *profile.Matched) (*ccg.Program, *profile.Matched) {
	overcome := p.Options.overcome()
	// A link that has all the inlining to do still goes by the default threshold.
	onlySmall := p.Options.InlineAtLink && p.source.inlinesAtLink() && !p.source.raisesInlineThreshold()
	if overcome == 0 && !onlySmall {
		return program, measured
	}
	linked := *program
	linked.Calls = slices.Clone(linked.Calls)
	for i := range linked.Calls {
		call := &linked.Calls[i]
		call.Flags &^= overcome
		if onlySmall && call.Flags&backend.InlinedAlias == ccg.Shadowed && !linked.Functions[call.Callee].Shared {
			call.Flags &^= ccg.Shadowed
		}
	}
	if p.Evidence.HasProfile {
		measured = measured.Onto(&linked, nil)
	}
	return &linked, measured
}

func (s *Source) raisesInlineThreshold() bool {
	const defaultThreshold = 250 // at -O3, and 225 at -O2
	threshold, _ := flags.Value(s.Flags, "inline-threshold").(float64)
	return threshold > defaultThreshold
}
