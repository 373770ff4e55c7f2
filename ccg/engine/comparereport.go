package engine

import (
	"cmp"

	"ccgview/ccg"
	"ccgview/ccg/report/html"
	"ccgview/ccg/view"
)

// report has the DOT of each drawing where its SVG belongs. Drawn are the sections that have one.
func (c *Comparison) report(top int) (report *html.Comparison, drawn []*html.Section, err error) {
	top = cmp.Or(max(top, 0), defaultReportTop)
	section := func(side *Study, call ccg.CallID) *html.Section {
		if call == ccg.NoCall {
			return nil
		}
		split, errSplit := side.Split(call)
		drawing, errDrawing := side.reportDrawing(call, "after")
		err = cmp.Or(err, errSplit, errDrawing)
		drawn = append(drawn, &html.Section{Split: split, After: drawing.DOT, Hidden: drawing.Hidden.Text})
		return drawn[len(drawn)-1]
	}
	report = &html.Comparison{Comparison: c.Changes(max(top, html.ListedChanges))}
	for _, row := range view.FirstRows(c.changed, top) {
		report.Pairs = append(report.Pairs, html.Pair{Old: section(c.old, row.Old.Call), New: section(c.now, row.New.Call)})
	}
	return report, drawn, err
}

// ReportDrawings is [Study.ReportDrawings] for the first allocations that have changed; 0 is the default.
func (c *Comparison) ReportDrawings(top int) ([]string, error) {
	_, drawn, err := c.report(top)
	return rowsOf(drawn, func(s *html.Section) string { return s.After }), err
}

// Report is [Study.Report] for a comparison.
func (c *Comparison) Report(top int, svgs []string) (string, error) {
	report, drawn, err := c.report(top)
	if err := cmp.Or(err, checkDrawingCount(svgs, len(drawn))); err != nil {
		return "", err
	}
	for i, section := range drawn {
		section.After = svgs[i]
	}
	return report.HTML()
}
