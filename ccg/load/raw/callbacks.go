package raw

import (
	"slices"
	"strings"

	"ccgview/ccg/profile"
)

// setApartProfilersOwn keeps what only the profiled program allocates from being added to equal stacks.
// The profiler's qsort first calls the comparison on all neighbours, and only then sorts.
func (j *job) setApartProfilersOwn(all *run) {
	isQsort := func(c *code) bool { return c.runtime && strings.Contains(c.function, "interceptor_qsort") }
	if !slices.ContainsFunc(j.codes, isQsort) {
		return
	}
	for i := range all.contexts {
		context := &all.contexts[i]
		for at := context.Stack + 1; all.stacks[at-1] != profile.EndOfStack && all.stacks[at] != profile.EndOfStack; at++ {
			if isQsort(j.codes[all.stacks[at]]) && len(j.codes[all.stacks[at-1]].frames) > 0 {
				context.Run += int32(len(j.runs))
				break
			}
		}
	}
}
