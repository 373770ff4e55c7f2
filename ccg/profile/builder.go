package profile

import "slices"

// Builder makes a Profile in which each frame, stack and context is stored
// once. The zero value is ready to use.
type Builder struct {
	frames   table[Frame]
	nodes    table[Node]
	contexts table[Context]
}

// Frame returns the index of a frame.
func (b *Builder) Frame(f Frame) uint32 {
	index, _ := b.frames.index(f, f.Function+mix(pair(f.LineOffset, f.Column)))
	return uint32(index)
}

// Stack returns the node of a stack, whose frames are given innermost first.
func (b *Builder) Stack(frames []uint32) int32 {
	node := NoNode
	for _, frame := range slices.Backward(frames) {
		node = b.node(frame, node)
	}
	return node
}

// node finds or adds a node. Most nodes are the only callee of their caller and
// stand right after it, so the table needs to hold only the branches.
func (b *Builder) node(frame uint32, caller int32) int32 {
	switch node, next := (Node{frame, caller}), caller+1; {
	case int(next) == len(b.nodes.values):
		return b.nodes.append(node)
	case b.nodes.values[next] == node:
		return next
	default:
		index, _ := b.nodes.index(node, pair(frame, uint32(caller)))
		return index
	}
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
	addNode, addContext := b.node, b.Add
	if len(b.nodes.values) == 0 {
		addNode, addContext = b.Extend, func(c Context) { b.contexts.append(c) }
		b.contexts.values = make([]Context, 0, len(p.Contexts))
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
			at = addNode(frame, at)
		}
		mapped[i] = at
	}
	for _, context := range p.Contexts {
		if stack := mapped[context.Stack]; stack != NoNode {
			addContext(Context{stack, context.Counters})
		}
	}
}

// Draft returns what was added, unchecked. It is for passing to [Builder.AddMapped].
func (b *Builder) Draft() *Profile {
	return &Profile{Frames: b.frames.values, Nodes: b.nodes.values, Contexts: b.contexts.values}
}

// Profile returns what was added, if it passes [Profile.Validate].
func (b *Builder) Profile() (*Profile, error) {
	p := b.Draft()
	if err := p.Validate(); err != nil {
		return nil, err
	}
	return p, nil
}
