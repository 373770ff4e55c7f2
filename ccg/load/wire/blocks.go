package wire

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"ccgview/ccg/profile"
)

// This file is for writing MemInfoBlocks.

// CountersSchema has the fields that decide a context's kind, which are all that llvm-profdata keeps by default.
func CountersSchema() *Schema {
	var s Schema
	for _, field := range []Field{allocCount, totalSize, totalLifetime, totalLifetimeAccessDensity} {
		s.Add(field)
	}
	return &s
}

// Fields lists the stored fields in their order.
func (s *Schema) Fields() (fields []Field) {
	for field, end := range s.ends {
		if end != 0 {
			fields = append(fields, Field(field))
		}
	}
	slices.SortFunc(fields, func(a, b Field) int { return cmp.Compare(s.ends[a], s.ends[b]) })
	return fields
}

func (s *Schema) put(block []byte, field Field, value uint64) {
	switch end := s.ends[field]; {
	case end == 0:
	case widths[field] == 4:
		binary.LittleEndian.PutUint32(block[end-4:], uint32(min(value, math.MaxUint32)))
	default:
		binary.LittleEndian.PutUint64(block[end-8:], value)
	}
}

// With sets the counters in a block, and returns it.
func (s *Schema) With(block []byte, c profile.Counters) []byte {
	s.put(block, allocCount, c.Count)
	s.put(block, totalSize, c.Bytes)
	s.put(block, totalLifetime, c.Lifetime)
	s.put(block, totalLifetimeAccessDensity, c.Density)
	s.put(block, totalAccessCount, c.Accesses)
	return block
}

// Convert returns a block of another schema in this one.
func (s *Schema) Convert(from *Schema, block []byte) []byte {
	if *s == *from {
		return block
	}
	converted := make([]byte, s.size)
	for field := range LastField + 1 {
		s.put(converted, field, from.Get(block, field))
	}
	return converted
}
