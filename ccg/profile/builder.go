package profile

import "slices"

// Builder makes a Profile in which each frame, stack and context is stored
// once. The zero value is ready to use.
type Builder struct {
	frames   table[Frame]
	nodes    table[Node]
	contexts table[Context]

	// The last stack, outermost first. Files tend to list similar stacks together.
	recent []int32
}

// Frame returns the index of a frame.
func (b *Builder) Frame(f Frame) uint32 {
	index, _ := b.frames.index(f, f.Function+mix(pair(f.LineOffset, f.Column)))
	return uint32(index)
}

// Stack returns the node of a stack, whose frames are given innermost first.
func (b *Builder) Stack(frames []uint32) int32 {
	node, depth := NoNode, 0
	for _, frame := range slices.Backward(frames) {
		if depth < len(b.recent) && b.nodes.values[b.recent[depth]].Frame == frame {
			node = b.recent[depth]
		} else {
			node = b.node(frame, node)
			b.recent = append(b.recent[:depth], node)
		}
		depth++
	}
	return node
}

func (b *Builder) node(frame uint32, caller int32) int32 {
	index, _ := b.nodes.index(Node{frame, caller}, pair(frame, uint32(caller)))
	return index
}

// Extend adds a node without looking for an equal one, for a reader whose
// stacks are a tree already.
func (b *Builder) Extend(frame uint32, caller int32) int32 {
	return b.nodes.append(Node{frame, caller})
}

// Reserve makes room for so many more nodes.
func (b *Builder) Reserve(nodes int) {
	b.nodes.values = slices.Grow(b.nodes.values, nodes)
}

// Add adds a context, unless it repeats one. LLVM's files list a context under
// every function that its allocation was inlined into.
func (b *Builder) Add(c Context) {
	b.contexts.index(c, mix(mix(mix(uint64(c.Stack)+c.Count<<32)+c.Bytes)+c.Lifetime)+c.Density)
}

// AddMapped adds the contexts of p, with each frame replaced by any number of
// frames, innermost first. It leaves out a context that has no frame left.
func (b *Builder) AddMapped(p *Profile, replace func(Frame) []Frame) {
	replacements := make([][]uint32, len(p.Frames))
	for i, frame := range p.Frames {
		for _, replacement := range replace(frame) {
			replacements[i] = append(replacements[i], b.Frame(replacement))
		}
	}
	// A tree that is added to an empty one has nothing to share.
	add := b.node
	if len(b.nodes.values) == 0 {
		add = b.Extend
		total := 0
		for _, node := range p.Nodes {
			total += len(replacements[node.Frame])
		}
		b.Reserve(total)
	}
	mapped := make([]int32, len(p.Nodes))
	for i, node := range p.Nodes {
		at := NoNode
		if node.Caller != NoNode {
			at = mapped[node.Caller]
		}
		for _, frame := range slices.Backward(replacements[node.Frame]) {
			at = add(frame, at)
		}
		mapped[i] = at
	}
	for _, context := range p.Contexts {
		if stack := mapped[context.Stack]; stack != NoNode {
			b.Add(Context{stack, context.Counters})
		}
	}
}

// Profile returns what was added, if it passes [Profile.Validate].
func (b *Builder) Profile() (*Profile, error) {
	p := &Profile{Frames: b.frames.values, Nodes: b.nodes.values, Contexts: b.contexts.values}
	if err := p.Validate(); err != nil {
		return nil, err
	}
	return p, nil
}
