package bitcode

import (
	"iter"
	"math"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/load/summary"
)

// LLVM's allocation types.
const (
	typeNotCold = 1
	typeCold    = 2
	typeHot     = 4
)

// memProfRecord reads the current record if it is one of MemProf's.
func (s *summaryReader) memProfRecord(code uint64) {
	switch code {
	case recordStackIDs:
		for len(s.rest) > 0 {
			s.module.StackIDs = append(s.module.StackIDs, s.takeWide(s.version >= versionSplitStacks))
		}
		s.isUsed = make([]bool, len(s.module.StackIDs)-s.firstFrame)
	case recordContextTree:
		s.tree = decoded(s.rest, func(value uint64) uint32 { return uint32(value) })
		s.isClimbed = make([]bool, len(s.tree))
	case recordContextHashes:
		for len(s.rest) > 0 {
			s.hashes = append(s.hashes, s.takeWide(true))
		}
	case recordCallsite, recordCombinedCallsite:
		owner := s.siteOwner()
		owner.Callsites = append(owner.Callsites, s.callsite(code))
	case recordAllocation, recordCombinedAllocation, recordAllocationNoStacks:
		owner := s.siteOwner()
		owner.Allocations = append(owner.Allocations, s.allocation(code))
	}
}

// skipMemProfRecord reports whether the record is of no use, and then moves past it. Where an inline
// function allocates, each object has a copy of its contexts, and those can be most of the summary.
// Skipping those that are not wanted saves a tenth of a summary of large objects.
func (s *summaryReader) skipMemProfRecord(code uint64, a *abbreviation, r *record) bool {
	isSite := code == recordCallsite || code == recordAllocation
	switch {
	case s.outline && (code == recordStackIDs || code == recordContextTree):
	case !isSite && code != recordContextHashes, !s.skipsSitesOf(s.ownerNumber()):
		return false
	}
	if isSite {
		s.siteOwner().HasUnreadSites = true
	}
	if isSite && !s.outline {
		s.noteUses(code, a, r)
	} else {
		s.skip(a)
	}
	return true
}

// noteUses reads only the frames of a site, which count when frames are numbered.
func (s *summaryReader) noteUses(code uint64, a *abbreviation, r *record) {
	s.stream.record(code, a, r)
	s.rest = r.values
	count := s.take()
	if code == recordCallsite {
		s.takeFrames(uint64(len(s.rest)))
		return
	}
	for ; count > 0 && s.err == nil; count-- {
		s.takeKind()
		if len(s.tree) == 0 {
			s.takeFrames(s.take())
			continue
		}
		// The rest of a stack that another has passed through has no new frame.
		for at := range s.climb(s.take()) {
			if s.isClimbed[at] {
				break
			}
			s.isClimbed[at] = true
			s.frame(uint64(s.tree[at]))
		}
	}
}

// ownerNumber is that of the definition which the current record belongs to. It may be the next one.
func (s *summaryReader) ownerNumber() int {
	defined := s.module.Definitions
	if last := len(defined) - 1; s.version >= versionSitesFollow && last >= 0 && defined[last].Form == summary.Function {
		return last
	}
	return len(defined)
}

func (s *summaryReader) siteOwner() *summary.Definition {
	if number := s.ownerNumber(); number < len(s.module.Definitions) {
		return &s.module.Definitions[number]
	}
	return &s.next
}

func (s *summaryReader) callsite(code uint64) summary.Site {
	if code == recordCallsite {
		callee := s.takeSymbol()
		return summary.Site{Callee: callee, Stack: s.takeFrames(uint64(len(s.rest)))}
	}
	callee, frames, copies := s.takeSymbol(), s.take(), s.take()
	return summary.Site{Callee: callee, Stack: s.takeFrames(frames), List: s.takeDecisions(copies), Record: s.bit}
}

func (s *summaryReader) takeDecisions(n uint64) []int32 {
	return decoded(s.takeList(n), func(value uint64) int32 { return int32(min(value, math.MaxInt32)) })
}

