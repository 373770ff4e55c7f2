package view

import (
	"slices"
	"strings"

	"ccgview/ccg/internal/wording"
)

// Part is the share of some totals that has one outcome, with all that text, reports and the page need to show it.
type Part struct {
	// Name is that of the filter and of the order in a [ListQuery].
	Name    string  `json:"name"`
	Outcome Outcome `json:"outcome"`
	Words   string  `json:"words"`
	// About defines it for a reader.
	About string `json:"about"`
	// Paint is its class in drawing.css.
	Paint string `json:"paint"`
	// Harmful parts are of the memory that is not cold. The others add up to the cold memory.
	Harmful bool `json:"harmful"`
	// Rare parts are left out of a table in which they would be empty.
	Rare bool `json:"rare"`
	// Field starts the names of its two counts in the JSON of [Totals].
	Field string `json:"field"`
}

// Parts are in the order in which they are shown everywhere.
var Parts = []Part{
	{
		Name: "hinted", Outcome: Hinted, Words: wording.Hinted, About: "Cold, and sure to reach a cold hint",
		Paint: "paint-hinted", Field: "hintedCold",
	},
	{
		Name: "at-risk", Outcome: CallerDependent, Words: wording.CallerDependent, About: "Cold, and hinted from some callers only",
		Paint: "paint-dependent", Field: "callerDependentCold", Rare: true,
	},
	{
		Name: "missed", Outcome: Missed, Words: wording.Missed, About: "Cold, and never hinted",
		Paint: "paint-missed", Field: "missedCold",
	},
	{
		Name: "unknown", Outcome: Unknown, Words: wording.Unknown, About: "Cold, and the build does not show its hint",
		Paint: "paint-unknown", Field: "unknownCold", Rare: true,
	},
	{
		Name: "wrong", Outcome: WronglyHinted, Words: wording.WronglyHinted, About: "Not cold, yet sure to reach a cold hint",
		Paint: "paint-wrong", Field: "wronglyHinted", Harmful: true,
	},
	{
		Name: "maybe-wrong", Outcome: MaybeWronglyHinted, Words: wording.MaybeWronglyHinted,
		About: "Not cold, yet hinted from some callers",
		Paint: "paint-wrong", Field: "maybeWronglyHinted", Harmful: true, Rare: true,
	},
}

// ColdPart is all cold memory, whatever its outcome.
var ColdPart = Part{Name: "cold", Words: "cold"}

// Of is the part's share of some totals.
func (p Part) Of(t Totals) Tally {
	o := OutcomesOf(t)
	switch p.Outcome {
	case ColdPart.Outcome:
		return o.Cold
	case Hinted:
		return o.Hinted
	case CallerDependent:
		return o.Dependent
	case Missed:
		return o.Missed
	case Unknown:
		return o.Unknown
	case WronglyHinted:
		return o.Wrong
	case MaybeWronglyHinted:
		return o.MaybeWrong
	}
	return Tally{}
}

// CostOf is the part's share of what an obstacle costs.
func (p Part) CostOf(o Obstacle) Tally {
	return map[Outcome]Tally{
		CallerDependent: o.AtRisk, Missed: o.Blocked(), Unknown: o.Unknown, WronglyHinted: o.Wrong, MaybeWronglyHinted: o.MaybeWrong,
	}[p.Outcome]
}

// Title is Words at the start of a heading.
func (p Part) Title() string { return Capitalized(p.Words) }

// Capitalized is some words at the start of a heading.
func Capitalized(words string) string { return strings.ToUpper(words[:1]) + words[1:] }

// PartsShown are the rows or columns of a table of these totals.
func PartsShown(all ...Totals) []Part {
	return slices.DeleteFunc(slices.Clone(Parts), func(p Part) bool {
		return p.Rare && !slices.ContainsFunc(all, func(t Totals) bool { return p.Of(t).Contexts > 0 })
	})
}

// Columns are those of a list that has these totals in its rows.
func Columns(all ...Totals) []Part { return append([]Part{ColdPart}, PartsShown(all...)...) }

// CostsShown are the columns of a table of these obstacles.
func CostsShown(all []Obstacle) []Part {
	return slices.DeleteFunc(slices.Clone(Parts), func(p Part) bool {
		return p.Outcome != Missed && !slices.ContainsFunc(all, func(o Obstacle) bool { return p.CostOf(o).Contexts > 0 })
	})
}

// Part describes the outcome. Unhinted has one too, though it is nothing gained or lost, and so is not among the Parts.
func (o Outcome) Part() Part {
	for _, p := range Parts {
		if p.Outcome == o {
			return p
		}
	}
	return Part{Outcome: Unhinted, Words: wording.Unhinted, Paint: "paint-notcold"}
}

// Words name the outcome for a reader.
func (o Outcome) Words() string { return o.Part().Words }

// HintMeaning is a hint's name for a reader, and what the hint makes of the cold memory that reaches it and of the rest.
type HintMeaning struct {
	Words   string  `json:"words"`
	Cold    Outcome `json:"cold"`
	NotCold Outcome `json:"notCold"`
}

// Hints has the meaning of every hint.
var Hints = map[Hint]HintMeaning{
	NoHint:        {"no hint", Missed, Unhinted},
	NotColdHint:   {"not-cold hint", Missed, Unhinted},
	ColdHint:      {"cold hint", Hinted, WronglyHinted},
	AmbiguousHint: {"ambiguous hint (222)", Missed, Unhinted},
	MixedHint:     {"either hint", CallerDependent, MaybeWronglyHinted},
	HotHint:       {"hot hint", Missed, Unhinted},
	UnknownHint:   {"unknown hint", Unknown, Unhinted},
}

// Words name the hint for a reader.
func (h Hint) Words() string { return Hints[h].Words }
