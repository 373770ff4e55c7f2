package view

import (
	"ccgview/ccg"
	"ccgview/ccg/load/fault"
)

// LoadRequest goes with files.
type LoadRequest struct {
	// Replace puts them in place of the earlier ones, and not beside them.
	Replace bool `json:"replace"`
	// Alone replaces even where the files would otherwise join the earlier ones, as names do.
	Alone bool `json:"alone,omitempty"`
}

// Loaded is the state of the inputs after a load.
type Loaded struct {
	Inputs []Input `json:"inputs"`
	// Waiting asks for the file without which the inputs cannot be analysed.
	Waiting *fault.Error `json:"waiting,omitempty"`
	// Added says that the files joined earlier ones.
	Added bool `json:"added"`
}

// AnalyseRequest asks for the cloning of what is loaded.
type AnalyseRequest struct {
	// Options are by name, as bool or float64. Those left out have their defaults.
	Options Options `json:"options"`
	// Assume lists obstacles to take as resolved, each as it stood after the ones before it.
	Assume []string `json:"assume"`
}

// Progress reports long work. Total is 0 if the amount is not known.
type Progress struct {
	Step  string `json:"step"`
	Done  int64  `json:"done"`
	Total int64  `json:"total"`
}

// Setting describes one option, for flags and for the page's controls.
type Setting struct {
	Name    string      `json:"name"`
	Help    string      `json:"help"`
	Type    SettingType `json:"type"`
	Default any         `json:"default"`
	// ProfileOnly options have no effect on IR and summaries.
	ProfileOnly bool `json:"profileOnly"`
}

// Window is the part of a list that is asked for. A Limit of 0 means all.
type Window struct {
	Offset int `json:"offset"`
	Limit  int `json:"limit"`
}

// Page is a Window's rows, and the length of the whole list.
type Page[Row any] struct {
	Total int   `json:"total"`
	Rows  []Row `json:"rows"`
}

// ListQuery asks for allocations, obstacles or functions.
type ListQuery struct {
	Window
	// Search matches part of a name or file, in any case, also with a copy or a line
	// as we print them. An allocation also matches through any frame of its stacks.
	Search string `json:"search,omitempty"`
	// Filter is empty or, for allocations, "split", "no-clone" or a figure; for obstacles, a reason or a
	// stage; for functions, "cloned". The figures are "cold", "hinted", "at-risk", "missed", "wrong",
	// "maybe-wrong" and "unknown".
	Filter string `json:"filter,omitempty"`
	// Sort is empty for the ranking, or "name"; for allocations also "copies" or a figure; in a comparison, ByChange.
	Sort string `json:"sort,omitempty"`
}

// ContextQuery asks for one allocation's contexts: those that went wrong
// first, then the largest. The optional fields narrow the list.
type ContextQuery struct {
	Window
	Allocation ccg.CallID `json:"allocation"`
	Copy       *int32     `json:"copy,omitempty"`
	Obstacle   string     `json:"obstacle,omitempty"`
	Outcome    Outcome    `json:"outcome,omitempty"`
}

// SettingType is the type of an option's value.
type SettingType string

// The values of SettingType.
const (
	Bool  SettingType = "bool"
	Uint  SettingType = "uint"
	Float SettingType = "float"
)

// ReportChoice is what the page adds to a report.
type ReportChoice struct {
	// Selected gets a section wherever it ranks.
	Selected *ccg.CallID `json:"selected,omitempty"`
}

// LaidOutReport is a choice with the SVG of each of its drawings.
type LaidOutReport struct {
	ReportChoice
	SVGs []string `json:"svgs"`
}
