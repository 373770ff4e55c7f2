package machine

import (
	"regexp"
	"slices"
	"strings"

	"ccgview/ccg/internal/allocator"
	"ccgview/ccg/load/elfbin"
)

// gperftools matches the libraries of that project, which has the same name and takes no hints.
var gperftools = regexp.MustCompile(`^libtcmalloc(_minimal|_debug|_and_profiler)|^libtcmalloc\.so\.([4-9]|\d\d)`)

// HasTCMalloc reports whether a binary holds google/tcmalloc, or takes its hinted operator new from that library.
func HasTCMalloc(b *elfbin.Binary) bool {
	for name := range b.FunctionNames() {
		// The linker may drop the first, but not the page allocator. Gperftools has neither.
		if strings.HasPrefix(name, "TCMallocInternal") || strings.HasPrefix(name, "_ZN8tcmalloc17tcmalloc_internal13PageAllocator") {
			return true
		}
	}
	isTCMalloc := func(library string) bool {
		return strings.Contains(library, "libtcmalloc") && !gperftools.MatchString(library)
	}
	return slices.ContainsFunc(b.Needed, isTCMalloc) && !slices.ContainsFunc(slices.Collect(b.FunctionNames()), takesHint)
}

func takesHint(symbol string) bool { return allocator.HintArgument(symbol) > 0 }
