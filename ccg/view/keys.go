package view

import "ccgview/ccg"

// Keys name an allocation, and perhaps one of its contexts.
type Keys struct {
	Allocation string `json:"allocation"`
	Context    string `json:"context,omitempty"`
}

// Found has the Call and the ID of what some Keys name, as far as this analysis has it.
type Found struct {
	Allocation *ccg.CallID `json:"allocation,omitempty"`
	Context    int         `json:"context,omitempty"`
}
