// Package profyaml reads both YAML forms of a profile: MemprofProfile, which
// llvm-profdata prints for a raw profile, and HeapProfileRecords, which it
// prints for an indexed one and which people type by hand.
package profyaml

import (
	"bytes"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"ccgview/ccg/load/fault"
	"ccgview/ccg/profile"
)

var topKey = regexp.MustCompile(`(?m)^(---)?[ \t\x{a0}{]*["']?(MemprofProfile|HeapProfileRecords|DataAccessProfiles)["']?[ \t]*:`)

// Sniff reports whether a file that starts with head is a profile in YAML.
func Sniff(head []byte) bool {
	// The search is much quicker than the pattern, and every text file comes by here.
	return bytes.Contains(head, []byte("Profile")) && topKey.Match(head)
}

type reader struct {
	*parser
	built   profile.Builder
	symbols profile.Symbols
	guids   map[string]uint64
	// byLine has the frames that were a line of their own. A dump repeats a few thousand of them.
	byLine map[string]profile.Frame
	stack  []uint32

	// A dump says how long it is, which shows whether it was cut short.
	promisedSites, sites uint64
	promisedContexts     int
}

// Read returns the contexts in all documents of a file, and the names that it has.
func Read(source io.Reader) (*profile.Profile, profile.Symbols, error) {
	r := &reader{parser: newParser(source), symbols: profile.Symbols{}, guids: map[string]uint64{}, byLine: map[string]profile.Frame{}}
	r.onComment = func(text []byte) {
		if count, ok := bytes.CutPrefix(text, []byte("#   Total contexts: ")); ok {
			r.promisedContexts, _ = strconv.Atoi(string(bytes.TrimSpace(count)))
		}
	}
	for !r.ended {
		switch {
		case r.advance() && r.line[r.at] == '%':
			r.nextLine() // A directive, such as %YAML 1.2.
		case r.marker:
			if r.passMarker() {
				r.promisedContexts = 0
			}
		default:
			r.document()
		}
	}
	if r.err != nil {
		return nil, nil, r.err
	}
	p, err := r.built.Profile()
	switch {
	case err != nil:
		return nil, nil, err
	case r.sites < r.promisedSites || r.promisedSites == 0 && len(p.Contexts) < r.promisedContexts:
		return nil, nil, fault.AtLine(r.number, "the file ends before all the allocations that its summary counts",
			"Print it again with llvm-profdata show --memory. If you shortened it on purpose, delete the summary.")
	case len(p.Contexts) == 0:
		return nil, nil, &fault.Error{Problem: "the profile has no allocations", Next: "Give at least one record an entry under AllocSites."}
	}
	return p, r.symbols, nil
}

func (r *reader) document() {
	r.mapping(-1, func(key []byte, column int) {
		switch string(key) {
		case "HeapProfileRecords":
			r.sequence(column, r.record)
		case "MemprofProfile":
			r.mapping(column, r.rawPart)
		case "DataAccessProfiles":
			r.skip(column)
		default:
			r.unknownKey(key, "HeapProfileRecords, MemprofProfile and DataAccessProfiles")
		}
	})
	if r.advance() {
		r.expected("the end of the document")
	}
}

func (r *reader) rawPart(key []byte, column int) {
	switch string(key) {
	case "Records":
		r.sequence(column, r.record)
	case "Summary":
		r.mapping(column, func(key []byte, column int) {
			if string(key) == "NumMibInfo" {
				r.promisedSites += r.integer(column, math.MaxUint32)
			} else {
				r.skip(column)
			}
		})
	case "Segments":
		r.skip(column)
	default:
		r.unknownKey(key, "Summary, Segments and Records")
	}
}

func (r *reader) unknownKey(key []byte, known string) {
	r.fail("Check its spelling and indentation. The keys here are "+known+".", "unknown key %.40q", key)
}

func (r *reader) record(parent int) {
	r.mapping(parent, func(key []byte, column int) {
		switch string(key) {
		case "GUID", "FunctionGUID":
			r.function(column)
		case "AllocSites":
			r.sequence(column, r.allocation)
		case "CallSites":
			r.sequence(column, r.callSite)
		default:
			r.unknownKey(key, "GUID, AllocSites and CallSites")
		}
	})
}

// callSite only checks an entry, since it says nothing that the stacks do not.
func (r *reader) callSite(parent int) {
	frames := func(column int) { r.sequence(column, func(column int) { r.frame(column) }) }
	if r.begin(parent) && (r.atDash() || r.line[r.at] == '[') {
		frames(parent)
		return
	}
	r.mapping(parent, func(key []byte, column int) {
		switch string(key) {
		case "Frames":
			frames(column)
		case "CalleeGuids":
			r.sequence(column, func(column int) { r.function(column) })
		default:
			r.unknownKey(key, "Frames and CalleeGuids")
		}
	})
}

