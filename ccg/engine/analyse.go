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
	request.Options = e.source.withFlagged(request.Options)
	options, err := parseOptions(request.Options)
	if err != nil {
		return view.Overview{}, err
	}
	base, err := e.study(e.source.withImplied(options, request.Options), request)
	if err != nil {
		return view.Overview{}, err
	}
	a, obstacles, err := e.withFixes(base, request.Assume)
	if err != nil {
		return view.Overview{}, err
	}
	for _, id := range obstacles {
		if a, err = e.without(a, id); err != nil {
			return view.Overview{}, err
		}
	}
	if options.BestPlan {
		if a, err = e.underBestPlan(a); err != nil {
			return view.Overview{}, err
		}
	}
	if last := e.current; last != nil && last.source == a.source && (last.evidence == view.CodeAlone) == (a.evidence == view.CodeAlone) {
		a.change = a.changeSince(last.analysis)
	}
	a.given = request.Options
	if base.pass != nil {
		a.unfixed = base
	}
	e.current = a
	return a.rows.overview(), nil
}

func (e *Engine) study(options options, request AnalyseRequest) (*study, error) {
	// What is built cannot be changed, so an assumption is about the prediction.
	if e.source.isAudit(options) && len(request.Assume) == 0 {
		return e.audit(options, request.Options)
	}
	return e.predict(options, request.Options)
}

func (e *Engine) predict(options options, given view.Options) (*study, error) {
	a := e.gather(options, given)
	a.applyLinkOptions()
	return e.run(a)
}

// run plans for an analysis's program, and replays the contexts through that plan.
func (e *Engine) run(a *analysis) (_ *study, err error) {
	e.progress(view.Progress{Step: "Cloning"})
	replayUnder := replay.Start(a.program, a.measured, replay.Options{TailCallDepth: a.options.TailCallSearchDepth, InlineAtLink: a.options.InlineAtLink})
	if a.pass, err = runPass(a.program, a.options.Options); err != nil {
		return nil, err
	}
	e.progress(view.Progress{Step: "Replaying the contexts"})
	a.Findings = explain.Explain(replayUnder(a.pass.Plan), a.pass.Result)
	return newStudy(a), nil
}
