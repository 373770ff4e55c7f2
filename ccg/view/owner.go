package view

import "slices"

// OwnerFilter is the filter for an owner's allocations, once its Key is appended.
const OwnerFilter = "owner:"

// Owner is a function of the user's own code whose calls decide that memory is cold.
// Its Site is the call that decides the largest of its contexts.
type Owner struct {
	Key string `json:"key"`
	Site
	// Distinction tells it from other owners with the same Name.
	Distinction string `json:"distinction,omitempty"`
	// LiveBytes is its cold memory that is alive, averaged over the run. Only a profile tells.
	LiveBytes *uint64 `json:"liveBytes,omitempty"`
	// Totals count its contexts, which are all cold.
	Totals Totals `json:"totals"`
	// Obstacle is the one that costs it most, with the figures of its contexts alone.
	Obstacle *Obstacle `json:"obstacle,omitempty"`
	// Allocations are the first of its AllocationCount, those where it has the most memory first.
	Allocations     []Owned `json:"allocations"`
	AllocationCount int     `json:"allocationCount"`
}

// Owned is the cold memory that an owner has at one allocation.
type Owned struct {
	ID  int    `json:"id"`
	Key string `json:"key"`
	Tally
}

// OwnerColumns are those of a table of these owners, who have only cold memory.
func OwnerColumns(owners []Owner) []Part {
	totals := make([]Totals, len(owners))
	for i := range owners {
		totals[i] = owners[i].Totals
	}
	return slices.DeleteFunc(Columns(totals...), func(part Part) bool { return part.Harmful })
}
