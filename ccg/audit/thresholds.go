package audit

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/built"
	"ccgview/ccg/profile"
	"ccgview/ccg/profile/fit"
)

// Thresholds finds those at which the compiler would have given the build's hints. It changes only the free ones.
//
// A hint in or near a clone says little of any one context, since cloning
// leaves cold ones behind and takes others along. Going by those would hide
// the very faults that an audit is for.
func (t *Trace) Thresholds(given profile.Thresholds, free fit.Free) profile.Thresholds {
	type leaf struct {
		contexts []int32
		hints    map[ccg.Hint][]int32
		// cloned says that some call at the leaf is in a function with clones, or may be reached through one.
		cloned bool
	}
	leaves, last := make([]leaf, len(t.frames)), t.build.LastCopies()
	var previous *reading
	for i := range int32(t.model.Len()) {
		e := t.ends[t.model.Identity(int(i))]
		if e.call == nil || t.passesOwnHint(int(i)) != 0 {
			continue
		}
		l := &leaves[e.call.frames[0]]
		l.contexts = append(l.contexts, i)
		if e.Kind != Certain || e.call.Hint == ccg.NoHint {
			continue
		} else if l.hints == nil {
			l.hints = map[ccg.Hint][]int32{}
		}
		l.hints[e.call.Hint] = append(l.hints[e.call.Hint], i)
		if e.call != previous {
			l.cloned = l.cloned || slices.ContainsFunc(e.call.Frames, func(f built.Frame) bool { return last[f.Function] > 0 })
		}
		previous = e.call
	}
	var clues []fit.Clue
	for _, l := range leaves {
		cold, notCold, ambiguous := l.hints[ccg.ColdHint], l.hints[ccg.NotColdHint], l.hints[ccg.AmbiguousHint]
		if len(cold) > 0 {
			clues = append(clues, fit.Clue{Contexts: cold, Kind: ccg.Cold, Each: !l.cloned})
		}
		if len(notCold) > 0 {
			clues = append(clues, fit.Clue{Contexts: notCold, Kind: ccg.NotCold, Each: !l.cloned && len(cold)+len(ambiguous) == 0})
		}
		if len(ambiguous) > 0 {
			clues = append(clues, fit.Clue{Contexts: l.contexts, Kind: ccg.Cold}, fit.Clue{Contexts: l.contexts, Kind: ccg.NotCold})
		}
	}
	return fit.ToClues(t.model, given, free, clues)
}
