package indexed

import (
	"bytes"
	"encoding/binary"
	"slices"

	"ccgview/ccg/load/wire"
)

// Container 14 packs the bitmap of each function's PGO counters, and adds to them what a GPU has
// measured. LLVM 22 refuses it and LLVM 23 reads 13, so no later one than that is written.
const (
	writtenContainer = 13
	u64Size          = 8
)

// asWrittenContainer converts all that stands before the MemProf part, which ends in the table of PGO counters.
func asWrittenContainer(before []byte) ([]byte, error) {
	if binary.LittleEndian.Uint32(before[len(magic):]) <= writtenContainer {
		return slices.Clone(before), nil
	}
	r := wire.NewReader(bytes.NewReader(before), remake)
	tableAt := binary.LittleEndian.Uint64(before[pgoTableAt:])
	r.SkipTo(tableAt, "the table of PGO counters")
	bucketCount, functions := r.U64(), r.U64()
	var buckets []uint64
	entriesAt := tableAt
	for range r.Count(bucketCount) {
		offset := r.U64()
		buckets = append(buckets, offset)
		if offset != 0 {
			entriesAt = min(entriesAt, offset)
		}
	}
	if entriesAt < firstTailAt+uint64(len(tailOffsets(before))) {
		r.FailAt(pgoTableAt, "the PGO counters start inside the header")
	}
	if !r.OK() {
		return nil, r.Err()
	}
	o := output(slices.Clone(before[:entriesAt]))
	r = wire.NewReader(bytes.NewReader(before[:tableAt]), remake)
	for i, offset := range buckets {
		if offset != 0 {
			r.SkipTo(offset, "the PGO counters of a function")
			buckets[i] = o.offset()
			o.convertBucket(r)
		}
	}
	o = append(o, make([]byte, -len(o)&(u64Size-1))...)
	binary.LittleEndian.PutUint64(o[pgoTableAt:], o.offset())
	o.u64(bucketCount, functions)
	o.u64(buckets...)
	binary.LittleEndian.PutUint64(o[memProfAt:], o.offset())
	binary.LittleEndian.PutUint32(o[len(magic):], writtenContainer)
	return o, r.Err()
}

func (o *output) convertBucket(r *wire.Reader) {
	names := r.U16()
	*o = binary.LittleEndian.AppendUint16(*o, names)
	for range r.Count(uint64(names)) {
		hash, nameSize, size := r.U64(), r.U64(), r.U64()
		o.u64(hash, nameSize)
		setSize := o.later()
		*o = append(*o, r.List(nameSize, 1)...)
		start := o.offset()
		for first := r.Offset(); r.OK() && uint64(r.Offset()-first) < size; {
			o.convertCounters(r)
		}
		setSize(o.offset() - start)
	}
}

// convertCounters converts those of one function. Several functions can have one name.
func (o *output) convertCounters(r *wire.Reader) {
	hash, counters := r.U64(), r.U64()
	o.u64(hash, counters)
	*o = append(*o, r.List(counters, u64Size)...)

	bitmap := r.U64()
	o.u64(bitmap)
	for _, bits := range r.List(bitmap, 1) {
		o.u64(uint64(bits))
	}
	r.Skip(-bitmap%u64Size, 1)

	uniformity := r.U64()
	r.Skip(uniformity, 1)
	r.Skip(-uniformity%u64Size, 1)

	const sizeOfSize = 4
	valueProfile := r.U32()
	o.u32(valueProfile)
	*o = append(*o, r.List(uint64(valueProfile-sizeOfSize), 1)...)
}
