package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestReport(t *testing.T) {
	file := example("opposite.ll")
	all, one := succeed(t, "report", file, "-o", "-"), succeed(t, "report", file, "--alloc", "make_keys", "-o", "-")
	expectText(t, all, "<svg", "make_keys", "make_values")
	if strings.Count(one, "<svg") >= strings.Count(all, "<svg") {
		t.Error("--alloc left nothing out")
	}
	if strings.Contains(all, filepath.Dir(file)) {
		t.Error("the report holds the input's folder")
	}
}

func TestReportIsMinified(t *testing.T) {
	page := succeed(t, "report", example("opposite.ll"), "-o", "-")
	for language, small := range map[string]string{"HTML": `</h1><`, "CSS": ".drawing text{", "SVG": `/><path `} {
		if !strings.Contains(page, small) {
			t.Errorf("the report's %s is not minified: it lacks %s", language, small)
		}
	}
	if strings.Contains(page, "\n ") {
		t.Error("the report is indented")
	}
}
