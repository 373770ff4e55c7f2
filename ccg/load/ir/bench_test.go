package ir

import (
	"fmt"
	"strings"
	"testing"
)

// BenchmarkRead reads a module that is, like optimized clang output, mostly
// instructions and locations that no kept call needs.
func BenchmarkRead(b *testing.B) {
	const functions, instructions = 2000, 50
	var code, metadata strings.Builder
	metadata.WriteString("!0 = !DIFile(filename: \"a.cpp\", directory: \"\")\n")
	for f := range functions {
		scope := 1 + f*(instructions+2)
		fmt.Fprintf(&code, "define void @f%d(ptr %%p) !dbg !%d {\n", f, scope)
		fmt.Fprintf(&metadata, "!%d = distinct !DISubprogram(name: \"f\", linkageName: \"f%d\", file: !0, line: 1)\n", scope, f)
		for i := 1; i <= instructions; i++ {
			fmt.Fprintf(&code, "  %%%d = getelementptr inbounds nuw i8, ptr %%p, i64 8, !dbg !%d\n", i, scope+i)
			fmt.Fprintf(&metadata, "!%d = !DILocation(line: %d, column: 12, scope: !%d)\n", scope+i, i, scope)
		}
		stack := scope + instructions + 1
		fmt.Fprintf(&code, "  call void @f0(ptr %%p), !dbg !%d, !callsite !%d\n  ret void\n}\n", scope+1, stack)
		fmt.Fprintf(&metadata, "!%d = !{i64 -%d123456789012345}\n", stack, f+1)
	}
	text := code.String() + metadata.String()
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if m, err := Read(strings.NewReader(text), Options{}); err != nil || len(m.Program.Calls) != functions {
			b.Fatal(err)
		}
	}
}
