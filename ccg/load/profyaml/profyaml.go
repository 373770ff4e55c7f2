// Package profyaml reads both YAML forms of a profile: MemprofProfile, which
// llvm-profdata prints for a raw profile, and HeapProfileRecords, which it
// prints for an indexed one and which people type by hand.
package profyaml

import (
	"bytes"
	"io"
	"math"
	"regexp"
	"strconv"

	"ccgview/ccg/load/fault"
	"ccgview/ccg/load/indexed"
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
	// guids spares two hashes for each name in the dump of a raw profile, whose frames take several lines.
	// That saves over a third of a summary of such a dump.
	guids map[string]uint64
	// byLine has the frames that were a line of their own. A dump repeats
	// a few thousand of them, and is read in a third of the time with this.
	byLine map[string]profile.Frame
	stack  []uint32
	// holder is the function whose record is being read.
	holder uint64
	// rest has data accesses only if sampled is not nil.
	rest    Rest
	sampled map[string]bool

	// A dump says how long it is, which shows whether it was cut off.
	promisedSites, sites uint64
	promisedContexts     int
}

// Read returns the contexts in all documents of a file, and the names that it has.
func Read(source io.Reader) (*profile.Profile, profile.Symbols, error) {
	return newReader(source).read()
}

// Rest is what a file has besides its contexts.
type Rest struct {
	// Callees are the targets that it names, by the place of a call.
	Callees      map[profile.Frame][]uint64
	DataAccesses indexed.DataAccesses
}

// ReadRest returns what [Read] leaves out.
func ReadRest(source io.Reader) (*Rest, error) {
	r := newReader(source)
	r.sampled = map[string]bool{}
	_, _, err := r.read()
	return &r.rest, err
}

func newReader(source io.Reader) *reader {
	return &reader{
		parser: newParser(source), symbols: profile.Symbols{}, guids: map[string]uint64{},
		byLine: map[string]profile.Frame{}, rest: Rest{Callees: map[profile.Frame][]uint64{}},
	}
}

func (r *reader) read() (*profile.Profile, profile.Symbols, error) {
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
		return nil, nil, fault.AtLine(r.number, "the file ends before all the allocations that its summary counts, so it may be cut off",
			"Print it again with llvm-profdata show --memory. If you shortened it on purpose, delete the summary.")
	case len(p.Contexts) == 0:
		return nil, nil, &fault.Error{
			Problem: "the profile has no allocations", Next: "Give at least one record an entry under AllocSites.",
		}
	}
	return p, r.symbols, nil
}

func (r *reader) document() {
	r.built.NextFile()
	r.mapping(-1, func(key []byte, column int) {
		switch string(key) {
		case "HeapProfileRecords":
			r.sequence(column, r.record)
		case "MemprofProfile":
			r.mapping(column, r.rawPart)
		case "DataAccessProfiles":
			if r.sampled == nil {
				r.skip(column)
			} else {
				r.mapping(column, r.dataAccesses)
			}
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
	r.holder = 0
	r.mapping(parent, func(key []byte, column int) {
		switch string(key) {
		case "GUID", "FunctionGUID":
			r.holder = r.function(column)
		case "AllocSites":
			r.sequence(column, r.allocation)
		case "CallSites":
			r.sequence(column, r.callSite)
		default:
			r.unknownKey(key, "GUID, AllocSites and CallSites")
		}
	})
}

// callSite keeps only an entry's callees, since the rest says nothing that the stacks do not.
func (r *reader) callSite(parent int) {
	var places []profile.Frame
	var callees []uint64
	frames := func(column int) {
		r.sequence(column, func(column int) { places = append(places, r.frame(column).Place()) })
	}
	if r.begin(parent) && (r.atDash() || r.line[r.at] == '[') {
		frames(parent)
		return
	}
	r.mapping(parent, func(key []byte, column int) {
		switch string(key) {
		case "Frames":
			frames(column)
		case "CalleeGuids":
			r.sequence(column, func(column int) { callees = append(callees, r.function(column)) })
		default:
			r.unknownKey(key, "Frames and CalleeGuids")
		}
	})
	if len(places) > 0 && len(callees) > 0 {
		r.rest.Callees[places[0]] = callees
	}
}
