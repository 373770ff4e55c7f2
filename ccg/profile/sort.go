package profile

import (
	"cmp"
	"math/bits"
	"math/rand/v2"
	"slices"

	"ccgview/ccg"
)

// sorter sorts stacks by their frames, innermost first. It reads a stack a few
// frames at a time, and only while that still ties with another.
type sorter struct {
	spliced *Spliced
	frameOf []ccg.Frame
	// A key has so many frames of so many bits.
	keyFrames, frameBits int

	contexts []measured
	walkers  []walker
	// relations has how each sorted stack relates to the one before it.
	relations []relation
	ties      []tie
	// repeats become those of the model.
	repeats  map[int32][]measured
	keepsAll bool
}

// walker is a context on its way up its stack.
type walker struct {
	// key has one more than each of the frames that are being compared, and zeros past the outermost.
	key     uint64
	next    position
	context int32
}

type relation struct {
	shared int32
	// repeats says that the two are equal, and extends that the one before has only the shared frames.
	repeats, extends bool
}

// tie is a range of walkers whose stacks are equal up to a depth.
type tie struct{ from, to, depth int32 }

func (m *Model) newSorter() *sorter {
	frameBits := bits.Len(uint(len(m.frameOf)) | 1)
	return &sorter{spliced: m.spliced, frameOf: m.frameOf, keyFrames: 64 / frameBits, frameBits: frameBits, repeats: map[int32][]measured{}}
}

// sort sorts a walker for each of the contexts by its callers.
func (s *sorter) sort() {
	contexts, count := s.contexts, len(s.contexts)
	s.walkers, s.relations = slices.Grow(s.walkers[:0], count)[:count], slices.Grow(s.relations[:0], count)[:count]
	for i := range contexts {
		s.walkers[i], s.relations[i] = walker{next: contexts[i].caller, context: int32(i)}, relation{}
	}
	if len(contexts) > 1 {
		s.ties = append(s.ties, tie{0, int32(len(contexts)), 0})
	}
	for len(s.ties) > 0 {
		t := s.ties[len(s.ties)-1]
		s.ties = s.ties[:len(s.ties)-1]
		s.advance(s.walkers[t.from:t.to])
		sortByKey(s.walkers[t.from:t.to])
		s.split(t)
	}
}

// advance gives the walkers their next keys. All take a step before any takes the next, so their reads overlap.
func (s *sorter) advance(walkers []walker) {
	spliced, nodes, frameOf, frameBits := s.spliced, s.spliced.tree.Nodes, s.frameOf, s.frameBits&63
	for i := range walkers {
		walkers[i].key = 0
	}
	for range s.keyFrames {
		for i := range walkers {
			w := &walkers[i]
			key, at := w.key<<frameBits, spliced.atFrame(w.next)
			if at.node != NoNode {
				node := nodes[at.node]
				key, at.node = key+uint64(frameOf[node.Frame])+1, node.Caller
			}
			w.key, w.next = key, at
		}
	}
}

// split relates the walkers of a tie that is sorted by its keys, and notes the ties that remain.
func (s *sorter) split(t tie) {
	lastFrame := uint64(1)<<s.frameBits - 1
	for from, to := t.from, t.from; from < t.to; from = to {
		key := s.walkers[from].key
		for to < t.to && s.walkers[to].key == key {
			to++
		}
		if from > t.from {
			before := s.walkers[from-1].key
			// So many frames of the keys follow the first in which they differ.
			later := (bits.Len64(before^key) - 1) / s.frameBits
			s.relations[from] = relation{shared: t.depth + int32(s.keyFrames-1-later), extends: before>>(later*s.frameBits)&lastFrame == 0}
		}
		if key&lastFrame == 0 {
			length := t.depth + int32(s.keyFrames-min(s.keyFrames, bits.TrailingZeros64(key)/s.frameBits))
			s.sortEquals(s.walkers[from:to])
			for i := from + 1; i < to; i++ {
				s.relations[i] = relation{shared: length, repeats: true}
			}
		} else if to-from > 1 {
			s.ties = append(s.ties, tie{from, to, t.depth + int32(s.keyFrames)})
		}
	}
}

// sortEquals orders walkers with one stack, the largest first, so that chance has no say in which is whose repeat.
func (s *sorter) sortEquals(walkers []walker) {
	if len(walkers) < 2 {
		return
	}
	slices.SortFunc(walkers, func(x, y walker) int {
		a, b := &s.contexts[x.context], &s.contexts[y.context]
		return cmp.Or(cmp.Compare(b.bytes, a.bytes), cmp.Compare(a.milliseconds, b.milliseconds),
			cmp.Compare(b.density, a.density), cmp.Compare(x.context, y.context))
	})
}

// sortByKey is a three-way quicksort, as most keys are equal to others.
// Unlike slices.SortFunc, it calls no function to compare, which saves 4 to 6% of a summary.
func sortByKey(w []walker) {
	const few = 12
	for len(w) > few {
		pivot := w[rand.IntN(len(w))].key
		below, above := 0, len(w)
		for i := 0; i < above; {
			switch {
			case w[i].key < pivot:
				w[i], w[below] = w[below], w[i]
				below, i = below+1, i+1
			case w[i].key > pivot:
				above--
				w[i], w[above] = w[above], w[i]
			default:
				i++
			}
		}
		sortByKey(w[:below])
		w = w[above:]
	}
	for i := 1; i < len(w); i++ {
		moved, at := w[i], i
		for ; at > 0 && w[at-1].key > moved.key; at-- {
			w[at] = w[at-1]
		}
		w[at] = moved
	}
}
