package indexed

import (
	"encoding/binary"
	"slices"

	"ccgview/ccg/load/wire"
	"ccgview/ccg/profile"
)

// radix is the stacks of versions 3 and 4. A stack is its length and then its
// frames, innermost first. A negative word jumps ahead, to where another stack
// has the rest of the frames.
type radix struct {
	*reader
	frames []uint32
	words  []int32
	// nodeAt is one more than the node that was made for a frame's word, or 0.
	// For the word that starts a stack, it is the complement of an index in added.
	nodeAt []int32
	added  []profile.Counters
	// depths has the number of frames in each node's stack.
	depths []int32
	path   []int32
}

// readRadix reads versions 3 and 4: the frames, the stacks, and then the records.
func (r *reader) readRadix() {
	stacks, records, recordIndex := r.U64(), r.U64(), r.U64()
	if r.version >= 4 {
		r.Skip(1, 8)               // The place of the data access profile.
		r.Skip(uint64(r.U32()), 8) // The summary.
	}
	r.readSchema()
	x := radix{reader: r}
	for r.OK() && uint64(r.Offset())+frameSize <= stacks {
		x.frames = append(x.frames, r.built.Frame(r.frame()))
	}
	r.SkipTo(stacks, "the call stacks")
	x.readWords(records)
	r.SkipTo(records, "the records")
	r.table(recordIndex, sizedKeys, func(_, _ uint64) { x.record() })
}

func (x *radix) readWords(end uint64) {
	claimed := (end - uint64(x.Offset())) / 4
	for x.OK() && uint64(x.Offset())+4 <= end {
		left := (end - uint64(x.Offset())) / 4
		data := x.Bytes(4 * int(min(left, wire.MaxBytes/4)))
		for ; len(data) > 0; data = data[4:] {
			x.words = append(wire.Grow(x.words, claimed), int32(binary.LittleEndian.Uint32(data)))
		}
	}
	x.nodeAt = make([]int32, len(x.words))
	x.depths = make([]int32, 0, len(x.words))
	x.built.Reserve(len(x.words))
}

func (x *radix) record() {
	for range x.Count(x.U64()) {
		x.add(x.U32(), x.counters())
	}
	// The call sites say nothing that the stacks do not.
	for range x.Count(x.U64()) {
		x.Skip(1, 4)
		if x.version >= 4 {
			x.Skip(x.U64(), 8)
		}
	}
}

// add adds a context. Most entries repeat the last one with their stack, and
// seeing that here takes fewer reads of far memory than the builder needs.
func (x *radix) add(start uint32, counters profile.Counters) {
	if int64(start) < int64(len(x.nodeAt)) && x.nodeAt[start] < 0 && x.added[^x.nodeAt[start]] == counters {
		return
	}
	if stack := x.stack(start); stack != profile.NoNode {
		x.built.Add(profile.Context{Stack: stack, Counters: counters})
		x.nodeAt[start], x.added = ^int32(len(x.added)), append(x.added, counters)
	}
}

// stack returns the node of the stack that starts at a word. It visits each word only once.
func (x *radix) stack(start uint32) int32 {
	node, ok := x.findKnown(int64(start))
	if !ok {
		x.Fail("an allocation refers to a broken call stack")
		return profile.NoNode
	}
	for _, at := range slices.Backward(x.path) {
		x.depths = append(x.depths, x.depth(node)+1)
		node = x.built.Extend(x.frames[x.words[at]], node)
		x.nodeAt[at] = node + 1
	}
	return node
}

// findKnown follows a stack up to a node that exists, and leaves the words before it in path.
func (x *radix) findKnown(at int64) (node int32, ok bool) {
	x.path = x.path[:0]
	size := int64(len(x.words))
	if at >= size || x.words[at] <= 0 {
		return 0, false
	}
	for left := x.words[at]; left > 0; left-- {
		if at++; at < size && x.words[at] < 0 {
			at -= int64(x.words[at])
		}
		if at >= size || uint32(x.words[at]) >= uint32(len(x.frames)) || x.nodeAt[at] < 0 {
			return 0, false
		}
		if node := x.nodeAt[at] - 1; node != profile.NoNode {
			return node, x.depths[node] == left
		}
		x.path = append(x.path, int32(at))
	}
	return profile.NoNode, true
}

func (x *radix) depth(node int32) int32 {
	if node == profile.NoNode {
		return 0
	}
	return x.depths[node]
}
