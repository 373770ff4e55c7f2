package view

import "ccgview/ccg/internal/wording"

// Loss is what one step of the build does to the cold memory. The first step
// takes in all of it, and what the last one leaves is hinted.
type Loss struct {
	Stage BuildStage `json:"stage"`
	// Missed is lost here for sure, and AtRisk for some unknown callers. Of Unknown, the outcome cannot be told.
	Missed  Tally `json:"missed"`
	AtRisk  Tally `json:"atRisk"`
	Unknown Tally `json:"unknown,omitzero"`
	// Left goes on to the next step.
	Left Tally `json:"left"`
	// Obstacles counts those of this stage, also the ones that only cause wrong hints.
	Obstacles int `json:"obstacles"`
	// Unseen says that these inputs may hide what the step loses.
	Unseen bool `json:"unseen,omitempty"`
}

// LossesTitle heads the picture of the losses.
const LossesTitle = "Where the cold memory goes"

// Lost is all that does not go on.
func (l *Loss) Lost() Tally {
	lost := l.Missed
	lost.Add(l.AtRisk)
	lost.Add(l.Unknown)
	return lost
}

// Title names the step.
func (l *Loss) Title() string { return Capitalized(string(l.Stage)) }

// Detail counts the step's obstacles, if it has any.
func (l *Loss) Detail() string {
	if l.Obstacles == 0 {
		return ""
	}
	return wording.Count(l.Obstacles, "obstacle")
}

// Lost words a step's loss, which is never called none where it cannot be seen.
func (m Measure) Lost(l Loss) string {
	switch lost := l.Lost(); {
	case lost.Contexts > 0:
		return "−" + m.Amount(lost)
	case l.Unseen:
		return "not visible"
	}
	return "no loss"
}
