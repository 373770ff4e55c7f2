package planner

import (
	"math"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/contexts"
	"ccgview/ccg/profile"
	"ccgview/ccg/replay"
)

// context is one of an allocation's, which are sorted by their callers.
type context struct {
	id   replay.FateID
	kind ccg.Kind
	// shared is how many callers it has in common with the one before.
	shared int32
	// telling is how many it takes to tell it from all of the other kind.
	telling int32
}

// source gives the contexts of a replay, measured or trimmed, one allocation at a time.
type source struct {
	*replay.Replay
	contexts []context
	stack    contexts.Stack
	measured profile.Cursor
}

// contextsOf is good until the next call. It also returns their kinds.
func (s *source) contextsOf(allocation ccg.CallID) (_ []context, kinds ccg.Kind) {
	s.contexts = s.contexts[:0]
	for _, id := range s.FatesOf(allocation) {
		// The compiler has merged a repeat into the larger context with its stack.
		if fate := &s.Fates[id]; !fate.Repeat {
			s.contexts, kinds = append(s.contexts, context{id: id, kind: fate.Kind}), kinds|fate.Kind
		}
	}
	if kinds&ccg.Cold != 0 {
		s.findShared()
		s.findTelling()
	}
	return s.contexts, kinds
}

func (s *source) findShared() {
	if s.Measured != nil {
		for i := range s.contexts {
			s.contexts[i].shared = int32(s.Measured.Model.Shared(int(s.contexts[i].id)))
		}
		return
	}
	slices.SortStableFunc(s.contexts, func(a, b context) int { return slices.Compare(s.Callers(a.id), s.Callers(b.id)) })
	for i := 1; i < len(s.contexts); i++ {
		s.contexts[i].shared = int32(contexts.Shared(s.Callers(s.contexts[i-1].id), s.Callers(s.contexts[i].id)))
	}
}

// findTelling compares each context with the nearest of the other kind on either side.
func (s *source) findTelling() {
	contexts := s.contexts
	for i, common := 1, int32(-1); i < len(contexts); i++ {
		if contexts[i].kind != contexts[i-1].kind {
			common = math.MaxInt32
		}
		common = min(common, contexts[i].shared)
		contexts[i].telling = common + 1
	}
	for i, common := len(contexts)-2, int32(-1); i >= 0; i-- {
		if contexts[i].kind != contexts[i+1].kind {
			common = math.MaxInt32
		}
		common = min(common, contexts[i+1].shared)
		contexts[i].telling = max(contexts[i].telling, common+1)
	}
}

// open starts to read a context's callers into the stack.
func (s *source) open(id replay.FateID) {
	if s.Measured == nil {
		s.stack = contexts.Stack{Frames: s.Callers(id)}
		return
	}
	s.measured = s.Measured.Model.Callers(int(id))
	s.stack = contexts.Stack{Frames: s.stack.Frames[:0], Rest: &s.measured, Complete: s.Measured.Model.IsWhole(int(id))}
}
