package wording

import "ccgview/ccg"

// PredictionLimits follows the word "Prediction".
const PredictionLimits = "A profile does not show the compiler's inlining or all of its virtual calls. " +
	"IR or ThinLTO objects give what the compiler decides."

// The outcomes of a context.
const (
	Hinted             = "hinted"
	CallerDependent    = "at risk"
	Missed             = "missed"
	Unhinted           = "left alone"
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
