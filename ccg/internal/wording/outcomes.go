package wording

import "ccgview/ccg"

// The outcomes of a context.
const (
	Hinted             = "hinted"
	CallerDependent    = "at risk"
	Missed             = "missed"
	Unknown            = "unknown"
	Unhinted           = "not cold"
	MaybeWronglyHinted = "maybe wrongly hinted"
	WronglyHinted      = "wrongly hinted"
)

// Kind is a kind of context or of hint.
func Kind(k ccg.Kind) string {
	if k == ccg.NotCold {
		return "not cold"
	}
	return k.String()
}

// Copy names a copy by its number, which is negative if it is one copy or another.
func Copy(number int32) string {
	switch {
	case number < 0:
		return "depends on caller"
	case number == 0:
		return "original"
	default:
		return ccg.CopyName("", number)
	}
}
