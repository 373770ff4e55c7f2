package draw

import (
	"fmt"
	"strconv"

	"ccgview/ccg"
)

// Load counts contexts and their bytes. The cold ones are part of the totals.
type Load struct {
	Contexts, ColdContexts int
	Bytes, ColdBytes       uint64
}

// Kind says which sorts of context are counted.
func (l Load) Kind() ccg.Kind {
	kind := ccg.None
	if l.ColdContexts > 0 {
		kind |= ccg.Cold
	}
	if l.Contexts > l.ColdContexts {
		kind |= ccg.NotCold
	}
	return kind
}

// plus adds another load, or with a sign of -1 subtracts it.
func (l Load) plus(other Load, sign int) Load {
	return Load{
		Contexts:     l.Contexts + sign*other.Contexts,
		ColdContexts: l.ColdContexts + sign*other.ColdContexts,
		Bytes:        l.Bytes + uint64(sign)*other.Bytes,
		ColdBytes:    l.ColdBytes + uint64(sign)*other.ColdBytes,
	}
}

// A context weighs one byte more than its size, so that an input without
// sizes is weighed by contexts.
func (l Load) weight() uint64     { return l.Bytes + uint64(l.Contexts) }
func (l Load) coldWeight() uint64 { return l.ColdBytes + uint64(l.ColdContexts) }

// amount is the bytes, or the contexts if there are no sizes.
func (l Load) amount() string {
	if l.Bytes == 0 {
		return Count(l.Contexts, "context")
	}
	return Bytes(l.Bytes)
}

// String names the kind in words, so that colour only repeats the text.
func (l Load) String() string {
	switch kind := l.Kind(); {
	case kind == ccg.Cold:
		return "cold, " + l.amount()
	case kind == ccg.Mixed && l.Bytes == 0:
		return fmt.Sprintf("mixed, %d of %d cold", l.ColdContexts, l.Contexts)
	case kind == ccg.Mixed:
		return "mixed, " + Bytes(l.ColdBytes) + " cold"
	}
	return "not cold, " + l.amount()
}

// Bytes writes a size in decimal units, with at most three digits.
func Bytes(bytes uint64) string {
	if bytes < 1000 {
		return fmt.Sprint(bytes, " B")
	}
	size, unit := float64(bytes)/1000, 0
	for ; size >= 999.5; unit++ {
		size /= 1000
	}
	decimals := 0
	if size < 99.95 {
		decimals = 1
	}
	return fmt.Sprintf("%.*f %cB", decimals, size, "kMGTPE"[unit])
}

// Number writes a count with commas between thousands.
func Number[N int | uint64](n N) string {
	digits := strconv.FormatUint(uint64(n), 10)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Count writes a number and a noun that takes an s in the plural.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}
