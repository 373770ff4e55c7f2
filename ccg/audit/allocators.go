package audit

import (
	"slices"
	"strings"

	"ccgview/ccg/replay"
)

// plainForms has the number of arguments of each operator new that has a hinted form.
var plainForms = map[string]int{
	"_Znwm": 1, "_ZnwmRKSt9nothrow_t": 2, "_ZnwmSt11align_val_t": 2, "_ZnwmSt11align_val_tRKSt9nothrow_t": 3,
	"_Znam": 1, "_ZnamRKSt9nothrow_t": 2, "_ZnamSt11align_val_t": 2, "_ZnamSt11align_val_tRKSt9nothrow_t": 3,
	"__size_returning_new": 1, "__size_returning_new_aligned": 2,
}

var otherAllocators = []string{"malloc", "calloc", "realloc", "reallocarray", "aligned_alloc", "memalign", "posix_memalign", "valloc", "strdup", "strndup"}

// HintArgument is the position, from 0, of the hint among a function's arguments. It is 0 if the function takes none.
func HintArgument(symbol string) int {
	for _, ending := range [...]string{"12__hot_cold_t", "_hot_cold"} {
		if plain, found := strings.CutSuffix(symbol, ending); found {
			return plainForms[plain]
		}
	}
	return 0
}

// IsNew reports whether a symbol is an operator new that has a hinted form, or is one.
func IsNew(symbol string) bool { return plainForms[symbol] > 0 || HintArgument(symbol) > 0 }

// IsAllocator also takes in malloc and its like.
func IsAllocator(symbol string) bool {
	return IsNew(symbol) || slices.Contains(otherAllocators, symbol)
}

// IsRelease reports whether a function frees memory or unwinds. Such a call is on no allocation's stack, but often has its line.
func IsRelease(symbol string) bool {
	return strings.HasPrefix(symbol, "_ZdlPv") || strings.HasPrefix(symbol, "_ZdaPv") || symbol == "free" || symbol == "_Unwind_Resume"
}

// HintOf reads the value of a hint. What any other value means is up to the allocator.
func HintOf(value uint8) replay.Hint {
	switch value {
	case 1:
		return replay.ColdHint
	case 128:
		return replay.NotColdHint
	case 222:
		return replay.AmbiguousHint
	case 254:
		return replay.HotHint
	}
	return replay.UnknownHint
}
