package indexed

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/profile"
)

// output is a file in the making.
type output []byte

func (o *output) u32(word uint32) { *o = binary.LittleEndian.AppendUint32(*o, word) }

func (o *output) u64(words ...uint64) {
	for _, word := range words {
		*o = binary.LittleEndian.AppendUint64(*o, word)
	}
}

// later leaves room for a word, and returns the function that fills it in.
func (o *output) later() func(uint64) {
	at := len(*o)
	o.u64(0)
	return func(word uint64) { binary.LittleEndian.PutUint64((*o)[at:], word) }
}

func (o *output) offset() uint64 { return uint64(len(*o)) }

// Encode returns the file as a major version of LLVM takes it, or as 22 and later do if that is 0.
func (f *File) Encode(llvm int) []byte {
	container, version := uint32(writtenContainer), uint64(lastVersion)
	if llvm != 0 && llvm < 22 {
		container = 12
	}
	if llvm != 0 && llvm < 21 {
		version = 3
	}
	before, after, afterStart := f.before, f.after, f.afterStart
	// PGO counters keep their container, as their hashes hold only for the compiler that made them.
	if before == nil || !hasPGO(before) && binary.LittleEndian.Uint32(before[len(magic):]) > container {
		before, after = emptyContainer(container)
		afterStart = uint64(len(before))
	}
	o := output(slices.Clone(before))
	f.writeMemProf(&o, version)
	for word := range slices.Chunk(tailOffsets(o), 8) {
		if offset := binary.LittleEndian.Uint64(word); offset >= afterStart {
			binary.LittleEndian.PutUint64(word, offset-afterStart+o.offset())
		}
	}
	return append(o, after...)
}

// emptyContainer is what stands around the MemProf part in a file without PGO counters.
func emptyContainer(version uint32) (before, after []byte) {
	// These are the millionths of all counts that LLVM's summary has a row for.
	cutoffs := []uint64{1e4, 1e5, 2e5, 3e5, 4e5, 5e5, 6e5, 7e5, 8e5, 9e5, 95e4, 99e4, 999e3, 999900, 999990, 999999}
	const summaryFields = 6
	o := output(magic)
	o.u64(uint64(version)|hasMemProf, 0, 0)
	table, memProf, buildIDs, _, tableNames := o.later(), o.later(), o.later(), o.later(), o.later()
	o.u64(summaryFields, uint64(len(cutoffs)))
	o.u64(make([]uint64, summaryFields)...)
	for _, cutoff := range cutoffs {
		o.u64(cutoff, 0, 0)
	}
	table(o.offset())
	o.u64(1, 0, 0) // One bucket, which is empty.
	memProf(o.offset())
	buildIDs(o.offset())
	tableNames(o.offset() + 8)
	return o, make([]byte, 16)
}

// writeMemProf writes version 4, or version 3, which has no summary, callees or data accesses.
func (f *File) writeMemProf(o *output, version uint64) {
	o.u64(version)
	stacksAt, recordsAt, indexAt := o.later(), o.later(), o.later()
	var dataAccessAt func(uint64)
	if version >= 4 {
		dataAccessAt = o.later()
		summary := f.summary
		if summary == nil {
			summary = f.summarize()
		}
		o.u32(uint32(len(summary) / 8))
		*o = append(*o, summary...)
	}
	fields := f.schema.Fields()
	o.u64(uint64(len(fields)))
	for _, field := range fields {
		o.u64(uint64(field))
	}
	for _, frame := range f.stacks.Draft().Frames {
		o.u64(frame.Function)
		o.u32(frame.LineOffset)
		o.u32(frame.Column)
		*o = append(*o, 0)
		if frame.Inline {
			(*o)[len(*o)-1] = 1
		}
	}
	stacksAt(o.offset())
	startOf := f.writeStacks(o)
	recordsAt(o.offset())
	indexAt(f.writeRecords(o, startOf, version))
	if version >= 4 && f.dataAccess != nil {
		dataAccessAt(o.offset())
		*o = append(*o, f.dataAccess...)
	}
}

// summarize counts the distinct stacks at LLVM's default thresholds, at which none is hot.
func (f *File) summarize() []byte {
	var all, cold uint64
	var largest [ccg.Mixed]uint64
	seen, thresholds := make([]bool, len(f.stacks.Draft().Nodes)), profile.DefaultThresholds()
	for _, r := range f.records {
		for _, a := range r.allocations {
			if a.stack == profile.NoNode || seen[a.stack] {
				continue
			}
			counters := f.schema.Counters([]byte(a.block))
			kind := thresholds.KindOf(counters)
			seen[a.stack], largest[kind] = true, max(largest[kind], counters.Bytes)
			all++
			if kind == ccg.Cold {
				cold++
			}
		}
	}
	var o output
	o.u64(all, cold, 0, largest[ccg.Cold], largest[ccg.NotCold], 0)
	return o
}

