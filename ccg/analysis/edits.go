package analysis

import (
	"maps"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/audit"
	"ccgview/ccg/edits"
	"ccgview/ccg/internal/cores"
	"ccgview/ccg/profile"
	"ccgview/ccg/tune"
)

// This file is for a source that was edited after it was profiled.

// findEdits goes by the code if there is any, and else by the build.
func (s *Source) findEdits() edits.Edits {
	switch {
	case s.Joinable():
		return edits.InCode(s.asProfiled(), s.Program)
	case s.Program == nil && s.Build != nil:
		return edits.InBuild(s.asProfiled(), s.Build)
	}
	return nil
}

func (s *Source) modelWith(moves profile.Moves) *profile.Model {
	if len(moves) == 0 {
		return s.asProfiled()
	}
	return s.Spliced.Moved(moves).Model(s.Symbols)
}

// compiledMoves are those that tune had made in the profile that the code was compiled with.
func (s *Source) compiledMoves() profile.Moves {
	profiled := s.asProfiled().Program().StackIDs
	isNew := func(id uint64) bool {
		_, found := slices.BinarySearch(profiled, id)
		return !found
	}
	// Most code has no frame that the profile lacks, which spares it the search.
	if !s.Joinable() || !slices.ContainsFunc(s.Program.StackIDs, isNew) {
		return nil
	}
	compiled, _ := s.edits().Split()
	moves := compiled.Moves()
	s.addRepairedLines(moves)
	return moves
}

// addRepairedLines adds the frames above their function's first line that the code has metadata for.
func (s *Source) addRepairedLines(moves profile.Moves) {
	matched := map[uint64]bool{}
	for i := range s.Program.Calls {
		// An allocation with a hint has no metadata, so its stack is only computed.
		if call := &s.Program.Calls[i]; call.Hint == ccg.None {
			for _, frame := range call.Stack {
				matched[s.Program.StackIDs[frame]] = true
			}
		}
	}
	for _, place := range s.asProfiled().Frames().Places() {
		moved := moves.Of(place)
		repaired := moved.Matchable()
		if repaired != moved && matched[profile.StackID(repaired.Function, repaired.LineOffset, repaired.Column)] {
			moves[place] = repaired
		}
	}
}

// followBuild takes the stacks along the lines that the build has. With code, those are the lines that the code was compiled with.
func (s *Source) followBuild() *audit.Trace {
	if s.Program != nil {
		return audit.Follow(s.Build, s.model(), s.Symbols)
	}
	// Few sources were edited, so another core looks for edits meanwhile. That saves 3% of the wait for an audit.
	var trace *audit.Trace
	var moves profile.Moves
	cores.Both(func() { trace = audit.Follow(s.Build, s.asProfiled(), s.Symbols) }, func() { moves = s.edits().Moves() })
	if len(moves) > 0 {
		trace = audit.Follow(s.Build, s.modelWith(moves), s.Symbols)
	}
	_, pending := s.edits().Split()
	trace.Stale = map[profile.Frame]bool{}
	for _, place := range pending.Moves() {
		trace.Stale[place] = true
	}
	return trace
}

// addEdits tells a build of the moves that its code was not compiled with.
func (s *Source) addEdits(b *tune.Build) {
	if b.IsForecast() {
		return
	}
	pending, compiled := slices.Clone(s.edits()), s.compiledMoves()
	pending = slices.DeleteFunc(pending, func(f edits.Function) bool { return f.IsCompiled && len(compiled) > 0 })
	b.Compiled = compiled
	if len(pending) > 0 {
		moves := pending.Moves()
		maps.Copy(moves, compiled)
		b.Edits, b.Moved = pending, s.modelWith(moves).Bind(s.Program)
		b.InlinesAtLink = b.Moved.Frames().LeavesInliningToTheLink()
	}
}
