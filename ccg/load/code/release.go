package code

import (
	"regexp"
	"strconv"
)

// Bitcode starts with "LLVM22.1.8", and llvm.ident has "Debian clang version 22.1.8".
var releasePattern = regexp.MustCompile(`^(?:LLVM|(.*)clang version )(\d{1,3})\.`)

// Release gives the major version of LLVM in a producer's name, or 0.
func Release(producer []byte) int {
	match := releasePattern.FindSubmatch(producer)
	if match == nil || string(match[1]) == "Apple " { // Apple numbers its releases in its own way
		return 0
	}
	major, _ := strconv.Atoi(string(match[2]))
	return major
}
