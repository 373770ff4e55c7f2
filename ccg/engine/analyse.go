package engine

import (
	"ccgview/ccg/explain"
	"ccgview/ccg/view"
)

// AnalyseRequest is the argument of [Engine.Analyse].
type AnalyseRequest = view.AnalyseRequest

// Analyse clones what is loaded, and replays the result.
func (e *Engine) Analyse(request AnalyseRequest) (view.Overview, error) {
	if e.source == nil {
		return view.Overview{}, errNothingLoaded
	}
	options, err := parseOptions(request.Options)
	if err != nil {
		return view.Overview{}, err
	}
	a, err := e.run(e.chooseProgram(options))
	if err != nil {
		return view.Overview{}, err
	}
	for _, id := range request.Assume {
		if a, err = e.without(a, id); err != nil {
			return view.Overview{}, err
		}
	}
	if last := e.current; last != nil && last.source == a.source && (last.measured == nil) == (a.measured == nil) {
		a.change = a.changeSince(last.analysis)
	}
	e.current = a
	return a.rows.overview(), nil
}

// run plans for an analysis's program, and replays the contexts through that plan.
func (e *Engine) run(a *analysis) (_ *study, err error) {
	e.progress(view.Progress{Step: "Cloning"})
	if a.pass, err = runPass(a.program, a.options.Options, e.WillDraw); err != nil {
		return nil, err
	}
	e.progress(view.Progress{Step: "Replaying the contexts"})
	a.Findings = explain.Explain(a.pass.Result, a.measured)
	return newStudy(a), nil
}

// chooseProgram starts an analysis of either the profile or the code.
func (e *Engine) chooseProgram(options options) *analysis {
	a := &analysis{source: e.source, options: options, program: e.source.Program}
	if e.source.Spliced != nil && (e.source.Program == nil || !options.PreferCode) {
		e.progress(view.Progress{Step: "Matching the profile"})
		if e.source.model == nil {
			e.source.model = e.source.Spliced.Model(e.source.Symbols)
		}
		a.measured = &explain.Measured{Model: e.source.model, Matched: e.source.model.Match(options.Thresholds, false)}
		a.program = a.measured.Matched.Program
	}
	return a
}
