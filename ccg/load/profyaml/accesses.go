package profyaml

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"ccgview/ccg/load/fault"
	"ccgview/ccg/load/indexed"
)

func (r *reader) dataAccesses(key []byte, column int) {
	d := &r.rest.DataAccesses
	switch string(key) {
	case "SampledRecords":
		r.sequence(column, r.sampledData)
	case "KnownColdSymbols":
		r.sequence(column, func(column int) { d.ColdSymbols = append(d.ColdSymbols, r.dataSymbol(column)) })
	case "KnownColdStrHashes":
		r.sequence(column, func(column int) { d.ColdHashes = append(d.ColdHashes, r.integer(column, math.MaxUint64)) })
	default:
		r.unknownKey(key, "SampledRecords, KnownColdSymbols and KnownColdStrHashes")
	}
}

func (r *reader) sampledData(parent int) {
	var data indexed.SampledData
	start, isCounted := r.number, false
	r.mapping(parent, func(key []byte, column int) {
		switch string(key) {
		case "Symbol":
			data.Symbol = r.dataSymbol(column)
		case "Hash":
			data.Hash = r.integer(column, math.MaxUint64)
		case "AccessCount":
			data.Count, isCounted = r.integer(column, math.MaxUint64), true
		case "Locations":
			r.sequence(column, func(column int) { data.Locations = append(data.Locations, r.dataLocation(column)) })
		default:
			r.unknownKey(key, "Symbol, Hash, AccessCount and Locations")
		}
	})
	if !isCounted {
		r.stop(fault.AtLine(start, "this record lacks its AccessCount", "Add it, or list the data as known to be cold."))
	}
	// The compiler refuses a whole profile that lists some data twice.
	id := cmp.Or(data.Symbol, fmt.Sprint("the hash ", data.Hash))
	if r.sampled[id] {
		r.fail("List it once, with the sum of its counts.", "the accesses of %.60s are listed twice", id)
	}
	r.sampled[id] = true
	r.rest.DataAccesses.Sampled = append(r.rest.DataAccesses.Sampled, data)
}

func (r *reader) dataLocation(parent int) (at indexed.DataLocation) {
	r.mapping(parent, func(key []byte, column int) {
		switch string(key) {
		case "FileName":
			at.File = r.dataName(column)
		case "Line":
			at.Line = uint32(r.integer(column, math.MaxUint32))
		default:
			r.unknownKey(key, "FileName and Line")
		}
	})
	return at
}

func (r *reader) dataName(parent int) string {
	name := string(r.scalar(parent))
	if strings.Contains(name, "\x01") {
		r.fail("Take that character out.", "%.40q has the character that parts the names of an indexed profile", name)
	}
	return name
}

// dataSymbol drops what the compiler drops before it looks a symbol up: any ending but that of a unique name.
func (r *reader) dataSymbol(parent int) string {
	const unique = ".__uniq."
	name, kept := r.dataName(parent), 0
	if at := strings.Index(name, unique); at >= 0 {
		kept = at + len(unique)
	}
	if at := strings.IndexByte(name[kept:], '.'); at >= 0 && kept+at > 0 {
		return name[:kept+at]
	}
	return name
}