func (r *reader) allocation(parent int) {
	r.begin(parent)
	start := r.number
	r.stack = r.stack[:0]
	var counters profile.Counters
	var seen uint64
	r.mapping(parent, func(key []byte, column int) {
		switch string(key) {
		case "Callstack":
			r.once(&seen, 0, key)
			r.sequence(column, func(column int) { r.stack = append(r.stack, r.built.Frame(r.frame(column))) })
		case "MemInfoBlock":
			r.once(&seen, 1, key)
			counters = r.counters(column)
		default:
			r.unknownKey(key, "Callstack and MemInfoBlock")
		}
	})
	if len(r.stack) == 0 || counters.Count == 0 {
		r.stop(fault.AtLine(start, "this allocation lacks its frames or its count",
			"Give it a Callstack, and a MemInfoBlock with an AllocCount of at least 1. If the file was cut short, make it again."))
	}
	r.sites++
	r.built.Add(profile.Context{Stack: r.built.Stack(r.stack), Counters: counters})
}

// once refuses a repeated key, which is how a forgotten dash shows.
func (r *reader) once(seen *uint64, bit int, key []byte) {
	if *seen&(1<<bit) != 0 {
		r.fail("Start each entry of a list with a dash.", "the key %q is repeated", key)
	}
	*seen |= 1 << bit
}

// otherCounters are the fields of a MemInfoBlock that do not decide a context's kind.
var otherCounters = strings.Fields(`TotalAccessCount MinAccessCount MaxAccessCount MinSize MaxSize
	AllocTimestamp DeallocTimestamp MinLifetime MaxLifetime AllocCpuId DeallocCpuId NumMigratedCpu
	NumLifetimeOverlaps NumSameAllocCpu NumSameDeallocCpu DataTypeId TotalAccessDensity MinAccessDensity
	MaxAccessDensity MinLifetimeAccessDensity MaxLifetimeAccessDensity AccessHistogramSize AccessHistogram
	AccessHistogramValues`)

func (r *reader) counters(parent int) (c profile.Counters) {
	var seen uint64
	read := func(counter *uint64, bit int, key []byte, column int) {
		r.once(&seen, bit, key)
		*counter = r.integer(column, math.MaxUint64)
	}
	r.mapping(parent, func(key []byte, column int) {
		switch string(key) {
		case "AllocCount":
			read(&c.Count, 0, key, column)
		case "TotalSize":
			read(&c.Bytes, 1, key, column)
		case "TotalLifetime":
			read(&c.Lifetime, 2, key, column)
		case "TotalLifetimeAccessDensity":
			read(&c.Density, 3, key, column)
		default:
			if !slices.Contains(otherCounters, string(key)) {
				r.unknownKey(key, "AllocCount, TotalSize, TotalLifetime, TotalLifetimeAccessDensity and LLVM's other counters")
			}
			r.scalar(column)
		}
	})
	// A dump that stops among these counters would change a context's kind.
	if dump := r.promisedSites > 0 || r.promisedContexts > 0; dump && r.ended && (seen != 0b1111 || r.unfinished) {
		r.expected("more counters")
	}
	return c
}

func (r *reader) frame(parent int) profile.Frame {
	if !r.begin(parent) || r.flow > 0 || r.line[r.at] != '{' {
		return r.frameKeys(parent)
	}
	text, number := r.line[r.at:], r.number
	frame, known := r.byLine[string(text)]
	if known {
		r.at = len(r.line)
	} else if frame = r.frameKeys(parent); r.err == nil && r.number == number && len(bytes.TrimSpace(r.line[r.at:])) == 0 {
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
			"Write it as { Function: main, LineOffset: 1, Column: 3, IsInlineFrame: false }. If the file was cut short, make it again."))
	}
	if named != 0 && named != f.Function {
		r.symbols[f.Function] = r.symbols[named]
	}
	return f
}

// function reads a GUID in hex or decimal, or a name.
func (r *reader) function(parent int) uint64 {
	text := r.scalar(parent)
	if len(text) > 0 && (text[0] < '0' || text[0] > '9') {
		return r.guid(text)
	}
	guid, ok := parseNumber(text)
	if !ok {
		r.fail("Write a linkage name, or a GUID such as 0xdb956436e78dd5fa.", "%.40q is neither a name nor a GUID", text)
	}
	return guid
}

func (r *reader) guid(name []byte) uint64 {
	guid, known := r.guids[string(name)]
	if !known {
		text := string(name)
		guid = profile.GUID(text)
		r.guids[text] = guid
		r.symbols.Add(profile.Symbol{Name: text})
	}
	return guid
}

func (r *reader) integer(parent int, most uint64) uint64 {
	text := r.scalar(parent)
	n, ok := parseNumber(text)
	if !ok || n > most {
		r.fail("Write a whole number without separators or a unit.", "%.40q is not a number from 0 to %d", text, most)
	}
	return n
}

// parseNumber takes the prefixes of other bases, as LLVM does.
func parseNumber(text []byte) (uint64, bool) {
	n, err := strconv.ParseUint(string(text), 0, 64)
	return n, err == nil
}

func (r *reader) flag(parent int) bool {
	text := r.scalar(parent)
	switch string(text) {
	case "1", "true", "True", "TRUE", "y", "Y", "yes", "Yes", "YES", "on", "On", "ON":
		return true
	case "0", "false", "False", "FALSE", "n", "N", "no", "No", "NO", "off", "Off", "OFF":
	default:
		r.fail("Write true or false.", "%.40q is neither true nor false", text)
	}
	return false
}
