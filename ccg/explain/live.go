package explain

// ByLiveBytes returns the same findings, summed and ranked by live bytes.
func (f *Findings) ByLiveBytes() *Findings {
	live := explain(&Findings{Replay: f.Replay.ByLiveBytes(), pass: f.pass, built: f.built, planned: f.planned})
	// The best plan has its ids only in the findings that Best has completed.
	for i := range live.Allocations {
		live.Allocations[i].Graph = f.Allocations[i].Graph
	}
	return live
}
