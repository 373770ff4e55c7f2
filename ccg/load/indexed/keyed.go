package indexed

import "ccgview/ccg/profile"

// keyed is versions 0 to 2, in which frames and stacks are known by their
// hashes. The records come before what they refer to, so they are first built
// with frames whose Function is such a hash.
type keyed struct {
	*reader
	records profile.Builder
	stack   []uint32
	entries []listing
}

// listing is a context in the record of a function.
type listing struct {
	profile.Context
	function uint64
}

// readKeyed reads the table of records, that of frames, and in version 2 that of stacks.
func (r *reader) readKeyed(recordIndex uint64) {
	frameStart, frameIndex := r.U64(), r.U64()
	var stackStart, stackIndex uint64
	if r.version == 2 {
		stackStart, stackIndex = r.U64(), r.U64()
	}
	r.readSchema()
	k := keyed{reader: r}
	r.table(recordIndex, sizedKeys, func(function, _ uint64) { k.record(function) })

	frames := map[uint64]profile.Frame{}
	r.SkipTo(frameStart, "the frames")
	r.table(frameIndex, sizedKeys, func(key, _ uint64) { frames[key] = r.frame() })
	lookUp := func(key uint64) profile.Frame {
		frame, ok := frames[key]
		if !ok {
			r.Fail("a call stack refers to a frame that the file lacks")
		}
		return frame
	}
	if !r.OK() {
		return
	}
	records := k.records.Draft()
	if r.version < 2 {
		for i, hashed := range records.Frames {
			records.Frames[i] = lookUp(hashed.Function)
		}
		nodes := r.built.Adopt(records)
		for _, c := range k.entries {
			r.built.AddListed(profile.Context{Stack: nodes[c.Stack], Counters: c.Counters}, c.function)
		}
		return
	}

	stacks := map[uint64]int32{}
	r.SkipTo(stackStart, "the call stacks")
	r.table(stackIndex, bareKeys, func(key, length uint64) {
		k.stack = k.stack[:0]
		for range r.Count(length / 8) {
			k.stack = append(k.stack, r.built.Frame(lookUp(r.U64())))
		}
		stacks[key] = r.built.Stack(k.stack)
	})
	for _, c := range k.entries {
		stack, ok := stacks[records.Frames[records.Nodes[c.Stack].Frame].Function]
		if !ok {
			r.Fail("an allocation refers to a call stack that the file lacks")
			return
		}
		r.built.AddListed(profile.Context{Stack: stack, Counters: c.Counters}, c.function)
	}
}

func (k *keyed) record(function uint64) {
	for range k.Count(k.U64()) {
		k.stack = k.stack[:0]
		for range k.Count(k.hashes()) {
			k.stack = append(k.stack, k.records.Frame(profile.Frame{Function: k.U64()}))
		}
		if len(k.stack) == 0 {
			k.Fail("an allocation has no call stack")
		}
		k.entries = append(k.entries, listing{profile.Context{Stack: k.records.Stack(k.stack), Counters: k.counters()}, function})
	}
	for range k.Count(k.U64()) {
		k.Skip(k.hashes(), 8)
	}
}

// hashes is how many hashes stand for the next stack: its own, or one for each frame.
func (k *keyed) hashes() uint64 {
	if k.version == 2 {
		return 1
	}
	return k.U64()
}
