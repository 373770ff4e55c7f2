package ir

import (
	"fmt"
	"strings"
	"testing"

	"ccgview/ccg/load/code"
	"ccgview/ccg/load/fault/faulttest"
)

// Stacks and locations are built apart. Each here takes 60% of the limit.
func TestStacksAndLocationsShareOneLimit(t *testing.T) {
	const depth = 1000
	read := func(stack, location int) error {
		var text strings.Builder
		call := fmt.Sprintf("  call void @f(), !callsite !%d, !dbg !%d\n", stack, location)
		fmt.Fprintf(&text, "define void @f() {\n%s  ret void\n}\n", strings.Repeat(call, code.FreeExpansion*6/10/depth))
		fmt.Fprintf(&text, "!0 = !{i64 1}\n!1 = !{i64 1%s}\n!2 = !DILocation(line: 1)\n", strings.Repeat(", i64 1", depth))
		for id := 3; id <= depth; id++ {
			fmt.Fprintf(&text, "!%d = !DILocation(line: 1, inlinedAt: !%d)\n", id, id-1)
		}
		_, err := Read(strings.NewReader(text.String()), Options{})
		return err
	}
	if stacks, locations := read(1, 2), read(0, depth); stacks != nil || locations != nil {
		t.Fatalf("alone, stacks give %v and locations %v", stacks, locations)
	}
	faulttest.Want(t, read(1, depth), "would not fit in memory")
}
