package allocator_test

import (
	"testing"

	"ccgview/ccg/internal/allocator"
)

// The names with a token are those that clang 22 writes.
func TestSymbols(t *testing.T) {
	type facts struct {
		allocates, hasHintedForm bool
		hintArgument             int
	}
	for symbol, want := range map[string]facts{
		"_Znam":                                              {true, true, 0},
		"_Znam12__hot_cold_t":                                {true, false, 1},
		"__size_returning_new_aligned_hot_cold":              {true, false, 2},
		"__alloc_token__Znwm":                                {true, true, 0},
		"__alloc_token_8__Znam":                              {true, true, 0},
		"__alloc_token__Znam12__hot_cold_t":                  {true, false, 1},
		"__alloc_token_31__ZnwmRKSt9nothrow_t12__hot_cold_t": {true, false, 2},
		"__alloc_token_malloc":                               {true, false, 0},
		"__alloc_token_0_malloc":                             {true, false, 0},
		"8_malloc":                                           {},
		"_Z4makem12__hot_cold_t":                             {},
	} {
		if got := (facts{allocator.Allocates(symbol), allocator.HasHintedForm(symbol), allocator.HintArgument(symbol)}); got != want {
			t.Errorf("%s: got %+v, want %+v", symbol, got, want)
		}
	}
}
