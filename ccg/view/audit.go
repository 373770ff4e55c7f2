package view

import (
	"ccgview/ccg/internal/wording"
)

// Prediction compares a build with what its objects led us to expect.
type Prediction struct {
	// Totals are those of the prediction, at the thresholds that the code was compiled with.
	Totals Totals `json:"totals"`
	// OnlyBuilt are the contexts that only the build gives a cold hint, and OnlyPredicted those that only the prediction does.
	OnlyBuilt     Tally `json:"onlyBuilt"`
	OnlyPredicted Tally `json:"onlyPredicted"`
	// Text says that in a sentence.
	Text string `json:"text"`
}

// Disagreement is a context that gets a cold hint in the build and not in the prediction, or the other way round.
type Disagreement struct {
	// Context has the hint and the copy of the build.
	Context
	Predicted Hint `json:"predicted"`
	// At is its allocation, which has the key AllocationKey.
	At            Site   `json:"at"`
	AllocationKey string `json:"allocationKey"`
}

// Count is the number of disagreements.
func (p *Prediction) Count() int { return p.OnlyBuilt.Contexts + p.OnlyPredicted.Contexts }

// Agreement words how far the build and the prediction agree.
func (m Measure) Agreement(p *Prediction, unknown int) string {
	switch {
	case p.Count() > 0:
		text := "The build and the prediction disagree on " + wording.Count(p.Count(), "context") + "."
		if p.OnlyBuilt.Contexts > 0 {
			text += " Only the build gives a cold hint to " + m.Amount(p.OnlyBuilt) + "."
		}
		if p.OnlyPredicted.Contexts > 0 {
			text += " Only the prediction gives a cold hint to " + m.Amount(p.OnlyPredicted) + "."
		}
		return text
	case unknown > 0:
		return "The build and the prediction agree on every context that can be followed."
	}
	return "The build and the prediction agree on every context."
}

// CopyWords names the copy of an allocation that passes the hint.
func (h Hint) CopyWords(number int32) string {
	if h == UnknownHint {
		return "unknown copy"
	}
	return wording.Copy(number)
}
