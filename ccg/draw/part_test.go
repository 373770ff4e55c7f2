package draw

import (
	"testing"

	"ccgview/ccg/explain"
	"ccgview/ccg/replay"
)

// The sum of several obstacles under the title of one would contradict the list of obstacles.
func TestABoxNamesAnObstacleOnlyIfItHasNoOther(t *testing.T) {
	blocked := func(o *explain.Obstacle) *route { return &route{obstacle: o, outcome: replay.Missed} }
	first, second := &explain.Obstacle{}, &explain.Obstacle{}
	first.Reason, second.Reason = explain.IndirectCall, explain.Thunk
	var here part
	here.block(blocked(first), 1)
	here.block(blocked(first), 1)
	if got := here.blockedBy(); got != "indirect call" {
		t.Errorf("with one obstacle, the box says %q", got)
	}
	here.block(blocked(second), 1)
	if got := here.blockedBy(); got != "several obstacles" {
		t.Errorf("with two obstacles, the box says %q", got)
	}
}
