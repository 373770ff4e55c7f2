package view

import (
	"fmt"
	"slices"
	"strings"

	"ccgview/ccg/internal/wording"
)

// FixesRequest says which remedies may be chosen, by their ids.
type FixesRequest struct {
	// Allow are those that may change the program or its build, and Skip are not to be used.
	Allow []string `json:"allow,omitempty"`
	Skip  []string `json:"skip,omitempty"`
	// Top is the length of the list of obstacles, or 0 for all.
	Top int `json:"top,omitempty"`
}

// Fixes are the remedies for a build, and what the chosen ones would do together.
type Fixes struct {
	// Claim words Before, and Promise words After.
	Claim    Claim  `json:"claim"`
	Promise  Claim  `json:"promise"`
	HasSizes bool   `json:"hasSizes"`
	Before   Totals `json:"before"`
	After    Totals `json:"after"`
	// LiveBefore and LiveAfter are what the hints are worth.
	LiveBefore *Live `json:"liveBefore,omitempty"`
	LiveAfter  *Live `json:"liveAfter,omitempty"`
	// Trade ends a sentence with the wrong hints that are added, if any are. Promise has it too.
	Trade string `json:"trade,omitempty"`
	// BestPlan says that the figures and the files are for the best plan.
	BestPlan bool `json:"bestPlan"`
	// Verdict says in sentences what the chosen remedies gain, or why none is chosen.
	Verdict string `json:"verdict"`
	// Remedies are those that bear on the build, the chosen ones first.
	Remedies []Remedy `json:"remedies"`
	// CompileFlags and LinkFlags are those of all that are chosen or in use.
	CompileFlags []string `json:"compileFlags"`
	LinkFlags    []string `json:"linkFlags"`
	// Blocked are the first of the obstacles that remain.
	Blocked      []Obstacle `json:"blocked"`
	BlockedCount int        `json:"blockedCount"`
	// Caveat is empty unless the files would lack something that the inputs had.
	Caveat string `json:"caveat,omitempty"`
}

// Conclude sets the verdict. It names the plan and the evidence of its figures, since the headline's may be others.
func (f *Fixes) Conclude(isForecast bool) {
	if !slices.ContainsFunc(f.Remedies, func(r Remedy) bool { return r.Status == Chosen }) {
		f.Verdict = "No fix is recommended for this build."
		if isForecast {
			f.Verdict = "Without the objects, ccgview cannot tell which remedies would gain. " +
				"Add those that were compiled with this profile."
		}
		return
	}
	m := Measure{Sized: f.HasSizes}
	f.Verdict = fmt.Sprintf("The recommended fixes take the hinted share from %s to %s%s.",
		m.HintedShare(f.Before), m.HintedShare(f.After), f.Trade)
	if f.BestPlan {
		f.Verdict += " Both figures are under the best plan."
	}
	if isForecast {
		f.Verdict += " They are a forecast from the profile alone, which does not show what the compiler loses."
	}
}

// Listed are the remedies that a report shows: the written ones first, and none that gains nothing.
func (f *Fixes) Listed() []Remedy {
	return slices.DeleteFunc(slices.Clone(f.Remedies), func(r Remedy) bool { return r.Status == NoGain })
}

// Fix names a remedy.
type Fix struct {
	ID    string `json:"id"`
	Title string `json:"title"`
}

// TitlesOf lists remedies within a sentence.
func TitlesOf(fixes []Fix) string {
	titles := make([]string, len(fixes))
	for i, fix := range fixes {
		titles[i] = strings.ToLower(fix.Title[:1]) + fix.Title[1:]
	}
	return strings.Join(titles, "; ")
}

// Remedy is one that ccgview can write.
type Remedy struct {
	Fix
	Status RemedyStatus `json:"status"`
	// Gain is the cold bytes that are hinted only with it, beside the others that
	// are chosen, and WrongAvoided the bytes that it keeps from a wrong hint. Either can be negative.
	Gain         int64 `json:"gain"`
	WrongAvoided int64 `json:"wrongAvoided"`
	ClonesAdded  int   `json:"clonesAdded"`
	// LiveGain is Gain in live bytes.
	LiveGain int64 `json:"liveGain"`
	// Effect says those in sentences.
	Effect string `json:"effect"`
	Price  string `json:"price"`
	// Brings are the remedies that its figures count on, and that are not chosen without it.
	Brings []Fix `json:"brings,omitempty"`
	// Both lists are empty for a repair of the profile.
	CompileFlags []string `json:"compileFlags"`
	LinkFlags    []string `json:"linkFlags"`
}

