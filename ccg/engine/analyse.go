package engine

import (
	"ccgview/ccg/analysis"
	"ccgview/ccg/view"
)

// AnalyseRequest is the argument of [Engine.Analyse].
type AnalyseRequest = view.AnalyseRequest

// Settings describes all options.
func Settings() []view.Setting { return analysis.Settings() }

// Analyse clones what is loaded, and replays the result.
func (e *Engine) Analyse(request AnalyseRequest) (view.Overview, error) {
	if e.source == nil {
		return view.Overview{}, errNothingLoaded
	}
	a, err := e.source.analyse(request)
	if err != nil {
		return view.Overview{}, err
	}
	if e.current != nil {
		a.allocated.change = a.allocated.ChangeSince(e.current.allocated.Analysis)
	}
	e.current = a
	return a.overview(), nil
}

func (s *source) analyse(request AnalyseRequest) (*Study, error) {
	asked, err := s.Request(request.Options)
	if err != nil {
		return nil, err
	}
	analyse := s.Analyse
	if len(request.Assume) > 0 {
		analyse = s.Predict // What is built cannot be changed.
	}
	base, err := analyse(asked)
	if err != nil {
		return nil, err
	}
	a, assumed, err := s.assuming(base, request.Assume)
	if err == nil {
		a, err = a.UnderChosenPlan()
	}
	if err != nil {
		return nil, err
	}
	result := s.study(a)
	result.assumed = assumed
	if base.Pass != nil {
		result.unfixed = base
	}
	return result.weighed(), nil
}

// assuming applies the ids that name remedies, and then takes away the obstacles that the others name.
func (s *source) assuming(a *analysis.Analysis, ids []string) (_ *analysis.Analysis, assumed []view.Obstacle, err error) {
	remedies, obstacles := splitRemedies(ids)
	if remedies != 0 {
		tuning, err := a.Tuning()
		if err != nil {
			return nil, nil, err
		}
		if a, err = tuning.With(remedies); err != nil {
			return nil, nil, err
		}
	}
	for _, id := range obstacles {
		obstacle, err := a.Resolvable(id)
		if err != nil {
			return nil, nil, err
		}
		assumed = append(assumed, s.study(a).obstacleRow(*obstacle))
		if a, err = a.Without(obstacle); err != nil {
			return nil, nil, err
		}
	}
	return a, assumed, nil
}

// CheckOptions refuses what [Engine.Analyse] would refuse as options.
func CheckOptions(values map[string]any) error {
	_, err := analysis.ParseOptions(values)
	return err
}
