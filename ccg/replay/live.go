package replay

import "slices"

// ByLiveBytes returns the same replay with the live bytes of each context in place of its allocated ones.
// All that is ranked or drawn from it then goes by those.
func (r *Replay) ByLiveBytes() *Replay {
	live := *r
	live.Fates, live.Totals = slices.Clone(r.Fates), Totals{}
	for i := range live.Fates {
		live.Fates[i].Tally.Bytes = live.Fates[i].Tally.Live
	}
	live.sum()
	return &live
}
