package view

import "fmt"

// TieRange is how far the result moved when the pass was run with ties broken in other ways,
// and without the steps that an older LLVM lacks. It is a sample, so a link can still end outside it.
type TieRange struct {
	// LLVM is the major version of the code, and Orders counts the runs, the predicted one among them.
	LLVM   int `json:"llvm"`
	Orders int `json:"orders"`
	// These are the cold memory that is hinted, and the other memory that is hinted cold.
	LeastHinted Tally `json:"leastHinted"`
	MostHinted  Tally `json:"mostHinted"`
	LeastWrong  Tally `json:"leastWrong"`
	MostWrong   Tally `json:"mostWrong"`
}

// Include widens the range to the totals of one more order.
func (r *TieRange) Include(m Measure, t Totals) {
	widen := func(least, most *Tally, found Tally) {
		if r.Orders == 0 || m.Weight(found) < m.Weight(*least) {
			*least = found
		}
		if r.Orders == 0 || m.Weight(found) > m.Weight(*most) {
			*most = found
		}
	}
	o := OutcomesOf(t)
	widen(&r.LeastHinted, &r.MostHinted, o.Hinted)
	widen(&r.LeastWrong, &r.MostWrong, o.Wrong)
	r.Orders++
}

// AtBadEnd gives totals the fewest right hints and the most wrong ones. A nil range leaves them alone.
func (r *TieRange) AtBadEnd(t Totals) Totals {
	if r != nil {
		t.HintedColdContexts, t.HintedColdBytes = r.LeastHinted.Contexts, r.LeastHinted.Bytes
		t.WronglyHintedContexts, t.WronglyHintedBytes = r.MostWrong.Contexts, r.MostWrong.Bytes
	}
	return t
}

// Caveat says what the range is, and how it was found.
func (r *TieRange) Caveat(m Measure, cold Tally) string {
	text := fmt.Sprintf("ccgview does not follow the pass of LLVM %d exactly, so a link by that version can give another figure, "+
		"even a much lower one. In %d runs with ties broken in other ways", r.LLVM, r.Orders)
	if r.LLVM < 22 {
		text += ", half of them without the steps that it lacks"
	}
	text += ", "
	if r.LeastHinted == r.MostHinted && r.LeastWrong == r.MostWrong {
		return text + "the figures stayed the same."
	}
	share := func(t Tally) string { return m.Share(t, cold) + " (" + m.Amount(t) + ")" }
	text += span(share(r.LeastHinted), share(r.MostHinted)) + " was hinted"
	if r.MostWrong.Contexts > 0 {
		text += ", and " + span(m.Amount(r.LeastWrong), m.Amount(r.MostWrong)) + " wrongly"
	}
	return text + ". Gates use the worst of these results. Add the link's indexes or the built program for the exact figure."
}

func span(least, most string) string {
	if least == most {
		return least
	}
	return "from " + least + " to " + most
}
