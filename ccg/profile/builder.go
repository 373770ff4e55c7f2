package profile

import (
	"slices"

	"ccgview/ccg/internal/grow"
	"ccgview/ccg/internal/lookup"
)

// Builder makes a Profile in which each frame and stack is stored
// once. The zero value is ready to use.
type Builder struct {
	frames   distinctList[Frame]
	nodes    distinctList[Node]
	contexts distinctList[Context]
	// listings counts, by context, the entries under the function that allocates.
	listings []int32
}

// Frame returns the index of a frame.
func (b *Builder) Frame(f Frame) uint32 {
	return uint32(b.frames.index(f, f.Function+lookup.Mix(lookup.Pair(f.LineOffset, f.Column))))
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
// stand right after it, so only the branches need to be looked up.
func (b *Builder) node(frame uint32, caller int32) int32 {
	switch node, next := (Node{frame, caller}), caller+1; {
	case int(next) == len(b.nodes.values):
		return b.nodes.append(node)
	case b.nodes.values[next] == node:
		return next
	default:
		return b.nodes.index(node, lookup.Pair(frame, uint32(caller)))
	}
}

// Reserve makes room for so many more nodes.
func (b *Builder) Reserve(nodes int) {
	b.nodes.values = slices.Grow(b.nodes.values, nodes)
}

// Add adds a context, unless it repeats one. LLVM's files list a context under
// every function that its allocation was inlined into.
func (b *Builder) Add(c Context) {
	if !c.IsOfOneRun() {
		b.indexOf(c)
	} else {
		b.contexts.append(c) // a raw profile lists nothing twice
	}
}

func (b *Builder) indexOf(c Context) int32 {
	return b.contexts.index(c, lookup.Mix(lookup.Mix(lookup.Mix(uint64(c.Stack)+c.Count<<32)+c.Bytes)+c.Lifetime)+c.Density)
}

// AddListed adds a context that a file lists under a function. Unlike [Builder.Add], it keeps two that are alike.
func (b *Builder) AddListed(c Context, function uint64) {
	index := b.indexOf(c)
	tree := Profile{Frames: b.frames.values, Nodes: b.nodes.values}
	if c.Stack == NoNode || tree.Frames[tree.Nodes[c.Stack].Frame].Function != function {
		return
	}
	b.listings = append(b.listings, make([]int32, len(b.contexts.values)-len(b.listings))...)
	b.listings[index]++
	if tree.IsAnother(c.Stack, b.listings[index]) {
		b.contexts.append(c)
	}
}

// NextFile says that what is listed from now on may repeat what was listed before.
func (b *Builder) NextFile() { clear(b.listings) }

// IsAnother reports whether a context that is listed for the nth time under the function that allocates is a
// further one. Each is listed once for every frame that its innermost call has of that function.
func (p *Profile) IsAnother(stack, nth int32) bool {
	if nth == 1 {
		return false
	}
	own, each := p.Frames[p.Nodes[stack].Frame].Function, int32(0)
	for inline := true; inline && stack != NoNode; stack = p.Nodes[stack].Caller {
		frame := p.Frames[p.Nodes[stack].Frame]
		inline = frame.Inline
		if frame.Function == own {
			each++
		}
	}
	return (nth-1)%each == 0
}

// Draft returns what was added, unchecked.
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

// distinctList numbers values in the order in which they come.
type distinctList[T comparable] struct {
	values []T
	byKey  *lookup.Table
}

// index finds or adds a value. Equal values must come with equal keys.
func (l *distinctList[T]) index(value T, key uint64) int32 {
	if l.byKey == nil {
		l.byKey = new(lookup.New(0))
	}
	for ; ; key++ {
		index := l.byKey.Get(key)
		if index == lookup.Absent {
			index = l.append(value)
			l.byKey.Put(key, index)
		}
		if l.values[index] == value {
			return index
		}
	}
}

// append adds a value that index will not find.
func (l *distinctList[T]) append(value T) int32 {
	l.values = grow.Append(l.values, value)
	return int32(len(l.values) - 1)
}
