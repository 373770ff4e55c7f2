package indexed

import (
	"encoding/binary"
	"math"
	"slices"

	"ccgview/ccg/internal/cores"
	"ccgview/ccg/load/wire"
	"ccgview/ccg/profile"
)

// radix is the stacks of versions 3 and 4, which are one list of words. A stack
// is its length and then its frames, innermost first. A negative word ends it
// early and jumps ahead, to where another stack has the rest of the frames.
type radix struct {
	*reader
	// frames has the builder's index for each of the file's.
	frames []uint32
	stacks []stack
	starts wordSet
	// listings are by stack.
	listings []stackListing
	// stackTree has the frames and nodes.
	stackTree profile.Profile
	// otherListings is like stackListing.count, for the contexts with other counters than the first.
	otherListings map[profile.Context]int32
	// alike are the further contexts that have the stack and the counters of another.
	alike []profile.Context
	// ofEntry has the stacks of the entries being read. Fetched only keeps some reads from being optimized away.
	ofEntry []int32
	fetched uint64
}

// stackListing is what the records have said of a stack. Every entry reads it, so its parts stand together.
type stackListing struct {
	// first has the counters of the first entry with the stack, if isListed.
	first profile.Counters
	// function is the one that allocates, and count is how many of its entries have those counters.
	function uint64
	count    int32
	isListed bool
}

// stack has so many frames, of which the first few are its own.
type stack struct {
	// start is the word with the length.
	start, length, own int32
	// node is that of the innermost frame. Those of its other own frames stand before it.
	node int32
}

// radixHeader is what versions 3 and 4 have before their schema. Only version 4 has the last two.
type radixHeader struct {
	stacks, records, recordIndex uint64
	dataAccess                   uint64
	summary                      []byte
}

// readStacks reads versions 3 and 4 up to the records.
func (r *reader) readStacks() (*radix, radixHeader) {
	h := radixHeader{stacks: r.U64(), records: r.U64(), recordIndex: r.U64()}
	if r.version >= 4 {
		h.dataAccess = r.U64()
		h.summary = slices.Clone(r.List(uint64(r.U32()), u64Size))
	}
	r.readSchema()
	x := &radix{reader: r}
	for r.OK() && uint64(r.Offset())+frameSize <= h.stacks {
		x.frames = append(x.frames, r.built.Frame(r.frame()))
	}
	r.SkipTo(h.stacks, "the call stacks")
	nodes, broken := x.tree(x.readWords(h.records))
	if broken != nil {
		r.FailAt(int64(h.stacks)+wordSize*int64(broken.start), "this call stack is broken")
	}
	x.stackTree = profile.Profile{Frames: r.built.Draft().Frames, Nodes: nodes}
	r.SkipTo(h.records, "the records")
	return x, h
}

// readRadix reads the contexts of versions 3 and 4.
func (r *reader) readRadix() (_ *profile.Profile, validate func([]profile.Context) error) {
	x, header := r.readStacks()
	if !r.OK() {
		return nil, nil
	}
	x.listings, x.otherListings = make([]stackListing, len(x.stacks)), map[profile.Context]int32{}
	for i, s := range x.stacks {
		x.listings[i].function = x.stackTree.Frames[x.stackTree.Nodes[s.node].Frame].Function
	}
	// Checking the nodes meanwhile saves 4% of the wait for a summary of cppcheck.
	cores.Both(func() {
		r.table(header.recordIndex, sizedKeys, func(function, _ uint64) { x.record(function) })
	}, func() { validate = x.stackTree.ValidateNodes() })

	p := r.built.Draft()
	contexts := make([]profile.Context, 0, len(x.stacks)+len(p.Contexts))
	for i, l := range x.listings {
		if l.isListed {
			contexts = append(contexts, profile.Context{Stack: x.stacks[i].node, Counters: l.first})
		}
	}
	p.Nodes, p.Contexts = x.stackTree.Nodes, append(append(contexts, p.Contexts...), x.alike...)
	return p, validate
}

// countListing is for an entry under the function that allocates.
func (x *radix) countListing(stack int32, counters profile.Counters) {
	c := profile.Context{Stack: x.stacks[stack].node, Counters: counters}
	var nth int32
	if l := &x.listings[stack]; counters == l.first {
		l.count++
		nth = l.count
	} else {
		x.otherListings[c]++
		nth = x.otherListings[c]
	}
	if x.stackTree.IsAnother(c.Stack, nth) {
		x.alike = append(x.alike, c)
	}
}

