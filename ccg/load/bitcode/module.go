package bitcode

import "ccgview/ccg/load/summary"

// Records of the module block.
const (
	moduleVersion    = 1
	moduleVariable   = 7
	moduleFunction   = 8
	moduleAlias      = 14
	moduleSourceFile = 16
	moduleHash       = 17
	moduleIFunc      = 18
	moduleGUIDs      = 20
)

// The linkages, as the module block numbers them, that change what a symbol is.
const (
	linkageInternal     = 3
	linkageExternalWeak = 7
	linkagePrivate      = 9
)

// linkageField is where the record of any global has its linkage.
const linkageField = 5

// The records that name an object of a combined index, and then give its hash.
const (
	modulePathEntry = 1
	modulePathHash  = 2
)

// moduleReader reads one module block into the file's summary.
type moduleReader struct {
	*file
	names      string
	sourceFile string
	// symbols maps the value ids of this module to the summary's symbols.
	symbols map[uint64]summary.SymbolID
	// guids are by value id. From LLVM 23 on a symbol keeps its GUID when it is renamed; 0 stands for none.
	guids []uint64
	// owners gives the path of each object of a combined index.
	owners map[uint64]string
	// code is nil for an outline, and for all modules of a file but the first.
	code *codeReader
}

func (f *file) readModule(b block, names string) {
	m := moduleReader{file: f, names: names, symbols: map[uint64]summary.SymbolID{}, owners: map[uint64]string{}}
	if f.draft == nil && !f.outline {
		m.code = newCodeReader(f)
		m.code.summarized = f.holds(b, blockSummary)
	}
	f.walk(b, m.record, m.block)
	if m.code != nil {
		f.draft = m.code.finish(m.sourceFile)
	}
}

func (m *moduleReader) record(r *record) {
	switch r.code {
	case moduleVersion:
		const withStringTable = 2
		if len(r.values) == 0 || r.values[0] != withStringTable {
			m.refuse("the bitcode's module format is not that of LLVM 19 to 23", rebuildAdvice)
		}
	case moduleHash:
		m.module.Hash = hashIn(r)
	case moduleGUIDs:
		for i := 0; i+1 < len(r.values); i += 2 {
			m.guids = append(m.guids, r.values[i]<<32|r.values[i+1])
		}
	case moduleSourceFile:
		m.sourceFile = text(r.values)
	case moduleVariable, moduleFunction, moduleAlias, moduleIFunc:
		m.global(r)
	}
}

func hashIn(r *record) (hash summary.Hash) {
	for i := range hash {
		hash[i] = uint32(r.at(i))
	}
	return hash
}

// global declares the next value id.
func (m *moduleReader) global(r *record) {
	const nameOffset, nameSize = 0, 1
	if len(r.values) <= linkageField {
		m.corrupt("a symbol's record is too short")
		return
	}
	offset, size := r.values[nameOffset], r.values[nameSize]
	if total := uint64(len(m.names)); offset > total || size > total-offset {
		m.refuse("the bitcode is cut short or damaged: a symbol's name is outside the string table", copyAdvice)
		return
	}
	linkage := summary.Strong
	if number := r.values[linkageField]; number == linkageInternal || number == linkagePrivate {
		linkage = summary.Local
		size += uint64(len(m.sourceFile))
	}
	if !m.spend(size) {
		return
	}
	name := m.names[offset:][:r.values[nameSize]]
	m.declare(uint64(len(m.symbols)), summary.Symbol{
		Name:     name,
		GUID:     m.nextGUID(name, linkage),
		Optional: r.values[linkageField] == linkageExternalWeak,
		Code:     r.code != moduleVariable,
	})
	if m.code != nil {
		m.code.global(name, r)
	}
}

func (m *moduleReader) nextGUID(name string, linkage summary.Linkage) uint64 {
	if id := len(m.symbols); id < len(m.guids) && m.guids[id] != 0 {
		return m.guids[id]
	}
	return summary.GUID(name, linkage, m.sourceFile)
}

func (m *moduleReader) declare(valueID uint64, symbol summary.Symbol) {
	m.symbols[valueID] = summary.SymbolID(len(m.module.Symbols))
	m.module.Symbols = append(m.module.Symbols, symbol)
}

func (m *moduleReader) block(b block) {
	switch b.id {
	case blockModulePaths:
		m.module.Combined = true
		m.declare(0, summary.Symbol{GUID: summary.UnknownGUID}) // an index numbers its own symbols from 1
		m.walk(b, func(r *record) {
			if r.code == modulePathEntry && len(r.values) > 0 {
				m.owners[r.values[0]] = text(r.values[1:])
				m.module.Objects = append(m.module.Objects, summary.Object{Path: m.owners[r.values[0]]})
			} else if last := len(m.module.Objects) - 1; r.code == modulePathHash && last >= 0 {
				m.module.Objects[last].Hash = hashIn(r)
			}
		}, nil)
	case blockSummary:
		m.module.FullLTO, m.module.NoSummary = false, false
		m.readSummary(b)
	case blockFullLTOSummary:
		// It has no MemProf records, but it tells what the object defines and uses.
		m.module.NoSummary = false
		m.readSummary(b)
	case blockInfo:
		m.readBlockInfo(b)
	case blockTypes:
		m.hasTypes = true
	case blockAttributeGroups:
		if m.outline {
			m.walk(b, func(r *record) { m.module.HasHints = m.module.HasHints || m.attributeGroup(r).IsFromProfile() }, nil)
		}
	}
	if m.code != nil {
		m.code.block(b)
	}
}