// writeStacks lays the words out from the last, since a stack can only jump ahead to
// the frames that it shares with another. It returns the word at which a stack starts.
func (f *File) writeStacks(o *output) (startOf func(stack int32) uint32) {
	nodes := f.stacks.Draft().Nodes
	var own []int32
	words := make([]int32, 0, len(nodes)+len(nodes)/2)
	// These count from the end of the list, from 1. Starts is by one more than the node, as a stack may be empty.
	frameAt, depth, starts := make([]int32, len(nodes)), make([]int32, len(nodes)), make([]int32, len(nodes)+1)
	add := func(stack int32) {
		if starts[stack+1] != 0 {
			return
		}
		shared, length := stack, int32(0)
		for own = own[:0]; shared != profile.NoNode && frameAt[shared] == 0; shared = nodes[shared].Caller {
			own = append(own, shared)
		}
		if shared != profile.NoNode {
			words, length = append(words, frameAt[shared]-int32(len(words)+1)), depth[shared]
		}
		for _, node := range slices.Backward(own) {
			words, length = append(words, int32(nodes[node].Frame)), length+1
			frameAt[node], depth[node] = int32(len(words)), length
		}
		words = append(words, length)
		starts[stack+1] = int32(len(words))
	}
	for _, r := range f.records {
		for _, a := range r.allocations {
			add(a.stack)
		}
		for _, c := range r.calls {
			add(c.stack)
		}
	}
	*o = slices.Grow(*o, wordSize*len(words)+f.roomForRecords())
	for _, word := range slices.Backward(words) {
		o.u32(uint32(word))
	}
	length := int32(len(words))
	return func(stack int32) uint32 { return uint32(length - starts[stack+1]) }
}

// roomForRecords is enough for them and for all that follows, so that a large file is never copied as it grows.
// That saves 7% of the time and a tenth of the memory of tune on cppcheck.
func (f *File) roomForRecords() int {
	const perRecord, perCall = 128, 64
	size := len(f.dataAccess) + len(f.after)
	for _, r := range f.records {
		size += perRecord + len(r.allocations)*(wordSize+f.schema.Size()) + len(r.calls)*perCall
	}
	return size
}

// writeRecords writes a hash table with as many buckets as LLVM's, so that it is listed in the same order.
func (f *File) writeRecords(o *output, startOf func(stack int32) uint32, version uint64) (index uint64) {
	buckets := make([]uint64, 1)
	if len(f.records) > 2 {
		buckets = make([]uint64, 1<<bits.Len(uint(len(f.records)*4/3)))
	}
	bucketOf := func(r *record) uint64 { return r.function % uint64(len(buckets)) }
	byBucket := func(a, b *record) int { return cmp.Compare(bucketOf(a), bucketOf(b)) }
	for _, r := range slices.SortedStableFunc(slices.Values(f.records), byBucket) {
		if buckets[bucketOf(r)] == 0 {
			buckets[bucketOf(r)], *o = o.offset(), append(*o, 0, 0)
		}
		count := (*o)[buckets[bucketOf(r)]:]
		binary.LittleEndian.PutUint16(count, binary.LittleEndian.Uint16(count)+1)
		r.write(o, startOf, version)
	}
	*o = append(*o, make([]byte, -len(*o)&7)...)
	index = o.offset()
	o.u64(uint64(len(buckets)), uint64(len(f.records)))
	o.u64(buckets...)
	return index
}

func (r *record) write(o *output, startOf func(stack int32) uint32, version uint64) {
	const keySize = 8
	o.u64(r.function, keySize)
	length := o.later()
	o.u64(r.function)
	start := o.offset()
	o.u64(uint64(len(r.allocations)))
	for _, a := range r.allocations {
		o.u32(startOf(a.stack))
		*o = append(*o, a.block...)
	}
	o.u64(uint64(len(r.calls)))
	for _, c := range r.calls {
		o.u32(startOf(c.stack))
		if version >= 4 {
			o.u64(uint64(len(c.callees)))
			o.u64(c.callees...)
		}
	}
	length(o.offset() - start)
}
