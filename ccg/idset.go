package ccg

import (
	"iter"
	"math/bits"
	"slices"
	"sort"
)

// ID numbers a context inside one [Graph]. The ids of one allocation are
// consecutive, duplicates included, which LLVM's are not; [Graph.Context] and
// [Graph.Label] translate.
type ID uint32

// IDSet is a sparse bitmap: its non-empty words, in order. An allocation's
// share of a set is a few neighbouring words, found by binary search, so work
// on one allocation does not grow with the size of the program. Removal leaves
// zero words behind instead of shifting the rest.
type IDSet []word

type word struct{ index, bits uint32 }

const wordSize = 32

func wordOf(id ID) word { return word{uint32(id / wordSize), 1 << (id % wordSize)} }

// IDRange is the set of the ids from lo up to, but not including, hi.
func IDRange(lo, hi ID) IDSet { return IDSet(nil).pushRange(lo, hi) }

// All yields the ids in ascending order.
func (s IDSet) All() iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for _, w := range s {
			for rest := w.bits; rest != 0; rest &= rest - 1 {
				if !yield(ID(w.index*wordSize) + ID(bits.TrailingZeros32(rest))) {
					return
				}
			}
		}
	}
}

// Len is the number of ids.
func (s IDSet) Len() int {
	n := 0
	for _, w := range s {
		n += bits.OnesCount32(w.bits)
	}
	return n
}

// Intersect returns a new set of the ids that are in both. Its cost follows the smaller set.
func (s IDSet) Intersect(t IDSet) IDSet { return appendCommon(nil, s, t) }

// Intersects reports whether the sets share an id.
func (s IDSet) Intersects(t IDSet) bool {
	for range commonWords(s, t) {
		return true
	}
	return false
}

// seek returns the first position from start on whose word is not before index.
func (s IDSet) seek(start int, index uint32) int {
	return start + sort.Search(len(s)-start, func(i int) bool { return s[start+i].index >= index })
}

// commonWords yields the non-empty words of the intersection, each with its position in s.
func commonWords(s, t IDSet) iter.Seq2[int, word] {
	return func(yield func(int, word) bool) {
		for i, j := 0, 0; i < len(s) && j < len(t); {
			switch index := s[i].index; {
			case index < t[j].index:
				i = s.seek(i+1, t[j].index)
			case index > t[j].index:
				j = t.seek(j+1, index)
			default:
				if both := s[i].bits & t[j].bits; both != 0 && !yield(i, word{index, both}) {
					return
				}
				i, j = i+1, j+1
			}
		}
	}
}

// appendCommon may write over the start of s.
func appendCommon(dst, s, t IDSet) IDSet {
	for _, w := range commonWords(s, t) {
		dst = append(dst, w)
	}
	return dst
}

// push adds an id that is not below any in the set.
func (s IDSet) push(id ID) IDSet { return s.pushWord(wordOf(id)) }

func (s IDSet) pushRange(lo, hi ID) IDSet {
	for lo < hi {
		end := min(hi, (lo/wordSize+1)*wordSize)
		s = s.pushWord(word{uint32(lo / wordSize), uint32((1<<uint64(end-lo) - 1) << (lo % wordSize))})
		lo = end
	}
	return s
}

func (s IDSet) pushWord(w word) IDSet {
	if n := len(s); n > 0 && s[n-1].index == w.index {
		s[n-1].bits |= w.bits
		return s
	}
	return append(s, w)
}

// add joins t to the set in place, and returns the result.
func (s IDSet) add(t IDSet) IDSet {
	missing, at := 0, 0
	for _, w := range t {
		if at = s.seek(at, w.index); at < len(s) && s[at].index == w.index {
			s[at].bits |= w.bits
		} else {
			missing++
		}
	}
	// Merging from the back moves only the words behind the first new one.
	from := len(s) - 1
	s = slices.Grow(s, missing)[:len(s)+missing]
	for to, next := len(s)-1, len(t)-1; to > from; to-- {
		if from >= 0 && s[from].index >= t[next].index {
			if s[from].index == t[next].index {
				next--
			}
			s[to] = s[from]
			from--
		} else {
			s[to] = t[next]
			next--
		}
	}
	return s
}

// remove takes t out of the set in place, and returns the result, which is
// empty or starts with an id.
func (s IDSet) remove(t IDSet) IDSet {
	for at, w := range commonWords(s, t) {
		s[at].bits &^= w.bits
	}
	return s.trimmed()
}

// trimmed drops the zero words at the start.
func (s IDSet) trimmed() IDSet {
	for len(s) > 0 && s[0].bits == 0 {
		s = s[1:]
	}
	return s
}

// compact drops the zero words.
func (s IDSet) compact() IDSet {
	return slices.DeleteFunc(s, func(w word) bool { return w.bits == 0 })
}

// normalize makes a set of words that are in any order and may repeat.
func normalize(words []word) IDSet {
	slices.SortFunc(words, func(a, b word) int { return int(a.index) - int(b.index) })
	set := IDSet(words[:0])
	for _, w := range words {
		if w.bits != 0 {
			set = set.pushWord(w)
		}
	}
	return set
}
