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
	keyword string
	linkage Linkage
}{
	{"external", Strong},
	{"available_externally", Borrowed},
	{"linkonce", Weak},
	{"linkonce_odr", Weak},
	{"weak", Weak},
	{"weak_odr", Weak},
	{"appending", Weak},
	{"internal", Local},
	{"private", Local},
	{"extern_weak", Borrowed},
	{"common", Weak},
}

// LinkageByNumber decodes the linkage in a bitcode summary's flags.
func LinkageByNumber(number uint64) (Linkage, bool) {
	if number >= uint64(len(linkages)) {
		return Strong, false
	}
	return linkages[number].linkage, true
}

// LinkageByKeyword decodes a linkage as IR and summary text spell it.
func LinkageByKeyword(keyword string) (Linkage, bool) {
	for _, entry := range linkages {
		if entry.keyword == keyword {
			return entry.linkage, true
		}
	}
	return Strong, false
}
