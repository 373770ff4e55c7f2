package bitcode

import (
	"bytes"
	"encoding/binary"
	"slices"

	"ccgview/ccg/load/summary"
)

const linkAgainAdvice = "Write the indexes again, with lld 19 to 23 and -Wl,--thinlto-index-only."

// Relist returns a combined index in which the List of each of the sites, which
// [Read] found in it, takes the place of the one that the file has. All other records keep their bits.
func Relist(data []byte, sites []summary.Site) ([]byte, error) {
	r := relister{stream: stream{data: slices.Concat(data, make([]byte, padding)), end: uint64(len(data)) * 8}, lists: map[uint64][]int32{}}
	for _, site := range sites {
		r.lists[site.Record] = site.List
	}
	r.fixed(32)
	if !bytes.HasPrefix(data, magic) {
		r.unlikeLLVM()
	}
	for r.err == nil && r.left() >= leastBlockBits && r.fixed(topLevelIDWidth) == idEnterBlock {
		r.visit(r.module)
	}
	if len(r.lists) > 0 {
		r.unlikeLLVM()
	}
	if r.err != nil {
		return nil, r.err
	}
	r.catchUp(r.end)
	return r.out.data, nil
}

type relister struct {
	stream
	// lists are those still to be written, by the bit at which their record ends.
	lists map[uint64][]int32
	out   writer
	// copied is the bit of the input up to which out stands for it.
	copied uint64
}

func (r *relister) unlikeLLVM() {
	r.refuse("the index is not laid out as LLVM writes one, so its lists cannot be replaced", linkAgainAdvice)
}

func (r *relister) catchUp(to uint64) {
	r.out.copyBits(r.data, r.copied, to)
	r.copied = to
}

// resized lets rewrite write the rest of the block that was just entered, and then corrects its length.
func (r *relister) resized(b block, rewrite func()) {
	r.catchUp(r.bit)
	start := len(r.out.data)
	rewrite()
	if r.err == nil {
		r.catchUp(b.end)
		binary.LittleEndian.PutUint32(r.out.data[start-4:], uint32((len(r.out.data)-start)/4))
	}
}

func (r *relister) module(b block) {
	if b.id != blockModule {
		return
	}
	r.resized(b, func() {
		r.scan(&b, func(_ uint64, a *abbreviation) { r.skip(a) }, func(inner block) {
			if inner.id == blockSummary {
				r.resized(inner, func() { r.summary(inner) })
			}
		})
	})
}

func (r *relister) summary(b block) {
	var old record
	last := r.bit
	r.scan(&b, func(code uint64, a *abbreviation) {
		start := r.bit
		r.record(code, a, &old)
		last = r.bit
		if list, wanted := r.lists[last]; wanted {
			delete(r.lists, last)
			r.catchUp(start)
			r.copied = last
			if !r.out.values(a, withList(&old, list)) {
				r.unlikeLLVM()
			}
		} else if a.last == blob { // it is aligned to words, and cannot be shifted
			r.unlikeLLVM()
		}
	}, func(block) { r.unlikeLLVM() })
	r.catchUp(last)
	r.out.fixed(idEndBlock, int(b.idWidth))
	r.out.align()
	r.copied = b.end
}

// withList returns the values of a record with another list, or nil if it has none.
func withList(r *record, list []int32) []uint64 {
	lengthAt := 1
	if r.code == recordCombinedCallsite {
		lengthAt = 2
	}
	if lengthAt >= len(r.values) || r.values[lengthAt] >= uint64(len(r.values)-lengthAt) {
		return nil
	}
	values := slices.Clone(r.values[:uint64(len(r.values))-r.values[lengthAt]])
	values[lengthAt] = uint64(len(list))
	for _, item := range list {
		values = append(values, uint64(item))
	}
	return values
}
