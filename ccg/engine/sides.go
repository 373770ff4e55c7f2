package engine

import (
	"io"
	"maps"

	"ccgview/ccg/load"
	"ccgview/ccg/profile"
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
		e.other = other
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

// say is how much a side's inputs tell of the thresholds that it was built with.
type say int

const (
	usesNone say = iota
	knowsNone
	estimates
	records
)

func (s *source) say(o options) say {
	switch {
	case s.Spliced == nil || (s.Program != nil && o.PreferCode):
		return usesNone
	case s.Joinable():
		return records
	case s.Build != nil:
		return estimates
	}
	return knowsNone
}

// analyseBoth makes the sides mean the same by cold, unless their code was compiled with other
// thresholds. Only the new side has obstacles taken away. It returns the side that set the thresholds, if one did.
func analyseBoth(old, now *Engine, request AnalyseRequest) (setter *Engine, err error) {
	given, err := parseOptions(request.Options)
	if err != nil {
		return nil, err
	}
	analyse := func(side, like *Engine) error {
		own := AnalyseRequest{Options: view.Options{}}
		maps.Copy(own.Options, request.Options)
		if side == now {
			own.Assume = request.Assume
		}
		if like != nil {
			values := like.current.options.values()
			own.Options[view.LifetimeOption], own.Options[view.DensityOption] = values[view.LifetimeOption], values[view.DensityOption]
		}
		_, err := side.Analyse(own)
		return err
	}
	canFollow := func(side, like *Engine) bool {
		if !like.current.fitted && like.source.say(given) <= side.source.say(given) {
			return false
		}
		if side.source.say(given) != records {
			return side.source.say(given) != usesNone
		}
		_, fits := side.source.bound().Fit(like.current.options.Thresholds, profile.Free{})
		return fits && like.source.say(given) == records
	}

	first, second := now, old
	if second.source.say(given) > first.source.say(given) {
		first, second = second, first
	}
	if err := analyse(first, nil); err != nil {
		return nil, err
	}
	if canFollow(second, first) {
		return first, analyse(second, first)
	}
	if err := analyse(second, nil); err != nil || !canFollow(first, second) {
		return nil, err
	}
	return second, analyse(first, second)
}
