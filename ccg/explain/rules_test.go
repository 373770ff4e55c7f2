package explain

import (
	"testing"

	"ccgview/ccg/backend"
)

func TestEveryRuleOfTheBackendHasItsOwnReason(t *testing.T) {
	taken := map[Reason]bool{ruleReasons[backend.NoRule]: true}
	for rule := backend.NoRule + 1; rule < backend.Rules; rule++ {
		if taken[ruleReasons[rule]] {
			t.Errorf("rule %d has no entry in ruleReasons, or shares %s", rule, ruleReasons[rule])
		}
		taken[ruleReasons[rule]] = true
	}
}
