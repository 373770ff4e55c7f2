package engine

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/analysis"
	"ccgview/ccg/excerpt"
	"ccgview/ccg/explain"
	"ccgview/ccg/report/html"
	"ccgview/ccg/view"
)

const (
	defaultReportTop = 10
	// An after of this size fits beside its before, on a screen and on paper.
	reportDrawingWidth, reportDrawingHeight = 600, 480
)

// ReportRequest chooses the content of a static report.
type ReportRequest struct {
	view.ReportChoice
	// Top is how many of the ranked allocations get a section; 0 is the default.
	Top int `json:"top,omitempty"`
	// Allocations, if any, get the sections instead.
	Allocations []ccg.CallID `json:"allocations,omitempty"`
	// Sources, if any, give lines to the sections.
	Sources *excerpt.Files `json:"-"`
}

// ReportDrawings returns the DOT of each drawing that a report needs. Graphviz
// runs outside the engine, and [Engine.Report] takes its output.
func (e *Engine) ReportDrawings(request ReportRequest) ([]string, error) {
	calls, err := e.reportedAllocations(request)
	if err != nil {
		return nil, err
	}
	dots := []string{}
	for _, call := range calls {
		for _, stage := range []string{"before", "after"} {
			drawing, err := e.Draw(reportPane(call, stage))
			if err != nil {
				return nil, err
			}
			dots = append(dots, drawing.DOT)
		}
	}
	return dots, nil
}

// Report returns a static report, given the SVG of each of its drawings in order.
func (e *Engine) Report(request ReportRequest, svgs []string) (string, error) {
	calls, err := e.reportedAllocations(request)
	if err != nil {
		return "", err
	}
	if len(svgs) != 2*len(calls) {
		return "", badRequest("the report needs %d drawings, not %d", 2*len(calls), len(svgs))
	}
	document := html.Document{Defaults: map[string]any{}}
	if document.Summary, err = e.Summary(html.SummaryRows(len(calls))); err != nil {
		return "", err
	}
	document.Allocations = e.current.withOutliers(document.Allocations, calls)
	// A row without a figure says nothing.
	document.Allocations = slices.DeleteFunc(document.Allocations, func(a view.Allocation) bool {
		return a.Totals.ColdContexts == 0 && a.AtStake.Contexts == 0 && !slices.Contains(calls, a.Call)
	})
	// As with the best plan, a mere forecast is not worth a long search.
	a := e.current
	isWorthSearching := a.source.Joinable() || a.source.Build == nil && len(a.Fates) <= analysis.FewContexts
	if a.Evidence.HasProfile && a.Totals.ColdContexts > 0 && isWorthSearching {
		fixes, err := e.Fixes(view.FixesRequest{Top: 1})
		if err != nil {
			return "", err
		}
		document.Fixes = &fixes
	}
	if document.Ladder, err = e.Ladder(view.LadderRequest{EvenIfSlow: isWorthSearching}); err != nil {
		return "", err
	}
	// Trimmed stacks have no common outer end.
	document.IcicleUpward = !a.Evidence.HasProfile
	icicle := view.IcicleRequest{Upward: document.IcicleUpward, OnlyCold: true, Columns: html.IcicleColumns, Rows: html.IcicleRows}
	if document.Icicle, err = e.Icicle(icicle); err != nil {
		return "", err
	}
	for _, setting := range Settings() {
		if a.Evidence.HasProfile || !setting.ProfileOnly {
			document.Defaults[setting.Name] = setting.Default
		}
	}
	for i, call := range calls {
		split, err := e.Split(call)
		if err != nil {
			return "", err
		}
		drawing, err := e.Draw(reportPane(call, "before"))
		if err != nil {
			return "", err
		}
		document.Sections = append(document.Sections, html.Section{
			Split: split, Before: svgs[2*i], After: svgs[2*i+1], Hidden: drawing.Hidden.Text,
			Passages: e.Passages(split, request.Sources),
		})
	}
	return document.HTML()
}

func reportPane(call ccg.CallID, stage string) view.DrawRequest {
	return view.DrawRequest{Scope: view.Scope{Allocation: &call}, Stage: stage, Width: reportDrawingWidth, Height: reportDrawingHeight}
}

// reportedAllocations are those asked for, or else the top ones that have anything at stake.
func (e *Engine) reportedAllocations(request ReportRequest) (calls []ccg.CallID, err error) {
	a, err := e.analysed()
	if err != nil {
		return nil, err
	}
	for _, call := range request.Allocations {
		if !slices.Contains(calls, call) {
			calls = append(calls, call)
		}
	}
	if len(calls) > 0 {
		return calls, nil
	}
	if request.Top <= 0 {
		request.Top = defaultReportTop
	}
	for _, allocation := range view.FirstRows(a.lists.rankedAllocations(), request.Top) {
		if allocation.Graph != nil || allocation.Totals.ColdContexts > 0 {
			calls = append(calls, allocation.Call)
		}
	}
	if request.Selected != nil && !slices.Contains(calls, *request.Selected) {
		calls = append(calls, *request.Selected)
	}
	return calls, nil
}

// withOutliers adds to the first rows of the ranking the allocations with a section, and those that do the most harm.
func (a *study) withOutliers(first []view.Allocation, sections []ccg.CallID) []view.Allocation {
	const mostHarmful = 10
	wrong, ranked := allocationWeight("wrong"), a.lists.rankedAllocations()
	harmful := slices.DeleteFunc(slices.Clone(ranked), func(x *explain.Allocation) bool { return wrong(x).Contexts == 0 })
	slices.SortStableFunc(harmful, func(x, y *explain.Allocation) int { return wrong(y).Compare(wrong(x)) })
	for _, allocation := range ranked[len(first):] {
		if slices.Contains(sections, allocation.Call) || slices.Contains(view.FirstRows(harmful, mostHarmful), allocation) {
			first = append(first, a.rows.allocationRow(allocation))
		}
	}
	return first
}
