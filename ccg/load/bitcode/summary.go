package bitcode

import (
	"fmt"

	"ccgview/ccg/load/summary"
)

// Records of the summary block.
const (
	recordFunction              = 2
	recordVariable              = 3
	recordCombinedFunction      = 5
	recordCombinedVariable      = 6
	recordAlias                 = 7
	recordCombinedAlias         = 8
	recordVersion               = 10
	recordValueGUID             = 16
	recordFunctionWithFrequency = 19
	recordFlags                 = 20
	recordVTable                = 23
	recordCallsite              = 26
	recordAllocation            = 27
	recordCombinedCallsite      = 28
	recordCombinedAllocation    = 29
	recordStackIDs              = 30
	recordContextHashes         = 31
	recordContextTree           = 32
	recordAllocationNoStacks    = 33
)

// Summary versions.
const (
	versionOldest      = 10 // LLVM 19
	versionSplitGUIDs  = 11 // GUIDs are two 32-bit halves
	versionSplitStacks = 12 // so are stack ids; LLVM 20 to 22
	versionSitesFollow = 13 // MemProf records follow their function
	versionNewest      = 14 // LLVM 23; it changes only the records of CFI
)

// Bits of the flags fields.
const (
	indexStripped      = 1 << 0
	indexSupportsHints = 1 << 8
	linkageMask        = 1<<4 - 1
	notImportable      = 1 << 4
	definitionLive     = 1 << 5
	variableConstant   = 1 << 2
	noInline           = 1 << 4
	alwaysInline       = 1 << 5
	hasUnknownCall     = 1 << 8
	edgeHotnessMask    = 1<<3 - 1
	edgeTail           = 1 << 3
	edgeTailWithFreq   = 1 << 28
)

// summaryReader reads one summary block.
type summaryReader struct {
	*moduleReader
	version uint64
	// firstFrame is where this block's stack ids start in the module's table.
	firstFrame int
	// tree holds the stacks of all contexts, from version 12 on.
	tree []uint32
	// hashes belong to the sizes of the next allocation.
	hashes []uint64
	// isUsed is by the block's frames, and isClimbed by the places in the tree.
	isUsed, isClimbed []bool
	// next collects the sites that precede their function.
	next summary.Definition
	// rest is what has not been read of the current record.
	rest []uint64
}

func (m *moduleReader) readSummary(b block) {
	if m.outline && m.module.Combined {
		return // an index has no outline
	}
	s := summaryReader{moduleReader: m, firstFrame: len(m.module.StackIDs)}
	var r record
	m.scan(&b, func(code uint64, a *abbreviation) {
		if s.skipMemProfRecord(code, a, &r) {
			return
		}
		m.stream.record(code, a, &r)
		if m.err == nil {
			s.record(&r)
		}
	}, nil)
	if s.next.HasMemProf() {
		m.corrupt("a call belongs to no function")
	}
}

func (s *summaryReader) record(r *record) {
	s.rest = r.values
	if s.version == 0 && r.code != recordVersion {
		s.corrupt("the summary does not start with its version")
		return
	}
	switch r.code {
	case recordVersion:
		s.readVersion()
	case recordFlags:
		flags := s.take()
		s.module.Stripped, s.module.HintsSupported = flags&indexStripped != 0, flags&indexSupportsHints != 0
	case recordValueGUID:
		valueID := s.take()
		s.declare(valueID, summary.Symbol{GUID: s.takeWide(s.version >= versionSplitGUIDs)})
	case recordFunction, recordFunctionWithFrequency, recordCombinedFunction:
		s.function(r.code)
	case recordVariable, recordVTable, recordCombinedVariable:
		s.variable(r.code)
	case recordAlias, recordCombinedAlias:
		d := s.definition(summary.Alias, r.code == recordCombinedAlias)
		d.Aliasee = s.takeSymbol()
		s.define(d)
	default:
		s.memProfRecord(r.code)
	}
}

