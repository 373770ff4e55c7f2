package cxxname

import "strings"

// IsLocal tells from a mangled name what only an object says for sure: that the function has internal linkage.
func IsLocal(symbol string) bool {
	return strings.HasPrefix(symbol, "_ZL") || strings.HasPrefix(symbol, "_ZZL") || strings.HasPrefix(symbol, "__cxx_global_var_init") ||
		strings.Contains(symbol, "12_GLOBAL__N_1") || strings.Contains(symbol, "$_") // a lambda outside of inline code
}
