// Package allocator knows the functions that allocate and free memory by their symbols.
package allocator

import (
	"slices"
	"strings"
)

// plainForms has the number of arguments of each operator new that has a hinted form.
var plainForms = map[string]int{
	"_Znwm": 1, "_ZnwmRKSt9nothrow_t": 2, "_ZnwmSt11align_val_t": 2, "_ZnwmSt11align_val_tRKSt9nothrow_t": 3,
	"_Znam": 1, "_ZnamRKSt9nothrow_t": 2, "_ZnamSt11align_val_t": 2, "_ZnamSt11align_val_tRKSt9nothrow_t": 3,
	"__size_returning_new": 1, "__size_returning_new_aligned": 2,
}

var others = []string{
	"malloc", "calloc", "realloc", "reallocarray", "aligned_alloc", "memalign", "posix_memalign", "valloc", "strdup", "strndup",
}

// withoutToken undoes the renaming of -fsanitize=alloc-token, whose fast ABI puts the token into the name.
// Otherwise the token is one more argument, after the hint.
func withoutToken(symbol string) string {
	rest, renamed := strings.CutPrefix(symbol, "__alloc_token_")
	if afterToken := strings.TrimLeft(rest, "0123456789"); renamed && afterToken != rest {
		return strings.TrimPrefix(afterToken, "_")
	}
	return rest
}

// HasHintedForm reports whether the optimizer can turn a call of the function into one that takes a hint.
func HasHintedForm(symbol string) bool { return plainForms[withoutToken(symbol)] > 0 }

// HintArgument is the position, from 0, of the hint among a function's arguments. It is 0 if the function takes none.
func HintArgument(symbol string) int {
	for _, ending := range [...]string{"12__hot_cold_t", "_hot_cold"} {
		if plain, found := strings.CutSuffix(symbol, ending); found {
			return plainForms[withoutToken(plain)]
		}
	}
	return 0
}

// IsNew reports whether a symbol is an operator new that has a hinted form, or is one.
func IsNew(symbol string) bool { return HasHintedForm(symbol) || HintArgument(symbol) > 0 }

// Allocates also takes in malloc and its like.
func Allocates(symbol string) bool {
	return IsNew(symbol) || slices.Contains(others, withoutToken(symbol))
}

// Releases reports whether a function frees memory or unwinds. Such a call is on no allocation's stack, but often has its line.
func Releases(symbol string) bool {
	return strings.HasPrefix(symbol, "_ZdlPv") || strings.HasPrefix(symbol, "_ZdaPv") || symbol == "free" || symbol == "_Unwind_Resume"
}
