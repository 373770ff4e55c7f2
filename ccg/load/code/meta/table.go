package meta

import (
	"cmp"
	"slices"
	"sort"
)

// Span is where a node lies among encoded ones.
type Span struct{ Start, End uint32 }

// Of cuts the node out.
func (s Span) Of(encoded Node) Node { return encoded[s.Start:s.End] }

// Run is a series of nodes with consecutive ids.
type Run struct {
	FirstID uint32
	Spans   []Span
	Encoded Node
	// At is where the run is in its file.
	At int
}

// Table finds numbered nodes. Its size follows the input, whatever the ids are.
type Table struct {
	Runs []Run
}

// Sort prepares runs that came in any order. It returns one that repeats an id, or nil.
func (t *Table) Sort() (repeating *Run) {
	slices.SortStableFunc(t.Runs, func(a, b Run) int { return cmp.Compare(a.FirstID, b.FirstID) })
	for i := 1; i < len(t.Runs); i++ {
		if before, r := &t.Runs[i-1], &t.Runs[i]; int(r.FirstID-before.FirstID) < len(before.Spans) {
			return r
		}
	}
	return nil
}

// Find returns the node with an id, if there is one.
func (t *Table) Find(id uint32) (Node, bool) {
	after := sort.Search(len(t.Runs), func(i int) bool { return t.Runs[i].FirstID > id })
	if after == 0 {
		return "", false
	}
	r := &t.Runs[after-1]
	if id-r.FirstID >= uint32(len(r.Spans)) {
		return "", false
	}
	return r.Spans[id-r.FirstID].Of(r.Encoded), true
}
