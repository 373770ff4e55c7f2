package ccg

// Copying says whether a clone of a function would work. LLVM clones without asking.
type Copying uint8

// Of two findings about a function, the greater stands.
const (
	// Unchecked is for a function whose code is not among the inputs.
	Unchecked Copying = iota
	Copyable
	// InlinesSymbol marks a caller into which the link may inline a function that DefinesSymbol.
	InlinesSymbol
	// DefinesSymbol marks inline assembly with a label or a macro that can be defined only once.
	DefinesSymbol
	// ComputedGoto marks a jump to the address of a label, which leads from a clone into the original.
	ComputedGoto
)

// Breaks reports whether something is known against a clone.
func (c Copying) Breaks() bool { return c > Copyable }
