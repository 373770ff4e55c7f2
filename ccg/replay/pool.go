package replay

import "slices"

// pool hands out parts of one buffer, which is used again after a reset. Once that is full, it
// allocates. It saves 3% of the time of a summary of a large module, and a tenth of what that allocates.
type pool[Item any] struct{ items []Item }

func (p *pool[Item]) reset() { p.items = p.items[:0] }

func (p *pool[Item]) take(n int) []Item {
	const size = 1 << 12
	used := len(p.items)
	if used+n > size {
		return make([]Item, n)
	}
	p.items = slices.Grow(p.items, n)[:used+n]
	return p.items[used:]
}
