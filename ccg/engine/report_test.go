//go:build !js

package engine

import (
	"errors"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/ccgtest"
	"ccgview/ccg/load"
)

func (d tester) report(t *testing.T, request ReportRequest) string {
	dots, err := d.current.ReportDrawings(request)
	d.check(err)
	page, err := d.current.Report(request, rowsOf(dots, func(dot string) string { return d.svg(t, dot) }))
	d.check(err)
	return page
}

func rename(program *ccg.Program, from, to string) {
	for i := range program.Calls {
		if call := &program.Calls[i]; call.Source[0].Function == from {
			program.Functions[call.Func].Name, call.Source[0].Function = to, to
		}
	}
}

var htmlTag = regexp.MustCompile(`<(?s:style>.*?</style)>|<(?:"[^"]*"|'[^']*'|[^>"'])*>`)

func visibleText(page string) string {
	return strings.Join(strings.Fields(html.UnescapeString(htmlTag.ReplaceAllString(page, " "))), " ")
}

func TestNamesStayTextInDrawingsAndReports(t *testing.T) {
	plain := newTester(t, ccgtest.Parse(blockedProgram)).report(t, ReportRequest{})
	for _, name := range []string{
		`"><b x='1'>`, `</script></svg>`, `a\N\G\l\"\`, `&lt;&amp;&#60;`,
		`${css} --> ]]>`, `Привет世界`, ` `, strings.Repeat("<ж", 10_000),
	} {
		program := ccgtest.Parse(blockedProgram)
		rename(program, "make", name)
		rename(program, "visit", name)
		d := newTester(t, program)
		before := d.draw(d.pane(0, "before"))
		box := before.Items[0]
		label := strings.Join(d.textsByGroup(d.svg(t, before.DOT))[box.ID], "")
		start := string([]rune(name)[:min(len([]rune(name)), 18)])
		if !strings.HasPrefix(label, start) || len(label) > 200 {
			t.Errorf("%.20q is drawn as %q", name, label)
		}

		page := d.report(t, ReportRequest{})
		if !strings.Contains(visibleText(page), start) || len(page) > 2*len(plain) {
			t.Errorf("%.20q is not in the report, or swells it to %d bytes", name, len(page))
		}
		// Only the number of lines in a label may differ.
		elements := func(page string) int { return len(htmlTag.FindAllString(page, -1)) - 2*strings.Count(page, "<text") }
		if elements(page) != elements(plain) {
			t.Errorf("%.20q changes the report's elements", name)
		}
	}
}

const reportedProgram = blockedProgram + `
	other calls grow at o
	idle calls grow at d
	grow allocates at g
	  cold 950 via o
	  notcold 7 via d`

func TestReportContent(t *testing.T) {
	d := newTester(t, ccgtest.Parse(reportedProgram))
	page := d.report(t, ReportRequest{Top: 1})
	for _, want := range []string{
		"25% of 4.0 kB of cold memory that survived compiling will be hinted, with 2 function clones",
		"Indirect call visit test.cpp:1 3.0 kB",
		".memprof.1 cold hint 50 B",
		"The call in visit is virtual",
		"indirect call blocks 3.0 kB",
		"cloning-cold-threshold 100",
		"1 of 2 allocations without a split and drawings",
	} {
		if !strings.Contains(visibleText(page), want) {
			t.Errorf("the report lacks %q:\n%s", want, visibleText(page))
		}
	}
	if found := regexp.MustCompile(`<script|https?:|\bsrc=|url\(|@import|idle|ave-lifetime`).FindString(page); found != "" {
		t.Errorf("the report has %q", found)
	}
	if page != d.report(t, ReportRequest{Top: 1}) {
		t.Error("the same request gives another report")
	}

	chosen := d.report(t, ReportRequest{Allocations: []ccg.CallID{*d.pane(1, "").Allocation}})
	if strings.Count(chosen, `<section class="allocation"`) != 1 || !strings.Contains(chosen, "idle:1") {
		t.Errorf("the chosen allocation is not the only section:\n%s", visibleText(chosen))
	}
}

func TestReportHasNoFolders(t *testing.T) {
	program := ccgtest.Parse(reportedProgram)
	for i := range program.Calls {
		program.Calls[i].Source[0].File = []string{"/home/secret/src/app.cpp", `C:\secret files\app.cpp`}[i%2]
	}
	rename(program, "visit", "(lambda at /home/secret/src/app.cpp:3:4)")
	d := newTester(t, program)
	d.source.Files = []load.FileInfo{{Name: "/tmp/my secret/app.memprofdata", Format: "indexed profile"}}
	d.source.Notes = []string{"Frames of /tmp/my secret/app.memprofdata were dropped, from /opt/secret/lib.so."}
	page := d.report(t, ReportRequest{})
	if at := strings.Index(page, "ecret"); at >= 0 {
		t.Errorf("the report names a folder: %s", page[at-60:at+60])
	}
	text := visibleText(page)
	if !strings.Contains(text, "Frames of app.memprofdata were dropped, from lib.so.") || !strings.Contains(text, "app.cpp:1") {
		t.Errorf("the report lost the files' names:\n%s", text)
	}
}

func TestReportTakesOnlyPlainDrawings(t *testing.T) {
	d := newTester(t, ccgtest.Parse(wrappedProgram))
	const outline = `<svg width="1pt" viewBox="0.00 0.00 1.00 1.00">CONTENT</svg>`
	for content, accepted := range map[string]bool{
		`<g class="node"><text x="1">a &lt; b</text></g>`: true,
		`<script>1</script>`:                              false,
		`<g onclick="1"></g>`:                             false,
		`<image href="x.png"/>`:                           false,
	} {
		_, err := d.current.Report(ReportRequest{}, slices.Repeat([]string{strings.Replace(outline, "CONTENT", content, 1)}, 2))
		if (err == nil) != accepted {
			t.Errorf("%s gives %v", content, err)
		}
	}
	if _, err := d.current.Report(ReportRequest{}, nil); !errors.Is(err, ErrBadRequest) {
		t.Errorf("without drawings: %v", err)
	}
}
