package api

import "testing"

func TestEveryRequestOfTheRehearsalIsAnswered(t *testing.T) {
	answered := 0
	for err := range Rehearsal() {
		answered++
		if err != nil {
			t.Error(err)
		}
	}
	if answered != len(firstRequests) {
		t.Errorf("%d of %d requests were made", answered, len(firstRequests))
	}
}
