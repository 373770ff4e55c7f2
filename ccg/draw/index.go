package draw

import "ccgview/ccg"

// Index is no longer used.
type Index struct{}

// NewIndex is no longer used.
func NewIndex(*ccg.Graph) *Index { return nil }
