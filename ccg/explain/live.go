package explain

// ByLiveBytes returns the same findings, summed and ranked by live bytes.
func (f *Findings) ByLiveBytes() *Findings {
	live := explain(&Findings{Replay: f.Replay.ByLiveBytes(), pass: f.pass, built: f.built, planned: f.planned})
	// The best plan has its ids and clones only in the findings that Best has completed.
	for i := range live.Allocations {
		allocated := &f.Allocations[i]
		live.Allocations[i].Graph, live.Allocations[i].Totals.FunctionClones = allocated.Graph, allocated.Totals.FunctionClones
	}
	return live
}
