package main

import (
	"strings"
	"testing"
)

func TestSourceLeavesOnlyOnRequest(t *testing.T) {
	code, folder := example("shop.ll.zst"), example("shop")
	lines := strings.Split(read(t, example("shop/memory.cpp")), "\n")
	const call = "new char["
	if !strings.Contains(lines[5], call) || !strings.HasPrefix(lines[0], "#include") {
		t.Fatalf("the example has changed: %q", lines)
	}
	expectText(
		t,
		succeed(t, "explain", code, folder, "--alloc", "allocateBytes"),
		"6 | "+strings.TrimSpace(lines[5]),
		"^~~ 17.5 MB cold, 12.6 MB hinted",
	)

	plain := succeed(t, "report", code, folder, "-o", "-")
	if strings.Contains(plain, "data-number=") || strings.Contains(plain, "Skipped") {
		t.Error("the report has source, or notes on it, that nobody asked for")
	}
	report := succeed(t, "report", code, folder, "--sources", "--alloc", "allocateBytes", "-o", "-")
	expectText(t, report, "<mark>new</mark> char[", "Where the cold memory goes", `class="icicle"`)
	if strings.Contains(report, "#include &#34;memory.h") || strings.Contains(report, folder) {
		t.Error("the report has more than the lines around the calls")
	}
	expectText(t, ccgview(t, "report", code, "--sources", "-o", "-").stderr, "found none of the sources")
	expectText(t, ccgview(t, "summary", folder).stderr, "the files are only sources")
}
