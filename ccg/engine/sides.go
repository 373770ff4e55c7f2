package engine

import (
	"cmp"
	"io"
	"maps"

	"ccgview/ccg/analysis"
	"ccgview/ccg/load"
	"ccgview/ccg/view"
)

// LoadOther reads the files that the loaded ones are compared with, in place of any earlier ones. If borrow is set, they
// are [load.Set.Borrowing] from the loaded ones. After an error, or if they lack a file, the earlier ones stay.
func (e *Engine) LoadOther(files []load.File, borrow bool) (view.Loaded, error) {
	other := New(e.progress)
	set, onlySources, err := other.read(files)
	if err != nil || onlySources {
		return view.Loaded{Inputs: []view.Input{}}, err
	}
	if borrow {
		set = set.Borrowing(e.set)
	}
	loaded, err := other.resolve(set, other.loadOptions(), false)
	if err == nil && loaded.Waiting == nil {
		e.other = other.source
	}
	return loaded, err
}

// ExtractOther is [Engine.Extract] for the files of [Engine.LoadOther].
func (e *Engine) ExtractOther(w io.Writer) error {
	if e.other == nil {
		return errNoOtherSide
	}
	return e.other.Extract(w)
}

var errNoOtherSide = badRequest("there is nothing to compare with")

// side is one of two sets of files that are compared.
type side struct {
	*source
	knowledge analysis.Knowledge
	assume    []string
	result    *Study
}

// analyse takes the thresholds of another side, unless that is nil.
func (s *side) analyse(given view.Options, like *side) (err error) {
	options := view.Options{}
	maps.Copy(options, given)
	if like != nil {
		delete(options, view.AccessBudgetOption)
		values := like.result.Options.Values()
		options[view.LifetimeOption], options[view.DensityOption] = values[view.LifetimeOption], values[view.DensityOption]
	}
	s.result, err = s.source.analyse(AnalyseRequest{Options: options, Assume: s.assume})
	return err
}

// canFollow reports whether a side should take the thresholds of another, which is analysed already.
func (s *side) canFollow(like *side) bool {
	switch {
	case like.result.Asked.HasBudget:
		return true
	case !like.result.Fitted && like.knowledge <= s.knowledge:
		return false
	case s.knowledge != analysis.RecordsThresholds:
		return s.knowledge != analysis.UsesNoThresholds
	}
	return like.knowledge == analysis.RecordsThresholds && s.Fits(like.result.Options.Thresholds)
}

// analyseBoth makes the sides mean the same by cold, unless their code was compiled with other
// thresholds. It returns the side that set the thresholds, if one did.
func analyseBoth(old, now *side, given view.Options) (setter *side, err error) {
	options, err := analysis.ParseOptions(given)
	if err != nil {
		return nil, err
	}
	old.knowledge, now.knowledge = old.Knowledge(options), now.Knowledge(options)
	first, second := now, old
	if second.knowledge > first.knowledge {
		first, second = second, first
	}
	if err := first.analyse(given, nil); err != nil {
		return nil, err
	}
	if second.canFollow(first) {
		if err := second.analyse(given, first); err != nil || first.knowledge != second.knowledge {
			return first, err
		}
		return betterSetter(first, second, given)
	}
	if err := second.analyse(given, nil); err != nil || !first.canFollow(second) {
		return nil, err
	}
	return second, first.analyse(given, second)
}

// betterSetter also lets the follower set the thresholds, as it knows as much, and keeps the analyses
// that have fewer wrong hints. So it does not matter which side is the old one.
func betterSetter(setter, follower *side, given view.Options) (*side, error) {
	rivalSetter, rivalFollower := *follower, *setter
	if err := rivalSetter.analyse(given, nil); err != nil {
		return nil, err
	}
	kept, rival := setter.result.Options.Thresholds, rivalSetter.result.Options.Thresholds
	if kept == rival || !rivalFollower.canFollow(&rivalSetter) {
		return setter, nil
	}
	if err := rivalFollower.analyse(given, &rivalSetter); err != nil {
		return nil, err
	}
	wrong := func(a, b *side) uint64 {
		return a.result.Totals.WronglyHintedBytes + b.result.Totals.WronglyHintedBytes
	}
	order := cmp.Or(
		cmp.Compare(wrong(setter, follower), wrong(&rivalSetter, &rivalFollower)),
		cmp.Compare(kept.AveLifetimeColdThreshold, rival.AveLifetimeColdThreshold),
		cmp.Compare(rival.LifetimeAccessDensityColdThreshold, kept.LifetimeAccessDensityColdThreshold),
	)
	if order < 0 {
		return setter, nil
	}
	*follower, *setter = rivalSetter, rivalFollower
	return follower, nil
}
