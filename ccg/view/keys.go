package view

import "ccgview/ccg"

// Keys name any of an allocation, one of its contexts, and a function.
type Keys struct {
	Allocation string `json:"allocation,omitempty"`
	Context    string `json:"context,omitempty"`
	Function   string `json:"function,omitempty"`
}

// Found has the numbers of what some Keys name, as far as this analysis has it.
type Found struct {
	Allocation *ccg.CallID `json:"allocation,omitempty"`
	Context    int         `json:"context,omitempty"`
	Function   *ccg.FuncID `json:"function,omitempty"`
}