// RemedyStatus says whether a remedy is written, or why not.
type RemedyStatus string

// The values of RemedyStatus. The first two are written.
const (
	Chosen     RemedyStatus = "chosen"
	InUse      RemedyStatus = "in-use"
	NotAllowed RemedyStatus = "not-allowed"
	Skipped    RemedyStatus = "skipped"
	Unseen     RemedyStatus = "unseen"
	NoGain     RemedyStatus = "no-gain"
)

// IsWritten reports whether the files have the remedy.
func (r *Remedy) IsWritten() bool { return r.Status == Chosen || r.Status == InUse }

// Means says where the remedy goes.
func (r *Remedy) Means() string {
	switch {
	case len(r.CompileFlags) > 0:
		return "Compile with " + strings.Join(r.CompileFlags, " ")
	case len(r.LinkFlags) > 0:
		return "Link with " + strings.Join(r.LinkFlags, " ")
	}
	return "It needs no flag"
}

// RemedyFacts are what the effect of a remedy depends on, besides its figures.
type RemedyFacts struct {
	// Precaution is set for a remedy that cannot be skipped, as words that follow "It".
	Precaution string
	// Needs are remedies that are not allowed, and together with which it would gain.
	Needs []Fix
	// IsUnsafe says that the inputs cannot show whether its clones would break the program.
	IsUnsafe bool

	IsForecast, BestPlan, TellsLiveBytes bool
}

// EffectGiven says in sentences what the remedy does.
func (r *Remedy) EffectGiven(facts RemedyFacts) string {
	switch isIdle := r.Gain == 0 && r.WrongAvoided == 0; {
	case r.Status == NoGain && len(facts.Needs) > 0:
		return "It gains only together with: " + TitlesOf(facts.Needs) + "."
	case r.Status == InUse:
		return "The build has it already."
	case facts.Precaution != "":
		return "It " + facts.Precaution + "."
	case facts.IsUnsafe:
		return "It leads to more clones, and only the objects show whether those would break the program. Add the objects."
	case isIdle && facts.IsForecast && r.Status == Chosen:
		return "It prevents losses that only the objects would show."
	case isIdle && facts.IsForecast:
		return "Only the objects can show what it gains."
	case isIdle && r.Status == Chosen && !facts.BestPlan:
		return "It gains nothing under LLVM's plan, but may under the best one."
	}
	effect := "It " + r.figures() + "."
	if r.Gain != 0 && facts.TellsLiveBytes {
		effect += " In live bytes, it " + signed(r.LiveGain, "gains %s", "loses %s") + "."
	}
	if len(r.Brings) > 0 {
		effect += " That also takes: " + TitlesOf(r.Brings) + "."
	}
	return effect
}

// signed puts an amount of bytes into one of two formats, by its sign.
func signed(amount int64, more, less string) string {
	if amount < 0 {
		return fmt.Sprintf(less, wording.Bytes(uint64(-amount)))
	}
	return fmt.Sprintf(more, wording.Bytes(uint64(amount)))
}

// figures words Gain, WrongAvoided and ClonesAdded as what follows "It".
func (r *Remedy) figures() string {
	var parts []string
	if r.Gain != 0 {
		parts = append(parts, signed(r.Gain, "gains %s", "loses %s"))
	}
	if r.WrongAvoided != 0 {
		parts = append(parts, signed(r.WrongAvoided, "keeps %s from a wrong hint", "wrongly hints %s more"))
	}
	if len(parts) == 0 {
		return "gains nothing"
	}
	if r.ClonesAdded > 0 {
		return strings.Join(parts, " and ") + ", for " + wording.Count(r.ClonesAdded, "more clone")
	}
	return strings.Join(parts, " and ")
}

// Tuned is what the tune command has done.
type Tuned struct {
	Version int `json:"version"`
	Fixes
	// Files are those that were written.
	Files []string `json:"files"`
	// Notes are sentences about the inputs.
	Notes []string `json:"notes"`
}
