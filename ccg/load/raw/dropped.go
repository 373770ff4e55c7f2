package raw

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"ccgview/ccg/load/elfbin"
	"ccgview/ccg/profile"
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

func (d *droppedFrames) count(stacks *profile.Profile, lookUp func(profile.Frame) (c code, address uint64, inside bool)) {
	ofNode := make([]int32, len(stacks.Nodes))
	for _, c := range stacks.Contexts {
		ofNode[c.Stack]++
	}
	uses := make([]int64, len(stacks.Frames))
	for i, node := range slices.Backward(stacks.Nodes) {
		uses[node.Frame] += int64(ofNode[i])
		if node.Caller != profile.NoNode {
			ofNode[node.Caller] += ofNode[i]
		}
	}
	kept := make([]bool, len(stacks.Frames))
	for i, frame := range stacks.Frames {
		d.all += uses[i]
		switch c, address, inside := lookUp(frame); {
		case !inside:
			d.outside += uses[i]
		case c.runtime:
			d.runtime += uses[i]
		case len(c.frames) == 0:
			d.unknown[address] += uses[i]
		default:
			kept[i] = true
		}
	}
	for _, c := range stacks.Contexts {
		node := c.Stack
		for node != profile.NoNode && !kept[stacks.Nodes[node].Frame] {
			node = stacks.Nodes[node].Caller
		}
		if d.contexts++; node == profile.NoNode {
			d.emptied++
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
			reasons = append(reasons, withCommas(count)+" "+reason)
		}
	}
	add(runtime, "in the profiler's runtime")
	add(d.outside, "outside "+d.binary.Name+", such as in shared libraries")
	add(unknown, unknownReason)
	if len(reasons) > 0 {
		notes = append(notes, fmt.Sprintf("Dropped %s of %s stack frames, as llvm-profdata does: %s.",
			withCommas(runtime+d.outside+unknown), withCommas(d.all), strings.Join(reasons, "; ")))
	}
	if d.emptied > 0 {
		notes = append(notes, fmt.Sprintf("Left out %s of %s recorded stacks, which had no frame in the debug info of %s.",
			withCommas(d.emptied), withCommas(d.contexts), d.binary.Name))
	}
	return notes
}

func withCommas(n int64) string {
	digits := strconv.FormatInt(n, 10)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}
