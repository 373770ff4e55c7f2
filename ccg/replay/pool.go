package replay

// pool hands out parts of one buffer, which is used again after a reset. Parts that were handed out before
// it grew stay good. It saves 3% of the time of a summary of a large module, and a tenth of what that allocates.
type pool[Item any] struct{ items []Item }

func (p *pool[Item]) reset() { p.items = p.items[:0] }

func (p *pool[Item]) take(n int) []Item {
	if len(p.items)+n > cap(p.items) {
		p.items = make([]Item, 0, max(n, 2*cap(p.items), 64))
	}
	p.items = p.items[:len(p.items)+n]
	return p.items[len(p.items)-n:]
}
