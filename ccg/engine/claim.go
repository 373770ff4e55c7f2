package engine

import (
	"fmt"
	"strings"

	"ccgview/ccg/internal/wording"
	"ccgview/ccg/profile"
	"ccgview/ccg/view"
)

// claim words the headline as strongly as the evidence allows.
func (a *analysis) claim() view.Claim {
	c := view.Claim{Evidence: a.evidence, Breakage: a.breakage()}
	switch a.evidence {
	case view.Forecast:
		c.Before, c.After, c.Label = "At most", "can be hinted", "Forecast"
		c.Caveat = "A profile alone does not show what the compiler loses on the way, nor whether a clone would break the program. " +
			"Add the objects that were compiled with it for the real answer."
		if doubtful := a.HintedThroughUnwound(); doubtful.Contexts > 0 {
			c.Caveat = fmt.Sprintf("Of that, %s is likely to be lost: it needs calls that inlining makes invokes, which drops their metadata. ",
				wording.Bytes(doubtful.Bytes)) + c.Caveat
		}
	case view.Rematched:
		c.After, c.Label = "would be hinted", "Prediction"
		c.Caveat = "The code was compiled with other thresholds, so the profile is matched anew onto its calls. " +
			"Leave the thresholds out to see the code as it is."
	case view.Joined:
		c.After, c.Label = "will be hinted", "Profile and code"
		if a.fitted {
			c.Caveat = fittedFromCode(a.options.Thresholds)
		}
	case view.Audited:
		c.After, c.Label, c.Caveat = "is hinted", "Audit", a.auditCaveat()
	case view.CodeAlone:
		c.After, c.Label = "that survived compiling will be hinted", "Code alone"
		c.Caveat = "Without its profile, the code shows only the contexts that survived compiling, which can be a small part. "
		if lost := a.LostMetadata(); lost > 0 {
			c.Caveat += "Metadata was visibly lost at " + wording.Count(lost, "allocation") + ". "
		}
		if a.PartlySized {
			c.Caveat += "Only some of the contexts have sizes, so all are counted and none is weighed. "
		}
		c.Caveat += "Add the profile for the real answer."
	}
	if a.evidence != view.Audited && a.Predicted() != nil {
		c.Label, c.Caveat = "The link's plan", strings.TrimSpace("The clones and hints are read from the indexes. "+c.Caveat)
	}
	c.Caveat = strings.TrimSpace(a.tieCaveat() + " " + c.Caveat)
	if len(a.assumed) > 0 || a.fixes != 0 && a.evidence != view.Forecast {
		c.After = map[bool]string{false: "would be hinted", true: "that survived compiling would be hinted"}[a.evidence == view.CodeAlone]
	}
	if a.options.BestPlan {
		c.After = strings.Replace(c.After, "will be", "would be", 1) + " by the best plan"
		c.Caveat = strings.TrimSpace(a.planning.besideBuild() + " " + c.Caveat)
	}
	c.After += a.trade()
	return c
}

func fittedFromCode(t profile.Thresholds) string {
	return fmt.Sprintf("The thresholds were found from the kinds that the code recorded: a lifetime of at least %d s, "+
		"and a density under %v.", t.AveLifetimeColdThreshold, t.LifetimeAccessDensityColdThreshold)
}

// isPrediction reports whether ccgview has matched the profile, and not the compiler.
func (a *analysis) isPrediction() bool {
	return a.evidence == view.Forecast || a.evidence == view.Rematched
}
