package view

import (
	"cmp"
	"slices"
	"strings"

	"ccgview/ccg/internal/wording"
)

// Comparison is what the diff command prints.
type Comparison struct {
	Version int  `json:"version"`
	Old     Side `json:"old"`
	New     Side `json:"new"`
	// HasSizes is false if a side has none; ranks and words then go by contexts.
	HasSizes bool   `json:"hasSizes"`
	Headline string `json:"headline"`
	// Caveats say where the sides do not mean the same, and Notes how they were paired.
	Caveats []string `json:"caveats"`
	Notes   []string `json:"notes"`
	// Figures are the totals of both sides in words.
	Figures []Figure `json:"figures"`
	// Gained and Lost are hinted cold memory. Their difference is that of the totals.
	Gained Tally `json:"gained"`
	Lost   Tally `json:"lost"`
	// Moved is what on the old side found its partner at other lines.
	Moved Tally `json:"moved"`
	// UnpairedOld and UnpairedNew are the contexts that found no partner.
	UnpairedOld Totals `json:"unpairedOld"`
	UnpairedNew Totals `json:"unpairedNew"`
	// The lists hold what has changed, the largest change first. Each count is that before the list is cut.
	Allocations     []AllocationChange `json:"allocations"`
	AllocationCount int                `json:"allocationCount"`
	Obstacles       []ObstacleChange   `json:"obstacles"`
	ObstacleCount   int                `json:"obstacleCount"`
	Functions       []FunctionChange   `json:"functions"`
	FunctionCount   int                `json:"functionCount"`
}

// CompareRequest asks for both sides to be analysed and paired.
type CompareRequest struct {
	AnalyseRequest
	// Swapped makes the loaded files the old side, and the others the new one.
	Swapped bool `json:"swapped,omitempty"`
}

// RowChange is what a row of a list says of the other side.
type RowChange struct {
	Status Status `json:"status"`
	Text   string `json:"text"`
	Worse  bool   `json:"worse"`
}

const (
	// ByChange is the order of lists that puts the largest change first.
	ByChange = "change"
	// OldPrefix starts the key or id of a row that only the old side has.
	OldPrefix = "old-"
)

// Figure is one line of a table of both sides.
type Figure struct {
	Label  string `json:"label"`
	Old    string `json:"old"`
	New    string `json:"new"`
	Change string `json:"change"`
}

// AllocationChange is an allocation and its partner. Where the sides have inlined it differently,
// each is the heaviest of several, and its totals are those of all the contexts that were paired here.
type AllocationChange struct {
	Old    *Allocation `json:"old,omitempty"`
	New    *Allocation `json:"new,omitempty"`
	Gained Tally       `json:"gained"`
	Lost   Tally       `json:"lost"`
	// Text is the change in a few words. Worse says that it loses more than it gains, wrong hints included.
	Text  string `json:"text"`
	Worse bool   `json:"worse"`
}

// Subject is the allocation to name it by.
func (c *AllocationChange) Subject() *Allocation { return cmp.Or(c.New, c.Old) }

// Totals are empty for a side that lacks it.
func (c *AllocationChange) Totals() (old, now Totals) {
	return cmp.Or(c.Old, &Allocation{}).Totals, cmp.Or(c.New, &Allocation{}).Totals
}

// Status says on which sides something is.
type Status string

// The values of Status.
const (
	Came   Status = "came"
	Went   Status = "went"
	Stayed Status = "stayed"
)

// ObstacleChange is an obstacle that came, went, or has another cost.
type ObstacleChange struct {
	Status Status    `json:"status"`
	Old    *Obstacle `json:"old,omitempty"`
	New    *Obstacle `json:"new,omitempty"`
	// Text is the change in all that it affects, and Worse says that this has grown.
	Text  string `json:"text"`
	Worse bool   `json:"worse"`
}

// Subject is the obstacle to name it by.
func (c *ObstacleChange) Subject() *Obstacle { return cmp.Or(c.New, c.Old) }

// Costs are all the contexts that it affects on each side.
func (c *ObstacleChange) Costs() (old, now Tally) {
	for _, part := range Parts {
		old.Add(part.CostOf(*cmp.Or(c.Old, &Obstacle{})))
		now.Add(part.CostOf(*cmp.Or(c.New, &Obstacle{})))
	}
	return old, now
}

// FunctionChange is a function that has another number of clones.
type FunctionChange struct {
	Site
	// Key is the function's on the new side, if that has it.
	Key  string `json:"key,omitempty"`
	Old  int    `json:"old"`
	New  int    `json:"new"`
	Text string `json:"text"`
}

// AllocationPair is an allocation with the split that each side has of it.
type AllocationPair struct {
	Change AllocationChange `json:"change"`
	Old    *Split           `json:"old,omitempty"`
	New    *Split           `json:"new,omitempty"`
}

