package engine

import (
	"ccgview/ccg"
	"ccgview/ccg/report/html"
	"ccgview/ccg/view"
)

// comparisonReport has all but its drawings. Drawn are the sections that lack one, in the order of the DOT.
func (e *Engine) comparisonReport(top int) (report *html.Comparison, drawn []*html.Section, dots []string, err error) {
	c, err := e.compared()
	if err != nil {
		return nil, nil, nil, err
	}
	if top <= 0 {
		top = defaultReportTop
	}
	section := func(side *study, call ccg.CallID) *html.Section {
		if call == ccg.NoCall || err != nil {
			return nil
		}
		var s html.Section
		var drawing view.Drawing
		if s.Split, err = side.split(call, firstClones); err == nil {
			drawing, err = side.draw(reportPane(call, "after"))
		}
		s.Hidden, drawn, dots = drawing.Hidden.Text, append(drawn, &s), append(dots, drawing.DOT)
		return &s
	}
	report, dots = &html.Comparison{}, []string{}
	report.Comparison, err = e.Comparison(max(top, html.ListedChanges))
	for _, row := range view.FirstRows(c.changed, top) {
		report.Pairs = append(report.Pairs, html.Pair{Old: section(c.old, row.Old.Call), New: section(c.now, row.New.Call)})
	}
	return report, drawn, dots, err
}

// ComparisonDrawings is [Engine.ReportDrawings] for a comparison, whose first allocations are drawn; 0 is the default.
func (e *Engine) ComparisonDrawings(top int) ([]string, error) {
	_, _, dots, err := e.comparisonReport(top)
	return dots, err
}

// ComparisonReport is [Engine.Report] for a comparison.
func (e *Engine) ComparisonReport(top int, svgs []string) (string, error) {
	report, drawn, _, err := e.comparisonReport(top)
	if err != nil {
		return "", err
	}
	if len(svgs) != len(drawn) {
		return "", badRequest("the report needs %d drawings, not %d", len(drawn), len(svgs))
	}
	for i, section := range drawn {
		section.After = svgs[i]
	}
	return report.HTML()
}
