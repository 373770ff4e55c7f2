package contexts

// Usage is what some contexts hold of the heap, and how often the program touches that. Only a profile tells.
type Usage struct {
	// Live is their bytes that are allocated and not yet freed, averaged over the run.
	Live     uint64
	Accesses uint64
}

// Plus adds two up.
func (u Usage) Plus(other Usage) Usage {
	return Usage{u.Live + other.Live, u.Accesses + other.Accesses}
}

// Minus takes a part away.
func (u Usage) Minus(part Usage) Usage { return Usage{u.Live - part.Live, u.Accesses - part.Accesses} }
