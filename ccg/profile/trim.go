package profile

import (
	"ccgview/ccg"
	"ccgview/ccg/contexts"
)

// cut is a range of contexts of one kind that are equal once trimmed.
type cut struct {
	from, to int
	// branch is the number of callers that they share with the other kind. One more tells them apart.
	branch int32
	kept   bool
}

// fork is a place where the stacks of both kinds part.
type fork struct {
	depth int32
	bytes share
	// mark is the length of trimmer.needed before the first cut under this fork.
	mark int
	// witness is the first not-cold cut that branches off right here, or noCut.
	witness int
}

const noCut = -1

// trimmer trims the contexts of one mixed allocation after another. LLVM builds
// a trie of the stacks; sorted stacks with their shared lengths say the same.
type trimmer struct {
	thresholds Thresholds
	cuts       []cut
	// forks are those that the current cut is under, nearest to the allocation first.
	forks []fork
	// needed are the not-cold cuts that are kept so far.
	needed []int
}

// trim returns the cuts, which are good until the next call.
func (t *trimmer) trim(sorted []measured, kinds []ccg.Kind) []cut {
	telling := contexts.Telling(len(sorted), func(i int) ccg.Kind { return kinds[i] }, func(i int) int { return int(sorted[i].shared) })
	t.cuts, t.needed = t.cuts[:0], t.needed[:0]
	t.forks = append(t.forks[:0], fork{witness: noCut})
	for from, to := 0, 0; from < len(sorted); from = to {
		branch, kind := int32(telling[from]-1), kinds[from]
		bytes := sorted[from].share(kind)
		for to++; to < len(sorted) && sorted[to].shared > branch; to++ {
			bytes.add(sorted[to].share(kind))
		}
		t.closeForks(sorted[from].shared)
		if t.top().depth < branch {
			t.forks = append(t.forks, fork{depth: branch, mark: len(t.needed), witness: noCut})
		}
		// A stack that ends where one of the other kind goes on cannot be told from it.
		if !sorted[from].isPrefix || sorted[from+1].shared > branch {
			t.addCut(cut{from: from, to: to, branch: branch, kept: kind == ccg.Cold}, bytes)
		}
	}
	t.closeForks(0)
	t.settle(t.top())
	for _, i := range t.needed {
		t.cuts[i].kept = true
	}
	return t.cuts
}

func (t *trimmer) top() *fork { return &t.forks[len(t.forks)-1] }

func (t *trimmer) addCut(c cut, bytes share) {
	top := t.top()
	top.bytes.add(bytes)
	switch {
	case c.kept:
	case t.thresholds.KeepAllNotColdContexts:
		t.needed = append(t.needed, len(t.cuts))
	case top.witness == noCut:
		top.witness = len(t.cuts)
	}
	t.cuts = append(t.cuts, c)
}

// closeForks settles the forks beyond a depth, which no later context is under.
func (t *trimmer) closeForks(depth int32) {
	for t.top().depth > depth {
		closed := *t.top()
		t.settle(&closed)
		t.forks = t.forks[:len(t.forks)-1]
		if t.top().depth < depth {
			t.forks = append(t.forks, fork{depth: depth, mark: closed.mark, witness: noCut})
		}
		t.top().bytes.add(closed.bytes)
	}
}

// settle decides which not-cold cuts a fork needs. Not cold is the default, so
// one is enough to show how far cloning must go, and a deeper one does that too.
func (t *trimmer) settle(f *fork) {
	switch {
	case f.bytes.cold > 0 && f.bytes.reaches(t.thresholds.CallsiteColdThreshold):
		t.needed = t.needed[:f.mark]
	case len(t.needed) == f.mark && f.witness != noCut:
		t.needed = append(t.needed, f.witness)
	}
}