// SinceBaseline compares a summary with a saved one.
type SinceBaseline struct {
	HasSizes bool `json:"hasSizes"`
	// Totals and Ties are the baseline's.
	Totals   Totals    `json:"totals"`
	Ties     *TieRange `json:"ties,omitempty"`
	Headline string    `json:"headline"`
	Caveats  []string  `json:"caveats"`
	// Losers have less cold memory hinted than in the baseline, the largest loss first.
	Losers []AllocationChange `json:"losers"`
}

// Qualifier follows the place of the allocation, and says on which side it is if that is only one.
func (c *AllocationChange) Qualifier() string {
	words := c.Subject().Qualifier()
	if c.Old == nil {
		words += "; new side only"
	} else if c.New == nil {
		words += "; old side only"
	}
	return words
}

// ShortNames have no folders. Files of one name are numbered, as in "app (2)".
func ShortNames(inputs []Input) (names []string) {
	namesakes, numbers := map[string]int{}, map[string]int{}
	for _, input := range inputs {
		namesakes[wording.FileName(input.Name)]++
	}
	for _, input := range inputs {
		name := wording.FileName(input.Name)
		numbers[name]++
		if namesakes[name] > 1 {
			name += " (" + wording.Number(numbers[name]) + ")"
		}
		names = append(names, name)
	}
	return names
}

// TitleOf names an analysis by its first inputs.
func TitleOf(inputs []Input) string {
	names := FirstRows(ShortNames(inputs), 2)
	if more := len(inputs) - len(names); more > 0 {
		names = append(names, wording.Count(more, "more file"))
	}
	return strings.Join(names, " + ")
}

// Side is one analysis of a comparison.
type Side struct {
	Overview
	// Title names the files that tell it from the other side.
	Title string `json:"title"`
}

// Label is the title with the evidence.
func (s *Side) Label() string { return s.Title + " (" + s.Claim.Label + ")" }

// Verdict is the headline of the side.
func (s *Side) Verdict() string {
	if s.NothingCold != nil {
		return "Nothing is cold. " + s.NothingCold.Why
	}
	return s.Claim.Headline(Measure{Sized: s.HasSizes}, s.Totals)
}

// Sides are the old one and the new one, without the notes that it would repeat.
func (c *Comparison) Sides() (old, now Side) {
	old, now = c.Old, c.New
	now.Notes = slices.DeleteFunc(slices.Clone(now.Notes), func(note string) bool { return slices.Contains(old.Notes, note) })
	return old, now
}

// ChangeTable is a list of changes as the text and the report show it.
type ChangeTable struct {
	// Subject says what a row is, and Unit what its figures are.
	Title, Subject, Unit string
	// Rows are the first of Count.
	Rows  []ChangeRow
	Count int
}

// ChangeRow is one of them. Status is set only for an obstacle.
type ChangeRow struct {
	RowChange
	Site
	Qualifier, Old, New string
}

// Detail is what follows the name.
func (r *ChangeRow) Detail() string { return strings.TrimLeft(r.Place()+r.Qualifier, ",; ") }

// Tables are of the allocations, the obstacles and the functions.
func (c *Comparison) Tables() (allocations, obstacles, functions ChangeTable) {
	m := Measure{Sized: c.HasSizes}
	obstacles = ChangeTable{Title: "Obstacles that came, went or changed", Subject: "obstacle", Unit: "cost", Count: c.ObstacleCount}
	for _, change := range c.Obstacles {
		o := change.Subject()
		old, now := change.Costs()
		row := ChangeRow{RowChange{change.Status, change.Text, change.Worse}, o.Site, o.Qualifier(), m.Figure(old), m.Figure(now)}
		row.Name = o.Title + ": " + o.Name
		obstacles.Rows = append(obstacles.Rows, row)
	}
	functions = ChangeTable{Title: "Function clones that changed", Subject: "function", Unit: "clones", Count: c.FunctionCount}
	for _, f := range c.Functions {
		row := ChangeRow{RowChange{Text: f.Text}, f.Site, "", wording.Number(f.Old), wording.Number(f.New)}
		functions.Rows = append(functions.Rows, row)
	}
	return m.AllocationTable("Allocations that gained and lost", c.Allocations, c.AllocationCount), obstacles, functions
}

// AllocationTable has the first of so many changes.
func (m Measure) AllocationTable(title string, changes []AllocationChange, count int) ChangeTable {
	table := ChangeTable{Title: title, Subject: "allocation", Unit: "hinted", Count: count}
	for _, change := range changes {
		old, now := change.Totals()
		table.Rows = append(table.Rows, ChangeRow{
			RowChange{Text: change.Text, Worse: change.Worse}, change.Subject().Site, change.Qualifier(),
			m.Figure(OutcomesOf(old).Hinted), m.Figure(OutcomesOf(now).Hinted),
		})
	}
	return table
}
