package view

import (
	"fmt"

	"ccgview/ccg/internal/wording"
)

// AccessBudgetOption chooses the two thresholds from a percent of the accesses.
const AccessBudgetOption = "access-budget"

// Curve is how much live memory can be cold for each share of the accesses.
type Curve struct {
	HeapBytes uint64 `json:"heapBytes"`
	// Points ascend in both figures. There are none if the run was too short to tell.
	Points []CurvePoint `json:"points"`
}

// CurvePoint is what one access budget makes cold, and by which thresholds.
type CurvePoint struct {
	ColdBytes         uint64  `json:"coldBytes"`
	ColdAccessPercent float64 `json:"coldAccessPercent"`
	Lifetime          uint    `json:"lifetime"`
	Density           float64 `json:"density"`
	// Text says the two figures in a sentence.
	Text string `json:"text"`
}

// ColdText words a point of the curve.
func ColdText(coldBytes, heapBytes uint64, accessPercent float64) string {
	return fmt.Sprintf("Cold memory is %s, %s of the average heap of %s, and takes %s of the accesses.",
		wording.Bytes(coldBytes), wording.Percent(coldBytes, heapBytes), wording.Bytes(heapBytes), wording.SmallPercent(accessPercent))
}
