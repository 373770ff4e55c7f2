package explain

// pool hands out parts of one buffer, which each allocation's replay uses again.
type pool[Item any] struct{ items []Item }

func (p *pool[Item]) reset() { p.items = p.items[:0] }

func (p *pool[Item]) take(n int) []Item {
	const largest = 1 << 16 // so that a large allocation's old vantages can be collected
	if len(p.items)+n > cap(p.items) {
		p.items = make([]Item, 0, max(n, min(2*cap(p.items), largest), 64))
	}
	p.items = p.items[:len(p.items)+n]
	return p.items[len(p.items)-n:]
}
