package indexed

import (
	"encoding/binary"
	"strings"

	"ccgview/ccg/load/fault"
)

// DataAccesses is what a profile says of static data. It has no bearing on hints, and is only carried along.
type DataAccesses struct {
	Sampled []SampledData
	// ColdSymbols and ColdHashes are of data that was in the program, and never sampled.
	ColdSymbols []string
	ColdHashes  []uint64
}

// SampledData is a symbol or, if Symbol is empty, the string literal with a Hash.
type SampledData struct {
	Symbol      string
	Hash, Count uint64
	Locations   []DataLocation
}

// DataLocation is where some data is defined.
type DataLocation struct {
	File string
	Line uint32
}

var errTwoDataAccesses = &fault.Error{Problem: "another of the profiles has data accesses too", Next: mergeRaw}

// AddDataAccesses adds those of a profile that was not indexed.
func (f *File) AddDataAccesses(d *DataAccesses) error {
	switch {
	case len(d.Sampled)+len(d.ColdSymbols)+len(d.ColdHashes) == 0:
		return nil
	case f.dataAccess != nil:
		return errTwoDataAccesses
	}
	f.dataAccess = d.encode()
	return nil
}

// encode writes the names that the records use, then the cold ones, the cold hashes, and the records.
func (d *DataAccesses) encode() []byte {
	var names []string
	numbers := map[string]uint64{}
	numberOf := func(name string) uint64 {
		if _, known := numbers[name]; !known {
			numbers[name], names = uint64(len(names)), append(names, name)
		}
		return numbers[name]
	}
	var records output
	records.u64(uint64(len(d.Sampled)))
	for _, data := range d.Sampled {
		id, isLiteral := data.Hash, byte(1)
		if data.Symbol != "" {
			id, isLiteral = numberOf(data.Symbol), 0
		}
		records.u64(id)
		records = append(records, isLiteral)
		records.u64(data.Count, uint64(len(data.Locations)))
		for _, at := range data.Locations {
			records.u64(numberOf(at.File))
			records.u32(at.Line)
		}
	}
	var o output
	o.u64(uint64(len(names)), uint64(len(d.ColdSymbols)))
	o.names(append(names, d.ColdSymbols...))
	o.u64(uint64(len(d.ColdHashes)))
	o.u64(d.ColdHashes...)
	return append(o, records...)
}

func (o *output) names(names []string) {
	var list []byte
	if len(names) > 0 {
		const separator, notCompressed = "\x01", 0
		joined := strings.Join(names, separator)
		list = append(binary.AppendUvarint(nil, uint64(len(joined))), notCompressed)
		list = append(list, joined...)
	}
	o.u64(uint64(len(list)))
	*o = append(*o, list...)
	*o = append(*o, make([]byte, -len(list)&(u64Size-1))...)
}
