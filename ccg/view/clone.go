package view

import "ccgview/ccg"

// Clone is one copy of a function, and why it exists.
type Clone struct {
	Func    ccg.FuncID `json:"func"`
	FuncKey string     `json:"funcKey"`
	Number  int32      `json:"number"`
	// Name is short and Symbol is mangled; both end in .memprof.N.
	Name   string `json:"name"`
	Symbol string `json:"symbol"`
	// Why is a sentence, and Cause its facts. The original has neither.
	Why   string `json:"why,omitempty"`
	Cause *Cause `json:"cause,omitempty"`
	// Callers are the calls that reach this copy; CallerCount counts them before the list is cut.
	Callers     []Caller `json:"callers"`
	CallerCount int      `json:"callerCount"`
	// Serves are the allocations whose contexts pass through it, cut likewise. A Split alone leaves them out.
	Serves      []Served `json:"serves"`
	ServesCount int      `json:"servesCount"`
}

// Caller is a call, named after the function copy that holds it.
type Caller struct {
	Site
	// Inlined is where the call itself is, if it was inlined at the Site.
	Inlined *Site `json:"inlined,omitempty"`
}

// CloneQuery asks for one copy of a function, with Limit callers and allocations. A Limit of 0 means all.
type CloneQuery struct {
	Func   ccg.FuncID `json:"func"`
	Number int32      `json:"number"`
	Limit  int        `json:"limit"`
}

// Cause is the move that made a clone necessary.
type Cause struct {
	Stage      string     `json:"stage"`
	Allocation ccg.CallID `json:"allocation"`
	Name       string     `json:"name"`
	// Contexts are LLVM's ids of the first contexts that moved, of ContextCount.
	Contexts     []int `json:"contexts"`
	ContextCount int   `json:"contextCount"`
	Caller       Site  `json:"caller"`
}

// Served is an allocation's share of a function copy.
type Served struct {
	Allocation    ccg.CallID `json:"allocation"`
	AllocationKey string     `json:"allocationKey"`
	Name          string     `json:"name"`
	Cold          Tally      `json:"cold"`
	NotCold       Tally      `json:"notCold"`
}

// FunctionRow is a function that is cloned, or on which a hint depends.
type FunctionRow struct {
	Func ccg.FuncID `json:"func"`
	Key  string     `json:"key"`
	Site
	// Distinction has its parameters or template arguments, if another in the list has its Name.
	Distinction string `json:"distinction,omitempty"`
	Clones      int    `json:"clones"`
	// Change is set only in the lists of a comparison.
	Change *RowChange `json:"change,omitempty"`
}

// FunctionDetail is a function with each of its copies, the original first.
type FunctionDetail struct {
	FunctionRow
	Copies []Clone `json:"copies"`
}
