package view

import (
	"fmt"

	"ccgview/ccg/internal/wording"
)

// LiveOption weighs rows and drawings by live bytes.
const LiveOption = "live"

// Live is what hints are worth.
type Live struct {
	LiveFigures
	// RunSeconds is the longest average lifetime. TooShort says that it is too short for the bytes to mean much.
	RunSeconds float64 `json:"runSeconds"`
	TooShort   bool    `json:"tooShort"`
}

// LiveFigures has bytes that are allocated and not yet freed, averaged over the run, and percents of all accesses to the heap.
type LiveFigures struct {
	HeapBytes uint64 `json:"heapBytes"`
	ColdBytes uint64 `json:"coldBytes"`
	// HintedBytes and HintedAccessPercent are of all that is sure to get the cold hint, rightly or wrongly.
	HintedBytes         uint64  `json:"hintedBytes"`
	ColdAccessPercent   float64 `json:"coldAccessPercent"`
	HintedAccessPercent float64 `json:"hintedAccessPercent"`
	// These two are the part of that which is not cold.
	WronglyHintedBytes uint64  `json:"wronglyHintedBytes"`
	WrongAccessPercent float64 `json:"wrongAccessPercent"`
	// MaybeWrongAccessPercent is of the memory that is not cold and may get the cold hint.
	MaybeWrongAccessPercent float64 `json:"maybeWrongAccessPercent"`
}

// LiveOf has the figures that some totals give.
func LiveOf(t Totals) LiveFigures {
	u := t.Usage
	heap, hinted := u.Heap(), u.Hinted.Plus(u.Wrong)
	return LiveFigures{
		HeapBytes: heap.Live, ColdBytes: u.Cold.Live, HintedBytes: hinted.Live, WronglyHintedBytes: u.Wrong.Live,
		ColdAccessPercent: PercentOf(u.Cold.Accesses, heap.Accesses), HintedAccessPercent: PercentOf(hinted.Accesses, heap.Accesses),
		WrongAccessPercent:      PercentOf(u.Wrong.Accesses, heap.Accesses),
		MaybeWrongAccessPercent: PercentOf(u.MaybeWrong.Accesses, heap.Accesses),
	}
}

// PercentOf is 0 for a part of nothing.
func PercentOf(part, whole uint64) float64 { return 100 * float64(part) / float64(max(whole, 1)) }

// Gain words the gain and its price. The subject is such as "Hints move".
func (l *Live) Gain(subject string) string {
	var text string
	switch {
	case l.TooShort:
		return fmt.Sprintf("The run was too short to tell what hints are worth: no context lives longer than %.0f ms on average.",
			1000*l.RunSeconds)
	case l.HintedBytes == 0 && l.HintedAccessPercent == 0:
		text = fmt.Sprintf("%s none of the average heap of %s to cold pages.", subject, wording.Bytes(l.HeapBytes))
	default:
		text = fmt.Sprintf("%s %s, %s of the average heap, to cold pages. That memory takes %s of the heap's accesses.",
			subject, wording.Bytes(l.HintedBytes), wording.Percent(l.HintedBytes, l.HeapBytes), wording.SmallPercent(l.HintedAccessPercent))
	}
	if l.WrongAccessPercent > 0 || l.WronglyHintedBytes > 0 {
		text += fmt.Sprintf(" Wrong hints account for %s of it, and for %s of the accesses.",
			wording.Bytes(l.WronglyHintedBytes), wording.SmallPercent(l.WrongAccessPercent))
	}
	if l.MaybeWrongAccessPercent > 0 {
		text += fmt.Sprintf(" Hints that may be wrong would add %s of the accesses.", wording.SmallPercent(l.MaybeWrongAccessPercent))
	}
	return text
}

// ChangeOfLive follows the headline of a comparison. It is empty unless both sides tell their live bytes.
func ChangeOfLive(old, now *Live) string {
	if old == nil || now == nil || old.TooShort || now.TooShort {
		return ""
	}
	return fmt.Sprintf(" In live bytes, hinted memory goes from %s to %s, and its share of the accesses from %s to %s.",
		wording.Bytes(old.HintedBytes), wording.Bytes(now.HintedBytes),
		wording.SmallPercent(old.HintedAccessPercent), wording.SmallPercent(now.HintedAccessPercent))
}
