package tune

import (
	"strings"
	"testing"

	"ccgview/ccg/explain"
)

func TestEveryReasonHasAdviceAfterAllIsTried(t *testing.T) {
	for reason := explain.NoHintedForm; reason < explain.Reasons; reason++ {
		if Advice(reason, 0) == "" {
			t.Errorf("%s has no advice", reason)
		}
		// A link flag leaves nothing of this one.
		if Advice(reason, All) == "" && reason != explain.RewrittenEarly {
			t.Errorf("%s has no advice for what tune leaves", reason)
		}
	}
	if advice := Advice(explain.InvokeOfNew, All); strings.Contains(advice, "infallible") {
		t.Errorf("a remedy that was tried is advised: %s", advice)
	}
}
