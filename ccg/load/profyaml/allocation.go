package profyaml

import (
	"bytes"
	"math"
	"slices"
	"strings"

	"ccgview/ccg/load/fault"
	"ccgview/ccg/profile"
)

func (r *reader) allocation(parent int) {
	const callstack, memInfoBlock = 0, 1
	r.begin(parent)
	start := r.number
	r.stack = r.stack[:0]
	var counters profile.Counters
	var seen uint64
	r.mapping(parent, func(key []byte, column int) {
		switch string(key) {
		case "Callstack":
			r.once(&seen, callstack, key)
			r.sequence(column, func(column int) { r.stack = append(r.stack, r.built.Frame(r.frame(column))) })
		case "MemInfoBlock":
			r.once(&seen, memInfoBlock, key)
			counters = r.counters(column)
		default:
			r.unknownKey(key, "Callstack and MemInfoBlock")
		}
	})
	if len(r.stack) == 0 || counters.Count == 0 {
		r.stop(fault.AtLine(start, "this allocation lacks its frames or its count",
			"Give it a Callstack, and a MemInfoBlock with an AllocCount of at least 1. If the file was cut off, make it again."))
	}
	r.sites++
	r.built.AddListed(profile.Context{Stack: r.built.Stack(r.stack), Counters: counters}, r.holder)
}

// once refuses a repeated key, which is how a forgotten dash shows.
func (r *reader) once(seen *uint64, bit int, key []byte) {
	if *seen&(1<<bit) != 0 {
		r.fail("Start each entry of a list with a dash.", "the key %q is repeated", key)
	}
	*seen |= 1 << bit
}

// otherCounters are the fields of a MemInfoBlock that no analysis needs.
var otherCounters = strings.Fields(`MinAccessCount MaxAccessCount MinSize MaxSize
	AllocTimestamp DeallocTimestamp MinLifetime MaxLifetime AllocCpuId DeallocCpuId NumMigratedCpu
	NumLifetimeOverlaps NumSameAllocCpu NumSameDeallocCpu DataTypeId TotalAccessDensity MinAccessDensity
	MaxAccessDensity MinLifetimeAccessDensity MaxLifetimeAccessDensity AccessHistogramSize AccessHistogram
	AccessHistogramValues`)

func (r *reader) counters(parent int) (c profile.Counters) {
	const count, size, lifetime, density, accesses, required = 0, 1, 2, 3, 4, 1<<4 - 1
	var seen uint64
	read := func(counter *uint64, bit int, key []byte, column int) {
		r.once(&seen, bit, key)
		*counter = r.integer(column, math.MaxUint64)
	}
	r.mapping(parent, func(key []byte, column int) {
		switch string(key) {
		case "AllocCount":
			read(&c.Count, count, key, column)
		case "TotalSize":
			read(&c.Bytes, size, key, column)
		case "TotalLifetime":
			read(&c.Lifetime, lifetime, key, column)
		case "TotalLifetimeAccessDensity":
			read(&c.Density, density, key, column)
		case "TotalAccessCount":
			read(&c.Accesses, accesses, key, column)
		default:
			if !slices.Contains(otherCounters, string(key)) {
				r.unknownKey(key, "AllocCount, TotalSize, TotalLifetime, TotalLifetimeAccessDensity and LLVM's other counters")
			}
			r.scalar(column)
		}
	})
	// A dump that stops among these counters would change a context's kind.
	if dump := r.promisedSites > 0 || r.promisedContexts > 0; dump && r.ended && (seen&required != required || r.unfinished) {
		r.expected("more counters")
	}
	return c
}

// frame reads a frame, or recalls one whose line was seen before.
func (r *reader) frame(parent int) profile.Frame {
	if !r.begin(parent) || r.flow > 0 || r.line[r.at] != '{' {
		return r.frameKeys(parent)
	}
	text, number := r.line[r.at:], r.number
	frame, known := r.byLine[string(text)]
	if known {
		r.at = len(r.line)
		return frame
	}
	frame = r.frameKeys(parent)
	if r.err == nil && r.number == number && len(bytes.TrimSpace(r.line[r.at:])) == 0 {
		r.byLine[string(text)] = frame
	}
	return frame
}

func (r *reader) frameKeys(parent int) (f profile.Frame) {
	const function, symbolName, lineOffset, columnKey, inline = 0, 1, 2, 3, 4
	start := r.number
	var seen, named uint64
	r.mapping(parent, func(key []byte, column int) {
		switch string(key) {
		case "Function":
			r.once(&seen, function, key)
			f.Function = r.function(column)
		case "SymbolName":
			r.once(&seen, symbolName, key)
			if name := r.scalar(column); string(name) != "<None>" {
				named = r.guid(name)
			}
		case "LineOffset":
			r.once(&seen, lineOffset, key)
			f.LineOffset = uint32(r.integer(column, math.MaxUint32))
		case "Column":
			r.once(&seen, columnKey, key)
			f.Column = uint32(r.integer(column, math.MaxUint32))
		case "IsInlineFrame", "Inline":
			r.once(&seen, inline, key)
			f.Inline = r.flag(column)
		default:
			r.unknownKey(key, "Function, LineOffset, Column and IsInlineFrame")
		}
	})
	if required := uint64(1<<function | 1<<lineOffset); seen&required != required {
		r.stop(fault.AtLine(start, "this frame lacks its Function or its LineOffset",
			"Write it as { Function: main, LineOffset: 1, Column: 3, IsInlineFrame: false }. If the file was cut off, make it again."))
	}
	if named != 0 && named != f.Function {
		r.symbols[f.Function] = r.symbols[named]
	}
	return f
}
