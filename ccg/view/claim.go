package view

import (
	"fmt"
	"strings"

	"ccgview/ccg/internal/wording"
)

// Evidence is what a result goes by, and so how far it can be trusted.
type Evidence string

// The values of Evidence.
const (
	// Forecast is a profile alone.
	Forecast Evidence = "forecast"
	// Joined is a profile, replayed through the code that was compiled with it.
	Joined Evidence = "joined"
	// Rematched is the same at thresholds that the code was not compiled with.
	Rematched Evidence = "rematched"
	// Audited is a profile, followed through what was built with it.
	Audited Evidence = "audit"
	// CodeAlone is code without its profile.
	CodeAlone Evidence = "code"
)

// Weakness says why figures from this evidence need not be those of the real program, or is empty.
// It goes by the name of the evidence, since that is all that a saved baseline has.
func (e Evidence) Weakness() string {
	return map[Evidence]string{
		Forecast:  "a forecast from a profile alone, which is an upper bound",
		CodeAlone: "from code alone, which has only the contexts that survived compiling",
		Rematched: "a prediction for thresholds that its code was not compiled with",
	}[e]
}

// HasProfile reports whether a profile gave the contexts, so that thresholds say which are cold.
func (e Evidence) HasProfile() bool { return e != CodeAlone }

// Claim is how a headline words its result: "At most 5% of 1 MB of cold memory can be hinted".
type Claim struct {
	Evidence Evidence `json:"evidence"`
	// Before stands before the share, and After after the amount of cold memory.
	Before string `json:"before,omitempty"`
	After  string `json:"after"`
	// Label names the evidence, and Caveat has the sentences that a reader needs beside the headline.
	Label  string `json:"label"`
	Caveat string `json:"caveat,omitempty"`
	// Breakage says how the link breaks the program, if it does. It opens the headline.
	Breakage string `json:"breakage,omitempty"`
	// Worth is the gain in live memory and its price, which lead wherever there is a profile. WorthNote has more about them.
	Worth     string `json:"worth,omitempty"`
	WorthNote string `json:"worthNote,omitempty"`
}

// AllocatedLabel stands between the worth and the share of cold bytes.
const AllocatedLabel = "By allocated bytes:"

// Headline is the claim about some totals, as a sentence.
func (c Claim) Headline(m Measure, t Totals) string {
	o := OutcomesOf(t)
	figures := fmt.Sprintf("%s%s of %s %s, with %s.", c.Lead(), c.Share(m, t),
		m.ColdAmount(o.Cold), c.After, wording.Count(t.FunctionClones, "function clone"))
	return strings.TrimSpace(c.Breakage + " " + strings.TrimSpace(c.Worth+" "+figures))
}

// Share is the hinted part of the cold memory. One that Before makes a bound is rounded up, and needs no sign.
func (c Claim) Share(m Measure, t Totals) string {
	share := m.HintedShare(t)
	if c.Before == "" {
		return share
	}
	return strings.NewReplacer(">99", "100", "<", "").Replace(share)
}

// Lead is all that stands before the share.
func (c Claim) Lead() (lead string) {
	if c.Worth != "" {
		lead = AllocatedLabel + " "
	}
	if c.Before != "" {
		lead += c.Before + " "
	}
	return lead
}
