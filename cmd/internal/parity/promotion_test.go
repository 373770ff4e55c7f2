//go:build parity

package parity_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/load/link"
	"ccgview/ccg/load/summary"
)

// target is the function that one indirect call of a.ll was seen to reach. In its texts, @T is its own name.
type target struct {
	name string
	// linkage, attributes and size are of its definition in b.ll, or in a.ll if it is near.
	linkage, attributes string
	size, count         int
	near                bool
	// inA and inB are more of each module, and uses is more of the caller.
	inA, inB, uses string
}

const (
	usualCount, hotCount, coldCount = 50, 5000, 1
	tooLarge                        = 150
)

var targets = []target{
	{name: "small"},
	{name: "at_limit", size: 98},
	{name: "over_limit", size: 99},
	{name: "kept_apart", attributes: "noinline"},
	{name: "always", size: tooLarge, attributes: "alwaysinline"},
	{name: "hot", size: tooLarge, count: hotCount},
	{name: "hot_and_huge", size: 1000, count: hotCount},
	{name: "cold", count: coldCount},
	{name: "replaceable", linkage: "weak"},
	{name: "one_rule", linkage: "weak_odr"},
	{name: "near", near: true, attributes: "noinline"},
	{name: "local", linkage: "internal", inB: "@T.p = global ptr @T"},
	{name: "near_local", near: true, linkage: "internal", inA: "@T.p = global ptr @T"},
	{name: "named_local", linkage: "internal", attributes: `!PGOFuncName !{!"b.c;named_local"}`, inB: "@T.p = global ptr @T"},
	{name: "declared", size: tooLarge, inA: "declare ptr @T()\n@T.p = global ptr @T"},
	{name: "called_by_import", size: tooLarge, inA: "declare void @T.via()", uses: "call void @T.via()",
		inB: "define void @T.via() {\ncall ptr @T()\nret void\n}"},
	{name: "called_elsewhere", size: tooLarge, inA: "declare void @T.via()", uses: "call void @T.via()",
		inB: "define void @T.via() noinline {\ncall ptr @T()\nret void\n}"},
	{name: "behind_decay", size: tooLarge, inA: "declare void @T.via()", uses: "call void @T.via()",
		inB: "define void @T.via() {\ncall void @T.next()\nret void\n}\ndefine void @T.next() {\n" + filler(75) + "call ptr @T()\nret void\n}"},
	{name: "in_constant_table", size: tooLarge, inA: "@T.table = external constant ptr", uses: "store ptr @T.table, ptr %f",
		inB: "@T.table = constant ptr @T"},
	{name: "in_written_table", size: tooLarge, inA: "@T.table = external global ptr", uses: "store ptr @T.table, ptr %f",
		inB: "@T.table = global ptr @T"},
}

func filler(instructions int) string { return strings.Repeat("fence seq_cst\n", instructions) }

// promotionHeader makes counts from 1,000 on hot, and those up to 2 cold.
const promotionHeader = `target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
declare ptr @_Znam(i64)
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"ProfileSummary", !{!{!"ProfileFormat", !"InstrProf"}, !{!"TotalCount", i64 100000}, !{!"MaxCount", i64 5000},
  !{!"MaxInternalCount", i64 1}, !{!"MaxFunctionCount", i64 5000}, !{!"NumCounts", i64 30}, !{!"NumFunctions", i64 3},
  !{!"DetailedSummary", !{!{i32 990000, i64 1000, i32 1}, !{i32 999999, i64 2, i32 2}}}}}
`

// write adds the target, and a caller that must be cloned to reach its clone.
func (c target) write(a, b *strings.Builder, firstID int) {
	home, file, linkage, count := b, "b.c", summary.Strong, usualCount
	if c.near {
		home, file = a, "a.c"
	}
	if c.linkage == "internal" {
		linkage = summary.Local
	}
	if c.count != 0 {
		count = c.count
	}
	named := strings.NewReplacer("@T", "@"+c.name, "#1", strconv.Itoa(firstID), "#2", strconv.Itoa(firstID+1),
		"#3", strconv.Itoa(firstID+2), "#4", strconv.Itoa(firstID+3)).Replace
	home.WriteString(named(fmt.Sprintf(`define %s ptr @T() %s {
%s%%r = call ptr @_Znam(i64 1), !memprof !{!{!{i64 #1, i64 #2, i64 #3}, !"cold"}, !{!{i64 #1, i64 #2, i64 #4}, !"notcold"}}, !callsite !{i64 #1}
ret ptr %%r
}
`, c.linkage, c.attributes, filler(c.size))))
	a.WriteString(named(fmt.Sprintf(`define void @T.caller(ptr %%f) noinline {
%s
call ptr %%f(), !callsite !{i64 #2}, !prof !{!"VP", i32 0, i64 %d, i64 %d, i64 %[2]d}
ret void
}
define void @T.main(ptr %%f) noinline {
call void @T.caller(ptr %%f), !callsite !{i64 #3}
call void @T.caller(ptr %%f), !callsite !{i64 #4}
ret void
}
%[4]s
`, c.uses, count, int64(summary.GUID(c.name, linkage, file)), c.inA)))
	b.WriteString(named(c.inB) + "\n")
}

func TestUnpromotableTargetsAreThoseThatTheLinkerCannotFind(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	var a, b strings.Builder
	for i, c := range targets {
		c.write(&a, &b, 10*(i+1))
	}
	var modules []*summary.Module
	for _, m := range [][2]string{{"a", a.String()}, {"b", b.String()}} {
		writeText(t, dir+"/"+m[0]+".ll", fmt.Sprintf("source_filename = \"%s.c\"\n%s%s", m[0], promotionHeader, m[1]))
		succeed(t, dir, "opt-22", "-thinlto-bc", m[0]+".ll", "-o", m[0]+".o")
		modules = append(modules, readObject(t, dir+"/"+m[0]+".o"))
	}
	for _, limit := range []uint32{link.DefaultImportLimit, 10, 1000} {
		options := append(
			[]string{"-pass-remarks-missed=memprof-context-disambiguation", fmt.Sprint("-import-instr-limit=", limit)},
			reportOptions...)
		remarks := succeed(t, dir, lldCommand(options, "a.o", "b.o")...)
		if limit == link.DefaultImportLimit {
			ours := parseOutput(ccgview(t, dir, "clone", "--remarks", "a.o", "b.o"))
			sameSet(t, "remarks", ours.decisions(), parseOutput(remarks).decisions())
		}
		notFound := regexp.MustCompile(`md5sum (\d+) not found`).FindAllStringSubmatch(remarks, -1)
		linked, err := link.Link(modules, link.Options{ImportLimit: limit})
		if err != nil {
			t.Fatal(err)
		}
		promoted := 0
		for _, call := range linked.Program.Calls {
			if call.Flags&ccg.Promoted == 0 {
				continue
			}
			promoted++
			callee := linked.Program.Functions[call.Callee]
			theirs := slices.ContainsFunc(notFound, func(match []string) bool { return match[1] == strconv.FormatUint(callee.GUID, 10) })
			if ours := call.Flags&ccg.Unpromotable != 0; ours != theirs {
				t.Errorf("with the limit %d, %s is unpromotable: %t, and for the linker %t", limit, callee.Name, ours, theirs)
			}
		}
		t.Logf("with the limit %d, the linker misses %d of %d", limit, len(notFound), promoted)
		if promoted != len(targets) || len(notFound) == 0 {
			t.Errorf("%d targets are promoted, and %d not found", promoted, len(notFound))
		}
	}
}
