package engine

import (
	"fmt"
	"strings"

	"ccgview/ccg/draw"
	"ccgview/ccg/view"
)

// ExportDrawing is [Engine.Draw] for a file. That travels without the page
// around it, so a caption says what is assumed, predicted and hidden.
func (e *Engine) ExportDrawing(request view.DrawRequest) (view.Drawing, error) {
	drawing, err := e.Draw(request)
	if err != nil {
		return view.Drawing{}, err
	}
	a, err := e.analysed()
	if err != nil {
		return view.Drawing{}, err
	}
	drawing.DOT = draw.Captioned(drawing.DOT, append(caveats(a.rows.overview()), drawing.Hidden.Text))
	return drawing, nil
}

var drawingCaveats = map[view.Evidence][]string{
	view.Forecast:  {"Prediction: a forecast from the profile alone."},
	view.Audited:   {"Audit: read from what was built."},
	view.Rematched: {"Prediction: at thresholds that the code was not compiled with."},
}

func caveats(overview view.Overview) (paragraphs []string) {
	var resolved []string
	for _, obstacle := range overview.Assumed {
		resolved = append(resolved, fmt.Sprintf("%s in %s", strings.ToLower(obstacle.Title), obstacle.Name))
	}
	if len(resolved) > 0 {
		paragraphs = append(paragraphs, "What if: this takes as resolved "+strings.Join(resolved, "; ")+".")
	}
	if len(overview.Fixed) > 0 {
		paragraphs = append(paragraphs, "What if: "+overview.FixedText())
	}
	if overview.Options["best-plan"] == true {
		paragraphs = append(paragraphs, "This is ccgview's best plan, and not LLVM's.")
	}
	return append(paragraphs, drawingCaveats[overview.Claim.Evidence]...)
}