func (s *summaryReader) allocation(code uint64) summary.Site {
	count := s.take()
	var versions uint64
	if code != recordAllocation {
		versions = s.take()
	}
	if count > uint64(len(s.rest)) {
		s.corrupt("an allocation has more contexts than its record holds")
		return summary.Site{}
	}
	contexts := make([]summary.Context, count)
	for i := range contexts {
		contexts[i].Kind = s.takeKind()
		switch {
		case code == recordAllocationNoStacks:
		case len(s.tree) > 0:
			contexts[i].Callers = s.treeStack(s.take())
		default:
			contexts[i].Callers = s.takeFrames(s.take())
		}
	}
	site := summary.Site{Callee: summary.NoSymbol, Contexts: contexts}
	if code != recordAllocation {
		site.List, site.Record = s.takeDecisions(versions), s.bit
	}
	for _, hint := range site.List {
		s.module.Decided = s.module.Decided || hint != 0
	}
	if len(s.rest) > 0 {
		for i := range contexts {
			contexts[i].Sizes = s.takeSizes()
		}
	}
	s.hashes = nil
	return site
}

func (s *summaryReader) takeKind() ccg.Kind {
	switch s.take() {
	case typeCold:
		return ccg.Cold
	case typeNotCold, typeHot:
	default:
		s.corrupt("a context has an unknown allocation type")
	}
	return ccg.NotCold
}

// takeSizes takes the sizes of one context.
func (s *summaryReader) takeSizes() []ccg.Size {
	if s.hashes == nil && s.version < versionSplitStacks {
		return []ccg.Size{{Bytes: s.take()}}
	}
	totals := s.takeList(s.take())
	if len(totals) > len(s.hashes) {
		s.corrupt("an allocation has more sizes than context hashes")
		return nil
	}
	sizes := slices.Grow([]ccg.Size(nil), len(totals))
	for i, total := range totals {
		// Hash 0 holds the place of a context whose size was not recorded.
		if s.hashes[i] != 0 {
			sizes = append(sizes, ccg.Size{Hash: s.hashes[i], Bytes: total})
		}
	}
	s.hashes = s.hashes[len(totals):]
	return sizes
}

func (s *summaryReader) frame(index uint64) ccg.Frame {
	frame := ccg.Frame(uint64(s.firstFrame) + index)
	if index >= uint64(len(s.isUsed)) {
		s.corrupt("a stack has a frame that is not in the table of stack ids")
	} else if s.wanted != nil && !s.isUsed[index] {
		s.isUsed[index] = true
		s.module.FirstUses = append(s.module.FirstUses, frame)
	}
	return frame
}

func (s *summaryReader) takeFrames(n uint64) []ccg.Frame { return decoded(s.takeList(n), s.frame) }

// treeStack spells out the stack that starts at the given place in the tree.
func (s *summaryReader) treeStack(start uint64) []ccg.Frame {
	frames := []ccg.Frame{}
	for at := range s.climb(start) {
		if len(frames) == 0 {
			if !s.spend(uint64(s.tree[start])) {
				return nil
			}
			frames = make([]ccg.Frame, 0, s.tree[start])
		}
		frames = append(frames, s.frame(uint64(s.tree[at])))
	}
	return frames
}

// climb yields the places of a stack's frames in the tree. A stack is its length and
// then its frames, where a negative entry is a jump forward into the tail of another.
func (s *summaryReader) climb(at uint64) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		size := uint64(len(s.tree))
		if at >= size || uint64(s.tree[at]) >= size-at {
			s.corrupt("a context starts outside the tree of stacks")
			return
		}
		for range s.tree[at] {
			at++
			if at < size && int32(s.tree[at]) < 0 {
				at += uint64(-s.tree[at])
			}
			if at >= size {
				s.corrupt("a context runs out of the tree of stacks")
				return
			}
			if !yield(at) {
				return
			}
		}
	}
}
