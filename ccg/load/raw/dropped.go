package raw

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"ccgview/ccg/internal/wording"
	"ccgview/ccg/load/elfbin"
)

// droppedFrames counts what symbolizing leaves out. LLVM leaves out the same, silently.
type droppedFrames struct {
	binary *elfbin.Binary
	// These count a frame once for each stack that has it.
	all, runtime, outside int64
	// unknown is by address in the binary.
	unknown map[uint64]int64
	// emptied are the contexts with no frame left.
	contexts, emptied int64
}

// count takes in what became of each address, and how often the stacks have it.
func (d *droppedFrames) count(codes []code, uses []int64) {
	for i, c := range codes {
		switch d.all += uses[i]; {
		case !c.inside:
			d.outside += uses[i]
		case c.runtime:
			d.runtime += uses[i]
		case len(c.frames) == 0:
			d.unknown[c.address] += uses[i]
		}
	}
}

// runtimeSymbol recognizes the profiler's code where it was built without debug info.
var runtimeSymbol = regexp.MustCompile(`InterceptorCommon|^(_Zn[wa]m|_+interceptor_|_ZN\d+__(memprof|sanitizer)|(m|c|re|v|pv|aligned_)alloc$|(posix_)?memalign$|reallocarray$|strn?dup$)`)

func (d *droppedFrames) notes() []string {
	runtime, unknown := d.runtime, int64(0)
	byFunction := map[string]int64{}
	for address, uses := range d.unknown {
		if name := d.binary.FunctionAt(address); runtimeSymbol.MatchString(name) {
			runtime += uses
		} else {
			unknown += uses
			byFunction[name] += uses
		}
	}
	delete(byFunction, "")
	unknownReason := "without debug info"
	if len(byFunction) > 0 {
		names := slices.SortedFunc(maps.Keys(byFunction), func(a, b string) int {
			return cmp.Or(cmp.Compare(byFunction[b], byFunction[a]), cmp.Compare(a, b))
		})
		unknownReason += " (in " + some(names) + ")"
	}

	var reasons, notes []string
	add := func(count int64, reason string) {
		if count > 0 {
			reasons = append(reasons, wording.Number(count)+" "+reason)
		}
	}
	add(runtime, "in the profiler's runtime")
	add(d.outside, "outside "+d.binary.Name+", such as in shared libraries")
	add(unknown, unknownReason)
	if len(reasons) > 0 {
		notes = append(notes, fmt.Sprintf("Dropped %s of %s stack frames, as llvm-profdata does: %s.",
			wording.Number(runtime+d.outside+unknown), wording.Number(d.all), strings.Join(reasons, "; ")))
	}
	if d.emptied > 0 {
		notes = append(notes, fmt.Sprintf("Left out %s of %s recorded stacks, which had no frame in the debug info of %s.",
			wording.Number(d.emptied), wording.Number(d.contexts), d.binary.Name))
	}
	return notes
}
