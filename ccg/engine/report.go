package engine

import (
	"cmp"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/analysis"
	"ccgview/ccg/excerpt"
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
// runs outside the engine, and [Study.Report] takes its output.
func (a *Study) ReportDrawings(request ReportRequest) ([]string, error) {
	calls := a.reportedAllocations(request)
	dots := []string{}
	for _, call := range calls {
		for _, stage := range []string{"before", "after"} {
			drawing, err := a.reportDrawing(call, stage)
			if err != nil {
				return nil, err
			}
			dots = append(dots, drawing.DOT)
		}
	}
	return dots, nil
}

// Report returns a static report, given the SVG of each of its drawings in order.
func (a *Study) Report(request ReportRequest, svgs []string) (string, error) {
	calls := a.reportedAllocations(request)
	summary, err := a.Summary(html.SummaryRows(len(calls)))
	if err := cmp.Or(checkDrawingCount(svgs, 2*len(calls)), err); err != nil {
		return "", err
	}
	document := html.Document{Defaults: map[string]any{}}
	document.Summary = summary
	document.Allocations = a.reportedRows(len(summary.Allocations), calls)
	// As with the best plan, a mere forecast is not worth a long search.
	isWorthSearching := a.source.Joinable() || a.source.Build == nil && len(a.Fates) <= analysis.FewContexts
	if a.Evidence.HasProfile && a.Totals.ColdContexts > 0 && isWorthSearching {
		fixes, err := a.ChooseFixes(view.FixesRequest{Top: 1})
		if err != nil {
			return "", err
		}
		document.Fixes = &fixes
	}
	if document.Ladder, err = a.Ladder(view.LadderRequest{EvenIfSlow: isWorthSearching}); err != nil {
		return "", err
	}
	// Trimmed stacks have no common outer end.
	document.IcicleUpward = a.Contexts.IsTrimmed()
	icicle := view.IcicleRequest{Upward: document.IcicleUpward, OnlyCold: true, Columns: html.IcicleColumns, Rows: html.IcicleRows}
	document.Icicle = a.Icicle(icicle)
	for _, setting := range Settings() {
		if a.Evidence.HasProfile || !setting.ProfileOnly {
			document.Defaults[setting.Name] = setting.Default
		}
	}
	for i, call := range calls {
		split, errSplit := a.Split(call)
		drawing, errDrawing := a.reportDrawing(call, "before")
		if err := cmp.Or(errSplit, errDrawing); err != nil {
			return "", err
		}
		document.Sections = append(document.Sections, html.Section{
			Split: split, Before: svgs[2*i], After: svgs[2*i+1], Hidden: drawing.Hidden.Text,
			Passages: a.Passages(split, request.Sources),
		})
	}
	return document.HTML()
}

func checkDrawingCount(svgs []string, needed int) error {
	if len(svgs) != needed {
		return badRequest("the report needs %d drawings, not %d", needed, len(svgs))
	}
	return nil
}

// pane is one drawing of a report.
type pane struct {
	call  ccg.CallID
	stage string
}

// reportDrawing keeps its result, since a report needs it both before and after Graphviz has run.
func (a *Study) reportDrawing(call ccg.CallID, stage string) (view.Drawing, error) {
	if drawing, known := a.panes[pane{call, stage}]; known {
		return drawing, nil
	}
	scope := view.Scope{Allocation: &call}
	drawing, err := a.Draw(view.DrawRequest{Scope: scope, Stage: stage, Width: reportDrawingWidth, Height: reportDrawingHeight})
	if err == nil {
		a.panes[pane{call, stage}] = drawing
	}
	return drawing, err
}

// reportedAllocations are those asked for, or else the top ones that have anything at stake.
func (a *Study) reportedAllocations(request ReportRequest) (calls []ccg.CallID) {
	for _, call := range request.Allocations {
		if !slices.Contains(calls, call) {
			calls = append(calls, call)
		}
	}
	if len(calls) > 0 {
		return calls
	}
	if request.Top <= 0 {
		request.Top = defaultReportTop
	}
	for _, allocation := range view.FirstRows(a.rankedAllocations(), request.Top) {
		if allocation.Graph != nil || allocation.Totals.ColdContexts > 0 {
			calls = append(calls, allocation.Call)
		}
	}
	if request.Selected != nil && !slices.Contains(calls, *request.Selected) {
		calls = append(calls, *request.Selected)
	}
	return calls
}

// reportedRows are the first of the ranked allocations, those with a section, and those that do the most harm.
func (a *Study) reportedRows(first int, sections []ccg.CallID) (rows []view.Allocation) {
	const mostHarmful = 10
	harmful := rowsOf(a.MostHarmful(mostHarmful), func(row view.Allocation) ccg.CallID { return row.Call })
	for rank, allocation := range a.rankedAllocations() {
		hasFigures := allocation.Totals.ColdContexts > 0 || atStake(allocation).Contexts > 0
		if rank < first && hasFigures || slices.Contains(sections, allocation.Call) || slices.Contains(harmful, allocation.Call) {
			rows = append(rows, a.allocationRow(allocation))
		}
	}
	return rows
}
