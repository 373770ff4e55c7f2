package draw

import (
	"fmt"

	"ccgview/ccg"
	"ccgview/ccg/internal/wording"
	"ccgview/ccg/replay"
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
		return wording.Count(l.Contexts, "context")
	}
	return wording.Bytes(l.Bytes)
}

// String names the kind in words, so that colour only repeats the text.
func (l Load) String() string {
	switch kind := l.Kind(); {
	case kind == ccg.Cold:
		return "cold, " + l.amount()
	case kind == ccg.Mixed && l.Bytes == 0:
		return fmt.Sprintf("mixed, %d of %d cold", l.ColdContexts, l.Contexts)
	case kind == ccg.Mixed:
		return "mixed, " + wording.Bytes(l.ColdBytes) + " cold"
	}
	return "not cold, " + l.amount()
}

func loadOf(t replay.Tally, kind ccg.Kind) Load {
	load := Load{Contexts: t.Contexts, Bytes: t.Bytes}
	if kind == ccg.Cold {
		load.ColdContexts, load.ColdBytes = load.Contexts, load.Bytes
	}
	return load
}

func (l Load) notCold() Load {
	return Load{Contexts: l.Contexts - l.ColdContexts, Bytes: l.Bytes - l.ColdBytes}
}
