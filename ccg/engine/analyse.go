package engine

import (
	"ccgview/ccg/explain"
	"ccgview/ccg/replay"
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
	gathered := e.gather(options, request.Options)
	gathered.applyLinkOptions()
	a, err := e.run(gathered)
	if err != nil {
		return view.Overview{}, err
	}
	for _, id := range request.Assume {
		if a, err = e.without(a, id); err != nil {
			return view.Overview{}, err
		}
	}
	if last := e.current; last != nil && last.source == a.source && (last.evidence == view.CodeAlone) == (a.evidence == view.CodeAlone) {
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
	link := replay.Options{TailCallDepth: a.options.TailCallSearchDepth, InlineAtLink: a.options.InlineAtLink}
	a.Findings = explain.Explain(replay.Run(a.program, a.pass.Plan, a.measured, link), a.pass.Result)
	return newStudy(a), nil
}
