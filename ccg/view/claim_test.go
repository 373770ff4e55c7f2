package view

import "testing"

func TestABoundIsRoundedUpAndHasNoSign(t *testing.T) {
	for _, c := range []struct {
		hinted       uint64
		plain, bound string
	}{{0, "0%", "0%"}, {1, "<1%", "1%"}, {570, "57%", "57%"}, {999, ">99%", "100%"}} {
		m, totals := Measure{Sized: true}, Totals{ColdBytes: 1000, HintedColdBytes: c.hinted}
		plain, bound := Claim{}.Share(m, totals), Claim{Before: "At most"}.Share(m, totals)
		if plain != c.plain || bound != c.bound {
			t.Errorf("%d of 1000 is %s, and at most %s", c.hinted, plain, bound)
		}
	}
}
