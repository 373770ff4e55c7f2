package engine

import (
	"math"
	"sort"
	"strconv"

	"ccgview/ccg/profile"
	"ccgview/ccg/view"
)

// binsPerDecade are the R10 preferred numbers, which are about evenly spaced
// on a logarithmic axis and include the round thresholds that people choose.
var binsPerDecade = [...]string{"1", "1.25", "1.6", "2", "2.5", "3.15", "4", "5", "6.3", "8"}

// Scatter bins a profile's contexts, so that the plot costs the same for any number of them.
func (a *Study) Scatter() (view.Scatter, error) {
	measured, err := a.Profile()
	if err != nil {
		return view.Scatter{}, err
	}
	model, defaults := measured.Model, profile.DefaultThresholds()
	longest, densest := float64(defaults.AveLifetimeColdThreshold), 1.0
	for i := range model.Len() {
		longest, densest = max(longest, float64(model.Measure(i).Lifetime)), max(densest, float64(model.Measure(i).Density))
	}
	// A profile resolves a millisecond and a hundredth of an access; the decade below holds the zeros.
	scatter := view.Scatter{LifetimeEdges: logEdges(-4, longest), DensityEdges: logEdges(-3, densest), Cells: []view.Cell{}}
	rows := len(scatter.DensityEdges)
	tallies := make([]view.Tally, len(scatter.LifetimeEdges)*rows)
	for i := range model.Len() {
		m := model.Measure(i)
		cell := bin(scatter.LifetimeEdges, m.Lifetime)*rows + bin(scatter.DensityEdges, m.Density)
		tallies[cell].Add(view.Tally{Contexts: 1, Bytes: measured.Bytes(i)})
	}
	for i, tally := range tallies {
		if tally.Contexts > 0 {
			scatter.Cells = append(scatter.Cells, view.Cell{Lifetime: i / rows, Density: i % rows, Tally: tally})
		}
	}
	return scatter, nil
}

// logEdges runs from a power of ten to the first one above the highest value.
func logEdges(exponent int, highest float64) (edges []float64) {
	for ; ; exponent++ {
		for _, digits := range binsPerDecade {
			// Parsing gives the number that prints as it reads; multiplying does not.
			edge, _ := strconv.ParseFloat(digits+"e"+strconv.Itoa(exponent), 64)
			edges = append(edges, edge)
			if digits == "1" && edge > min(highest, math.MaxFloat32) {
				return edges
			}
		}
	}
}

// bin compares in float32, as LLVM does with its thresholds.
func bin(edges []float64, value float32) int {
	return sort.Search(len(edges)-2, func(i int) bool { return float32(edges[i+1]) > value })
}
