package analysis

import (
	"ccgview/ccg/profile/fit"
	"ccgview/ccg/view"
)

// withinBudget sets the thresholds from the access budget, if the user has given one. It overrides those of files of flags.
func (s *Source) withinBudget(r Request, given view.Options) (Request, error) {
	switch {
	case given[view.AccessBudgetOption] == nil || s.hasCodeAlone(r.Options):
		return r, nil
	case given[view.DensityOption] != nil:
		return r, BadRequest("%s chooses %s, so give only one of them", view.AccessBudgetOption, view.DensityOption)
	}
	r.Thresholds = fit.ToBudget(s.model(), r.Thresholds, r.AccessBudget, given[view.LifetimeOption] == nil)
	r.Free, r.HasBudget = fit.Free{}, true
	return r, nil
}
