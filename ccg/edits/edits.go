// Package edits finds where the calls of a function are after its source was edited.
// A comparison of two builds takes the likeliest pairs, and a profile is moved only along the sure ones.
package edits

import (
	"maps"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/built"
	"ccgview/ccg/profile"
)

// Edits are the functions whose calls stand elsewhere than when they were profiled, sorted by GUID.
type Edits []Function

// Function is one that was edited.
type Function struct {
	GUID uint64
	// Moves has the frames that change. One whose call was not found becomes unplaced, so that no other call gets its contexts.
	Moves profile.Moves
	// IsCompiled says that the compiler was given a profile that had these moves already.
	IsCompiled bool
}

// InCode compares a model that is not bound with the debug locations of some code.
func InCode(model *profile.Model, code *ccg.Program) Edits {
	if !profile.HasTrueLocations(code) {
		return nil
	}
	s := newSides(model)
	s.addCode(code)
	return s.edits()
}

// InBuild compares it with a finished program.
func InBuild(model *profile.Model, build *built.Program) Edits {
	s := newSides(model)
	s.addBuild(build)
	return s.edits()
}

// Split returns those that the compiler had in its profile, and the others.
func (e Edits) Split() (compiled, pending Edits) {
	for _, f := range e {
		if f.IsCompiled {
			compiled = append(compiled, f)
		} else {
			pending = append(pending, f)
		}
	}
	return compiled, pending
}

// Moves are those of all the functions.
func (e Edits) Moves() profile.Moves {
	moves := profile.Moves{}
	for _, f := range e {
		maps.Copy(moves, f.Moves)
	}
	return moves
}

func (s *sides) edits() (edits Edits) {
	for _, guid := range slices.Sorted(maps.Keys(s.old)) {
		if !isEdited(s.old[guid], s.now[guid]) {
			continue
		}
		if f := follow(guid, s.old[guid], s.now[guid]); len(f.Moves) > 0 {
			edits = append(edits, f)
		}
	}
	return edits
}

// isEdited looks for a profiled call that has left its place for one that the profile lacks. A call
// that is merely missing shows no edit, since two builds of one source merge and drop different calls.
func isEdited(old, now *text) bool {
	var missing []Spot
	var lastInPlace uint32
	for _, s := range old.sites {
		mayBeMerged := func(merged Spot) bool { return mayCallAlike(s.Spot, merged) }
		if there := now.at(s.Spot); there != nil && mayCallAlike(s.Spot, there.Spot) {
			lastInPlace = max(lastInPlace, s.Line)
		} else if !slices.ContainsFunc(now.merged, mayBeMerged) {
			missing = append(missing, s.Spot)
		}
	}
	for _, spot := range missing {
		isVacant := now.at(spot) == nil
		for _, other := range now.sites {
			if was := old.at(other.Spot); was != nil && mayCallAlike(was.Spot, other.Spot) {
				continue
			}
			hasCallee := shareCallee(spot, other.Spot)
			movedDown := isAlike(spot, other.Spot) && (hasCallee || isVacant && spot.Line > lastInPlace)
			movedAlong := hasCallee && isVacant && (spot.Line == other.Line || spot.Line > lastInPlace)
			if movedDown || movedAlong {
				return true
			}
		}
	}
	return false
}

// follow finds the moves in a function that was edited.
func follow(guid uint64, old, now *text) Function {
	f := Function{GUID: guid, Moves: profile.Moves{}}
	spots := old.spots(0)
	places := pairSurely(spots, now.spots(uint64(len(spots))), firstLine).places()
	var isMatched, isMissed bool
	for i, spot := range spots {
		from := old.at(spot).place
		at, found := places[i]
		if !found {
			f.Moves[from] = from.Unplaced()
			continue
		}
		if at.Line == spot.Line && at.Column == spot.Column {
			continue
		}
		to := profile.Frame{Function: guid, LineOffset: at.Line - firstLine, Column: at.Column}
		if spot.Line < firstLine && from == from.Matchable() {
			to = to.Matchable() // The profile was repaired for lines above the function's first.
		}
		f.Moves[from] = to
		// The old profile matches a call too if that has moved to where another one was.
		if call := now.at(at); call != nil && old.at(at) == nil {
			isMatched, isMissed = isMatched || call.isMatched, isMissed || call.isMissed
		}
	}
	f.IsCompiled = isMatched && !isMissed
	return f
}
