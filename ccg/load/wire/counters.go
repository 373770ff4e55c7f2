package wire

import (
	"encoding/binary"

	"ccgview/ccg/profile"
)

// Field is LLVM's number for a field of a MemInfoBlock.
type Field uint64

// The fields that readers look at.
const (
	allocCount                 Field = 1
	totalAccessCount           Field = 2
	totalSize                  Field = 5
	totalLifetime              Field = 10
	totalLifetimeAccessDensity Field = 23
	// AllocTime and DeallocTime are of the last block.
	AllocTime   Field = 8
	DeallocTime Field = 9
	// MaxLifetime and Overlaps are of all blocks.
	MaxLifetime Field = 12
	Overlaps    Field = 16
	// HistogramSize is the first of the two fields that came with histograms.
	HistogramSize Field = 26
	// LastField is the highest number in LLVM 22.
	LastField Field = 27
)

// widths has the bytes of each field, by its number.
var widths = [LastField + 1]int{0, 4, 8, 8, 8, 8, 4, 4, 4, 4, 8, 4, 4, 4, 4, 4, 4, 4, 4, 8, 8, 4, 4, 8, 4, 4, 4, 8}

// Schema is the layout of the MemInfoBlocks in a file. The zero value has no field.
type Schema struct {
	// ends has the offset just past each field, or 0 if it is not stored.
	ends [LastField + 1]int
	size int
}

// Add appends a field, and reports whether it is known and new.
func (s *Schema) Add(field Field) bool {
	if field < allocCount || field > LastField || s.ends[field] != 0 {
		return false
	}
	s.size += widths[field]
	s.ends[field] = s.size
	return true
}

// Size is the bytes in a block.
func (s *Schema) Size() int { return s.size }

// Get returns a field of a block. As in LLVM, one that is not stored is 0.
func (s *Schema) Get(block []byte, field Field) uint64 {
	switch end := s.ends[field]; {
	case end == 0:
		return 0
	case widths[field] == 4:
		return uint64(binary.LittleEndian.Uint32(block[end-4:]))
	default:
		return binary.LittleEndian.Uint64(block[end-8:])
	}
}

// Counters returns the fields of a block that an analysis goes by.
func (s *Schema) Counters(block []byte) profile.Counters {
	return profile.Counters{
		Count:    s.Get(block, allocCount),
		Bytes:    s.Get(block, totalSize),
		Lifetime: s.Get(block, totalLifetime),
		Density:  s.Get(block, totalLifetimeAccessDensity),
		Accesses: s.Get(block, totalAccessCount),
	}
}
