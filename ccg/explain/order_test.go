package explain

import (
	"testing"

	"ccgview/ccg/replay"
)

func TestObstaclesOfEqualCostAreOrderedByTheirExample(t *testing.T) {
	first := Obstacle{Missed: replay.Tally{Contexts: 1, Bytes: 8}, Example: 1}
	second := first
	second.Example, second.Missed.Live = 2, 8
	if heaviestFirst(first, second) >= 0 || heaviestFirst(second, first) <= 0 {
		t.Error("two obstacles that differ only in live bytes have no order")
	}
}
