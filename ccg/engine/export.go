package engine

import (
	"fmt"
	"strings"

	"ccgview/ccg/draw"
	"ccgview/ccg/view"
)

// ExportDrawing is [Engina.Draw] for a file. That travels without the page
// around it, so a caption says what is assumed, predicted and hidden.
func (a *Study) ExportDrawing(request view.DrawRequest) (view.Drawing, error) {
	drawing, err := a.Draw(request)
	if err != nil {
		return view.Drawing{}, err
	}
	drawing.DOT = draw.Captioned(drawing.DOT, append(a.caveats(), drawing.Hidden.Text))
	return drawing, nil
}

func (a *Study) caveats() (paragraphs []string) {
	overview := a.overview()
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
	if a.Options.BestPlan {
		paragraphs = append(paragraphs, "This is ccgview's best plan, and not LLVM's.")
	}
	if a.ShowsLiveBytes() {
		paragraphs = append(paragraphs, "The bytes are live ones, averaged over the run.")
	}
	if a.Evidence.Caption != "" {
		paragraphs = append(paragraphs, a.Evidence.Caption)
	}
	return paragraphs
}
