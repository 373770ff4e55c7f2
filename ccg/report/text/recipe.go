package text

import "ccgview/ccg/recipe"

// WriteInstrumented says how to get from the folder of ccgview instrument to a tuned build.
func (t Terminal) WriteInstrumented(folder string) error {
	p := &printer{terminal: t}
	p.line(plainStyle, "Wrote %s/%s. Any build that takes CXX can use it, and each run writes its profile beside it.",
		folder, recipe.ConfigName)
	p.blank()
	tune := "ccgview tune " + recipe.ShellWord(folder) + " profiled/app --best-plan --allocator jemalloc -o tuned"
	p.steps(append(recipe.ProfilingSteps(folder), recipe.Step{Label: "Tune", Command: tune}))
	return p.flush()
}

func (p *printer) steps(steps []recipe.Step) {
	var rows [][]textCell
	for _, step := range steps {
		rows = append(rows, []textCell{{step.Label, faintStyle}, {text: step.Command}})
	}
	p.table("ll", rows)
}

func (p *printer) flags(compile, link string) {
	p.steps([]recipe.Step{{Label: "compile", Command: compile}, {Label: "link", Command: link}})
}
