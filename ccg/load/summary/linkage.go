package summary

// Linkage is what a linker makes of one of LLVM's linkage types.
type Linkage uint8

const (
	// Strong definitions win over all others.
	Strong Linkage = iota
	// Weak definitions give way to a strong one, and else to an earlier one.
	Weak
	// Local definitions are seen only by their own module.
	Local
	// Borrowed definitions are copies for inlining, and never linked.
	Borrowed
)

// linkages is in the order of the numbers that summaries store.
var linkages = [...]struct {
	keyword      string
	linkage      Linkage
	interposable bool
}{
	{"external", Strong, false},
	{"available_externally", Borrowed, false},
	{"linkonce", Weak, true},
	{"linkonce_odr", Weak, false},
	{"weak", Weak, true},
	{"weak_odr", Weak, false},
	{"appending", Weak, false},
	{"internal", Local, false},
	{"private", Local, false},
	{"extern_weak", Borrowed, true},
	{"common", Weak, true},
}

// SetLinkageByNumber decodes the linkage in a bitcode summary's flags, if it is known.
func (d *Definition) SetLinkageByNumber(number uint64) (known bool) {
	if known = number < uint64(len(linkages)); known {
		d.Linkage, d.Interposable = linkages[number].linkage, linkages[number].interposable
	}
	return known
}

// SetLinkageByKeyword decodes a linkage as IR and summary text spell it, if it is known.
func (d *Definition) SetLinkageByKeyword(keyword string) (known bool) {
	for number, entry := range linkages {
		if entry.keyword == keyword {
			return d.SetLinkageByNumber(uint64(number))
		}
	}
	return false
}
