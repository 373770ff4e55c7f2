package bitcode

import (
	"ccgview/ccg/load/code"
	"ccgview/ccg/load/code/meta"
)

// Records of a block of metadata.
const (
	metadataValue         = 2
	metadataTuple         = 3
	metadataName          = 4
	metadataDistinctTuple = 5
	metadataLocation      = 7
	metadataNamedNode     = 10
	metadataFile          = 16
	metadataSubprogram    = 21
	metadataBlock         = 22
	metadataBlockFile     = 23
	metadataStrings       = 35
	metadataOfDeclaration = 36
	metadataIndexOffset   = 38
	metadataIndex         = 39
)

// maxKeyword is longer than any string in a tuple that means something here.
const maxKeyword = 32

// nodeID is one more than an index of metadataTable.entries, and 0 for none.
type nodeID uint64

// metadataTable knows where each piece of metadata is in the file. Few are
// ever read: those that a call leads to, and the definitions of functions.
type metadataTable struct {
	// kinds names the kinds of attachment.
	kinds map[uint64]string
	// entries has the module's, and then those of the current function.
	entries []entry
	// wanted has the nodes that have a number in the draft, and are still to be encoded.
	wanted []nodeID

	encoded     meta.Encoder
	spans       []meta.Span // by the draft's number
	subprograms []uint32
}

type entry struct {
	// at is the bit after a record's code, the first byte of a string, or the id of a value.
	at uint64
	// n is a string's length, or else one more than the node's number in the draft.
	n    uint32
	kind uint8
	// layout is that of a record.
	layout *abbreviation
}

func (t *metadataTable) nameKind(r *record) {
	if len(r.values) > 0 {
		t.kinds[r.values[0]] = text(r.values[1:])
	}
}

// readMetadata may stop once it has the definitions of functions and their files. LLVM writes
// all distinct nodes before the others, which include the long lists of MemProf's contexts.
func (c *codeReader) readMetadata(b block, onlyNames bool) {
	t := &c.metadata
	var lastFile uint64
	c.scan(&b, func(kind uint64, a *abbreviation) {
		e := entry{at: c.bit, kind: uint8(min(kind, 255)), layout: a}
		switch kind {
		case metadataStrings:
			c.record(kind, a, &c.r)
			c.addStrings(&c.r)
			return
		case metadataName, metadataNamedNode, metadataOfDeclaration, metadataIndexOffset, metadataIndex:
			c.skip(a)
			return
		case metadataValue:
			c.record(kind, a, &c.r)
			e.at = c.r.at(1)
		case metadataSubprogram:
			c.record(kind, a, &c.r)
			lastFile = max(lastFile, c.r.at(subprogramFile))
		case metadataTuple:
			c.skip(a)
			b.isAbandoned = onlyNames && lastFile <= uint64(len(t.entries))
		default:
			c.skip(a)
		}
		t.entries = append(t.entries, e)
		const distinct = 1 // the others declare a function, and are never a scope
		if kind == metadataSubprogram && c.r.at(0)&distinct != 0 {
			t.subprograms = append(t.subprograms, c.want(nodeID(len(t.entries))))
		}
	}, nil)
}

// addStrings reads a count and an offset, and a blob with the lengths before that offset and the characters from it on.
func (c *codeReader) addStrings(r *record) {
	count, offset, size := r.at(0), r.at(1), uint64(len(r.blob))
	if offset > size {
		c.corrupt("the strings of its metadata lie outside their record")
		return
	}
	start := uint64(cap(c.data) - cap(r.blob))
	lengths := stream{data: c.data, bit: start * 8, end: (start + offset) * 8}
	for ; count > 0; count-- {
		length := lengths.variable(6)
		if lengths.err != nil || length > size-offset {
			c.corrupt("the strings of its metadata lie outside their record")
			return
		}
		c.metadata.entries = append(c.metadata.entries, entry{at: start + offset, n: uint32(length), kind: metadataStrings})
		offset += length
	}
}

func (c *codeReader) entry(id nodeID) *entry {
	if id-1 >= nodeID(len(c.metadata.entries)) {
		c.corrupt("it refers to metadata that it lacks")
		return &entry{layout: &unabbreviated}
	}
	return &c.metadata.entries[id-1]
}

// text is empty for what is no string.
func (c *codeReader) text(id uint64) []byte {
	if id == 0 {
		return nil
	}
	if e := c.entry(nodeID(id)); e.kind == metadataStrings && c.spend(uint64(e.n)) {
		return c.data[e.at:][:e.n]
	}
	return nil
}

// want gives a node its number in the draft.
func (c *codeReader) want(id nodeID) uint32 {
	t, e := &c.metadata, c.entry(id)
	if e.kind == metadataStrings || e.kind == metadataValue {
		c.corrupt("a string or a value stands in place of a metadata node")
		return 0
	}
	if e.n == 0 {
		t.wanted = append(t.wanted, id)
		t.spans = append(t.spans, meta.Span{})
		e.n = uint32(len(t.spans))
	}
	return e.n - 1
}

func (c *codeReader) refer(to *meta.Encoder, f meta.Field, id nodeID) {
	if id != 0 {
		to.Ref(f, c.want(id))
	}
}

func (t *metadataTable) handTo(d *code.Draft) {
	encoded := meta.Node(t.encoded)
	d.Nodes.Runs = []meta.Run{{Spans: t.spans, Encoded: encoded}}
	d.Subprograms = make([]meta.Node, len(t.subprograms))
	for i, number := range t.subprograms {
		d.Subprograms[i] = t.spans[number].Of(encoded)
	}
}
