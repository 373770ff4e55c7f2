package tune

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/internal/cxxname"
	"ccgview/ccg/internal/wording"
	"ccgview/ccg/profile"
)

// This file has the remedy for a source that was edited after it was profiled.

const movedLinesID = "moved-lines"

// neverDropped are the remedies that no trial can speak against. Where one call has moved to the place of
// another, a trial with the old profile follows the stacks through the wrong call, and misses the wrong hints.
func (b *Build) neverDropped() Set {
	if len(b.Edits) == 0 {
		return 0
	}
	return Named(movedLinesID)
}

// moveLines comes first, as it makes the draft anew.
func moveLines(d *Draft, _ *Remedy) bool {
	b := d.build
	if len(b.Edits) == 0 {
		return false
	}
	d.moves = b.Edits.Moves()
	neverMatched := !slices.ContainsFunc(d.Program.Calls, func(call ccg.Call) bool { return len(call.Stack) > 0 || call.Hint != ccg.None })
	moved := map[profile.Frame]bool{}
	for _, place := range d.moves {
		moved[place] = true
	}
	frames := b.Moved.Frames()
	hasMoved := func(frame ccg.Frame) bool {
		place, _ := frames.Place(frame)
		return neverMatched || moved[place]
	}
	d.Matched = b.Moved.Match(d.Thresholds, false)
	wasCalled := frames.NotInlined()
	d.restore(b.Moved, func(call *ccg.Call) bool {
		own := call.Frames()
		if !slices.ContainsFunc(own, hasMoved) {
			return false
		}
		if isUnwound(call) {
			// An allocation was matched before inlining took its metadata, so it keeps a hint that all its contexts share.
			if call.Flags&ccg.New != 0 && call.Hint == ccg.None {
				call.Flags |= ccg.Ambiguous
			}
			return false
		}
		// The code does not show whether these calls would keep their metadata, so they are left to the remedies that make sure.
		mayBeUnlisted := !d.InlinesAtLink && slices.ContainsFunc(own[:len(own)-1], func(frame ccg.Frame) bool { return wasCalled[frame] })
		mayBeRebuilt := d.callsStatic(call) && !d.InlinesAtLink
		if mayBeUnlisted || mayBeRebuilt && !d.keepsArguments {
			return false
		}
		d.listsStaticCall = d.listsStaticCall || mayBeRebuilt
		return true
	})
	d.Matched = d.Rematch(b.Moved, slices.Repeat([]bool{true}, len(d.Program.Calls)))
	return true
}

// MovesNote says what a remedy moves and what finds no place. It is empty for all remedies but one.
func (b *Build) MovesNote(r *Remedy) string {
	if !b.neverDropped().Has(r) {
		return ""
	}
	moves, placed := b.Edits.Moves(), 0
	for _, place := range moves {
		if !place.IsUnplaced() {
			placed++
		}
	}
	note := fmt.Sprintf(" It moves %s in %s.", wording.Count(placed, "call"), wording.Count(len(b.Edits), "function"))
	if placed == len(moves) {
		return note + " Every call in those was found at its new line."
	}
	names, cold := b.unplaced()
	const most = 3
	if len(names) > most {
		names = append(names[:most], fmt.Sprint(len(names)-most, " more"))
	}
	return note + fmt.Sprintf(" The new line could not be found for %s, with %s of cold memory, in %s. "+
		"Profile again to get that back.",
		wording.Count(len(moves)-placed, "call"), wording.Bytes(cold), strings.Join(names, ", "))
}

// unplaced has the functions with calls that found no place, and the cold bytes that run through those calls.
func (b *Build) unplaced() (names []string, cold uint64) {
	measured, frames, functions := b.Moved.Recorded(b.Measured.Thresholds), b.Moved.Frames(), map[string]bool{}
	for i := range b.Moved.Len() {
		isLost := false
		stack := b.Moved.Stacks().Whole(i)
		for frame, more := stack.Next(); more; frame, more = stack.Next() {
			if place, _ := frames.Place(frame); place.IsUnplaced() {
				at, _ := frames.Location(frame)
				isLost, functions[at.Function] = true, true
			}
		}
		if isLost && measured.Kinds[i] == ccg.Cold {
			cold += measured.Bytes(i)
		}
	}
	for _, symbol := range slices.Sorted(maps.Keys(functions)) {
		names = append(names, cxxname.Short(symbol))
	}
	return names, cold
}
