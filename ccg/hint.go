package ccg

// Hint is what the running program tells its allocator.
type Hint uint8

const (
	_ Hint = iota // The zero value is no outcome at all.
	// NoHint is the plain operator new, or any other allocator.
	NoHint
	// NotColdHint is the value 128, unless the link chooses another.
	NotColdHint
	// ColdHint is the value 1, or any other under 128.
	ColdHint
	// AmbiguousHint is the value 222, which an allocation of both kinds keeps if nothing is decided for it.
	AmbiguousHint
	// Varies is cold from some unknown callers, and something else from others.
	Varies
	// HotHint is the value 254.
	HotHint
	// UnknownHint is one that a build does not show.
	UnknownHint
)

// HintOfValue reads the argument of a hinted operator new. It is a scale from 0 for the
// coldest to 255 for the hottest, on which a link may choose other values than LLVM's own.
func HintOfValue(value uint8) Hint {
	const notCold, ambiguous = 128, 222
	switch {
	case value < notCold:
		return ColdHint
	case value < ambiguous:
		return NotColdHint
	case value == ambiguous:
		return AmbiguousHint
	}
	return HotHint
}

var hintNames = [...]string{
	NoHint: "none", NotColdHint: "notcold", ColdHint: "cold", AmbiguousHint: "ambiguous",
	Varies: "mixed", HotHint: "hot", UnknownHint: "unknown",
}

func (h Hint) String() string { return hintNames[h] }

var behaviours = [...]Kind{
	NoHint: NotCold, NotColdHint: NotCold, ColdHint: Cold, AmbiguousHint: NotCold, Varies: Mixed, HotHint: NotCold, UnknownHint: Mixed,
}

// Behaviour is Cold or NotCold, or Mixed if the hint varies or is unknown.
func (h Hint) Behaviour() Kind { return behaviours[h] }

// AsFlags marks a call that passes the hint whatever the plan says.
func (h Hint) AsFlags() CallFlags {
	return [...]CallFlags{NotCold: PassesNotCold, Cold: PassesCold, Mixed: PassesHint}[h.Behaviour()]
}

// IsPassed reports whether one call can have the hint.
func (h Hint) IsPassed() bool { return h >= NoHint && h <= UnknownHint && h != Varies }