const wordSize = 4

func (x *radix) readWords(end uint64) (words []int32) {
	count := (end - min(end, uint64(x.Offset()))) / wordSize
	if count > math.MaxInt32 {
		x.Fail("the call stacks claim %d words", count)
	}
	for data := range x.Pieces(count, wordSize) {
		words = wire.Grow(words, len(data)/wordSize, count)
		for ; len(data) >= wordSize; data = data[wordSize:] {
			words = append(words, int32(binary.LittleEndian.Uint32(data)))
		}
	}
	return words
}

// tree finds the stacks and makes their nodes, or returns one that is broken.
func (x *radix) tree(words []int32) (nodes []profile.Node, broken *stack) {
	x.starts = make(wordSet, len(words)/setBits+1)
	for at := 0; at < len(words); at++ {
		s := stack{start: int32(at), length: words[at]}
		for ; s.own < s.length && at+1 < len(words); s.own++ {
			if at++; words[at] < 0 {
				break
			}
		}
		if s.length != 0 {
			x.stacks = append(wire.Grow(x.stacks, 1, 0), s)
			x.starts.add(s.start)
		}
	}
	x.starts.number()

	nodes = make([]profile.Node, 0, len(words)-len(x.stacks))
	for i := len(x.stacks) - 1; i >= 0; i-- {
		s := &x.stacks[i]
		s.node = profile.NoNode
		if s.own != s.length {
			if s.node = x.rest(s, words); s.node == profile.NoNode {
				return nil, s
			}
		}
		for at := s.start + s.own; at > s.start; at-- {
			if int(words[at]) >= len(x.frames) {
				return nil, s
			}
			nodes = append(nodes, profile.Node{Frame: x.frames[words[at]], Caller: s.node})
			s.node = int32(len(nodes) - 1)
		}
	}
	return nodes, nil
}

// rest follows the jump of a stack. It returns NoNode unless that leads to as many frames as are missing.
func (x *radix) rest(s *stack, words []int32) int32 {
	jump := int64(s.start) + int64(s.own) + 1
	if s.length < 0 || jump >= int64(len(words)) || jump-int64(words[jump]) >= int64(len(words)) {
		return profile.NoNode
	}
	target := int32(jump) - words[jump]
	other := &x.stacks[x.starts.lastUpTo(target)]
	skipped := target - other.start - 1
	if skipped < 0 || skipped >= other.own || other.length-skipped != s.length-s.own {
		return profile.NoNode
	}
	return other.node - skipped
}

func (x *radix) record(function uint64) {
	size := wordSize + x.schema.Size()
	for entries := range x.Pieces(x.U64(), uint64(size)) {
		x.addEntries(entries, size, function)
	}
	// The call sites say nothing that the stacks do not.
	for range x.Count(x.U64()) {
		x.Skip(1, wordSize)
		if x.version >= 4 {
			x.Skip(x.U64(), 8)
		}
	}
}

// addEntries adds contexts. Most entries repeat the first one with their stack,
// and seeing that here takes fewer reads of far memory than the builder needs.
func (x *radix) addEntries(entries []byte, size int, function uint64) {
	stacks := x.ofEntry[:0]
	for at := 0; at < len(entries); at += size {
		start := int32(binary.LittleEndian.Uint32(entries[at:]))
		if !x.starts.has(start) {
			x.Fail("an allocation refers to a call stack that the file lacks")
			return
		}
		stacks = append(stacks, x.starts.lastUpTo(start))
	}
	// In so short a loop, the processor makes many of the reads below at once.
	// That saves a tenth of the time of a summary of cppcheck.
	fetched := x.fetched
	for _, stack := range stacks {
		fetched += x.listings[stack].first.Count + x.listings[stack].function
	}
	x.ofEntry, x.fetched = stacks, fetched

	for i, stack := range stacks {
		l, counters := &x.listings[stack], x.schema.Counters(entries[i*size+wordSize:])
		switch {
		case !l.isListed:
			l.first, l.isListed = counters, true
		case counters != l.first:
			x.built.Add(profile.Context{Stack: x.stacks[stack].node, Counters: counters})
		}
		if l.function == function {
			x.countListing(stack, counters)
		}
	}
}