func (s *summaryReader) readVersion() {
	s.version = s.take()
	age := "newer"
	if s.version < versionOldest {
		age = "older"
	} else if s.version <= versionNewest {
		return
	}
	s.refuse(fmt.Sprintf("the ThinLTO summary has version %d, which is %s than the versions %d to %d that ccgview reads",
		s.version, age, versionOldest, versionNewest), rebuildAdvice)
}

// definition reads the fields that start the record of every definition.
func (s *summaryReader) definition(form summary.Form, combined bool) summary.Definition {
	d := summary.Definition{Form: form, Symbol: s.takeSymbol()}
	if combined {
		d.Owner = s.owners[s.take()]
	}
	flags := s.take()
	if !d.SetLinkageByNumber(flags & linkageMask) {
		s.corrupt("a definition has an unknown linkage")
	}
	d.StaysHome, d.Kept = flags&notImportable != 0, flags&definitionLive != 0
	return d
}

func (s *summaryReader) define(d summary.Definition) {
	s.module.Definitions = append(s.module.Definitions, d)
}

func (s *summaryReader) function(code uint64) {
	combined := code == recordCombinedFunction
	d := s.definition(summary.Function, combined)
	d.Instructions = uint32(s.take())
	own := s.take()
	d.CallsIndirectly, d.NoInline, d.AlwaysInline = own&hasUnknownCall != 0, own&noInline != 0, own&alwaysInline != 0
	if combined {
		s.take() // entry count
	}
	refs := s.take()
	s.takeList(2) // how many of the references only read, or only write
	d.Refs = s.takeSymbols(refs)
	d.Edges = make([]summary.Edge, 0, len(s.rest)/2)
	for len(s.rest) > 0 {
		edge := summary.Edge{Callee: s.takeSymbol()}
		flags := s.take()
		if code == recordFunctionWithFrequency {
			edge.Tail = flags&edgeTailWithFreq != 0
		} else {
			edge.Tail, edge.Hotness = flags&edgeTail != 0, min(summary.Hotness(flags&edgeHotnessMask), summary.Critical)
		}
		d.Edges = append(d.Edges, edge)
	}
	d.Allocations, d.Callsites, d.HasUnreadSites = s.next.Allocations, s.next.Callsites, s.next.HasUnreadSites
	s.next = summary.Definition{}
	s.define(d)
}

func (s *summaryReader) variable(code uint64) {
	d := s.definition(summary.Variable, code == recordCombinedVariable)
	d.Constant = s.take()&variableConstant != 0
	refs := uint64(len(s.rest))
	if code == recordVTable {
		refs = s.take()
	}
	d.Refs = s.takeSymbols(refs)
	s.define(d)
}

// takeList takes the next n values of the record, or none if it lacks them.
func (s *summaryReader) takeList(n uint64) []uint64 {
	if n > uint64(len(s.rest)) {
		s.corrupt("a summary record is too short")
		s.rest = nil
		return nil
	}
	list := s.rest[:n]
	s.rest = s.rest[n:]
	return list
}

func (s *summaryReader) take() uint64 {
	if list := s.takeList(1); list != nil {
		return list[0]
	}
	return 0
}

// takeWide takes a 64-bit number, which may be split with its high half first.
func (s *summaryReader) takeWide(split bool) uint64 {
	value := s.take()
	if split {
		value = value<<32 | s.take()
	}
	return value
}

func (s *summaryReader) symbol(valueID uint64) summary.SymbolID {
	id, ok := s.symbols[valueID]
	if !ok {
		s.corrupt("the summary mentions a symbol that the module lacks")
	}
	return id
}

func (s *summaryReader) takeSymbol() summary.SymbolID { return s.symbol(s.take()) }

func (s *summaryReader) takeSymbols(n uint64) []summary.SymbolID {
	return decoded(s.takeList(n), s.symbol)
}
