package analysis

import (
	"fmt"
	"slices"

	"ccgview/ccg/explain"
	"ccgview/ccg/profile"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

// What is built cannot be changed, so in this file the thresholds only say which contexts count as cold.

func auditEvidence() Evidence {
	return Evidence{
		HasProfile: true, hasCode: true, isLinked: true,
		Caption: "Audit: read from what was built.",
		claim:   view.Claim{Evidence: view.Audited, Label: "Audit", After: "is hinted"},
		caveat:  (*Analysis).auditCaveat,
	}
}

const auditStep = "Following the stacks through the build"

// auditedAlone reads the hints from a linked program without its code.
func (s *Source) auditedAlone(r Request) (*Analysis, error) {
	s.progress(view.Progress{Step: auditStep})
	read, err := s.audit()
	if err != nil {
		return nil, err
	}
	p := s.premises(r, s.trace().Thresholds(r.Thresholds, r.Free), auditEvidence())
	return &Analysis{Premises: p, Findings: explain.AsBuilt(read.Replay(read.Match(p.Options.Thresholds)), read.Doubts, nil)}, nil
}

// audited reads the hints from a linked program, and compares them with the prediction from its code.
func (s *Source) audited(r Request) (*Analysis, error) {
	s.progress(view.Progress{Step: auditStep})
	read, err := s.audit()
	if err != nil {
		return nil, err
	}
	prediction, err := s.asCompiled(r)
	if err != nil {
		return nil, err
	}
	p, measured := prediction.reclassified(auditEvidence())
	// A replanned program is compared with the plan that its link was given.
	expected := *prediction
	expected.Options.BestPlan = s.isReplanned()
	planned, err := expected.UnderChosenPlan()
	if err != nil {
		return nil, err
	}
	findings := explain.AsBuilt(read.Replay(measured), read.Doubts, planned.Findings)
	return &Analysis{Premises: p, Findings: findings, Prediction: prediction}, nil
}

// linkPlan replays the plan in the indexes of a distributed ThinLTO link.
func (s *Source) linkPlan(r Request) (*Analysis, error) {
	prediction, err := s.asCompiled(r)
	if err != nil {
		return nil, err
	}
	plan, err := s.Plan.Plan(prediction.Program)
	if err != nil {
		return nil, err
	}
	evidence := prediction.Evidence
	evidence.claim.Label, evidence.claim.Caveat = "The link's plan", "The clones and hints are read from the indexes."
	p, measured := prediction.reclassified(evidence)
	replayed := replay.Run(prediction.Program, plan, measured, prediction.Replay.Options)
	return &Analysis{Premises: p, Findings: explain.AsBuilt(replayed, nil, prediction.Findings), Prediction: prediction}, nil
}

// asCompiled predicts for the code as it was compiled, whatever thresholds the user has set.
func (s *Source) asCompiled(r Request) (*Analysis, error) {
	if s.hasCodeAlone(r.Options) {
		return s.codeAlone(r)
	}
	compiled, _ := s.compiledThresholds(r)
	return s.joined(r, compiled, s.bound().Recorded)
}

// reclassified gives a prediction's contexts their kinds at the thresholds that the user has set.
func (a *Analysis) reclassified(evidence Evidence) (Premises, *profile.Matched) {
	p := a.source.premises(a.Asked, a.Asked.filledFrom(a.Options.Thresholds), evidence)
	if !a.Evidence.HasProfile {
		return p, nil
	}
	return p, a.Measured.Model.Recorded(p.Options.Thresholds).Onto(a.Program, nil)
}

func (a *Analysis) auditCaveat() string {
	var all []string
	if build := a.source.Build; build.HasTCMalloc && build.ColdValue > 0 {
		all = append(all, fmt.Sprintf("These hints gain nothing: the program passes %d for cold, and its allocator, "+
			"Google's TCMalloc, by default takes only 0 for that. Link with -Wl,-mllvm,-cold-new-hint-value=0.", build.ColdValue))
	}
	if a.seemsUncloned() {
		all = append(all, "The program has no clone at all. "+
			"Check that it was linked with -Wl,-mllvm,-enable-memprof-context-disambiguation.")
	}
	if t := &a.Totals; t.UnknownContexts > 0 {
		unknown := a.Measure().FullAmount(view.Tally{Contexts: t.UnknownContexts, Bytes: t.UnknownBytes})
		cold := a.Measure().Amount(view.Tally{Contexts: t.UnknownColdContexts, Bytes: t.UnknownColdBytes})
		all = append(all, fmt.Sprintf("The hint of %s is unknown, and %s of that is cold.", unknown, cold))
	}
	if a.Prediction != nil {
		all = append(all, a.fittedCaveat())
	} else if a.Fitted {
		all = append(all, a.fittedText("estimated from the hints"), "If the program was compiled with other "+
			"thresholds, set those.")
	}
	return sentences(all...)
}

// seemsUncloned reports whether a build with hints lacks all clones, and nothing else explains why it misses some.
func (a *Analysis) seemsUncloned() bool {
	if build := a.source.Build; !build.HasHints || len(build.Clones) > 0 {
		return false
	}
	if a.Prediction != nil {
		return a.Prediction.Totals.FunctionClones > 0 && len(a.Disagreements()) > 0
	}
	return slices.ContainsFunc(a.Obstacles, func(o explain.Obstacle) bool { return o.Reason == explain.NotSetApart })
}
