package view

// Scatter bins a profile's contexts by lifetime and access density. Both axes
// are logarithmic, and the first bin of each also takes all smaller values.
type Scatter struct {
	// LifetimeEdges, in seconds, and DensityEdges bound the bins.
	LifetimeEdges []float64 `json:"lifetimeEdges"`
	DensityEdges  []float64 `json:"densityEdges"`
	// Cells are the bins that hold a context.
	Cells []Cell `json:"cells"`
}

// Cell is one bin of a Scatter.
type Cell struct {
	Lifetime int `json:"lifetime"`
	Density  int `json:"density"`
	Tally
}
