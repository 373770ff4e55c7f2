package replay

// FetchAhead is for a loop that is about to read the stack of ids[at]. Now and then it brings the next few into the processor's cache.
func (r *Replay) FetchAhead(ids []FateID, at int) {
	const batch = 32
	if r.Measured != nil && at%batch == 0 {
		for _, id := range ids[at:min(at+batch, len(ids))] {
			r.Measured.Model.Fetch(r.ContextOf(id), r.ContextOf(id)+1)
		}
	}
}
