package bitcode

import "ccgview/ccg/load/code/meta"

// encodeWanted encodes the nodes that were asked for, and those that they lead to.
func (c *codeReader) encodeWanted() {
	t := &c.metadata
	for len(t.wanted) > 0 && c.err == nil {
		last := len(t.wanted) - 1
		e := c.entry(t.wanted[last])
		t.wanted = t.wanted[:last]
		start := len(t.encoded)
		c.encodeNode(&t.encoded, e)
		t.spans[e.n-1] = meta.Span{Start: uint32(start), End: uint32(len(t.encoded))}
		if int64(len(t.encoded)) > MaxSize {
			c.corrupt("its metadata is far longer than a file of this size can hold")
		}
	}
}

// The fields of a subprogram.
const subprogramName, subprogramLinkageName, subprogramFile, subprogramLine, subprogramScopeLine = 2, 3, 4, 5, 7

// recordOf reads a record that was skipped.
func (c *codeReader) recordOf(e *entry) *record {
	bit, end := c.bit, c.end
	c.bit, c.end = e.at, uint64(len(c.data)-padding)*8
	c.record(uint64(e.kind), e.layout, &c.r)
	c.bit, c.end = bit, end
	return &c.r
}

// encodeNode writes nothing for a kind that no call's location or context is made of.
// The first value of a debug node says whether it is distinct.
func (c *codeReader) encodeNode(to *meta.Encoder, e *entry) {
	r := c.recordOf(e)
	switch e.kind {
	case metadataTuple, metadataDistinctTuple:
		to.Kind(meta.Tuple)
		for _, id := range r.values {
			c.encodeOperand(to, id)
		}
	case metadataLocation:
		c.encodeLocation(to, location{r.at(1), r.at(2), nodeID(r.at(3) + 1), nodeID(r.at(4))})
	case metadataBlock, metadataBlockFile:
		to.Kind(meta.Block)
		c.refer(to, meta.ScopeField, nodeID(r.at(1)))
		c.refer(to, meta.FileField, nodeID(r.at(2)))
	case metadataFile:
		to.Kind(meta.File)
		to.Text(meta.NameField, c.text(r.at(1)))
		to.Text(meta.DirectoryField, c.text(r.at(2)))
	case metadataSubprogram:
		name := c.text(r.at(subprogramLinkageName))
		if len(name) == 0 {
			name = c.text(r.at(subprogramName))
		}
		to.Kind(meta.Subprogram)
		c.refer(to, meta.FileField, nodeID(r.at(subprogramFile)))
		to.Integer(meta.LineField, r.at(subprogramLine))
		to.Text(meta.NameField, name)
		to.Integer(meta.BodyLineField, r.at(subprogramScopeLine))
	}
}

func (c *codeReader) encodeLocation(to *meta.Encoder, at location) {
	to.Kind(meta.Location)
	to.Integer(meta.LineField, at.line)
	to.Integer(meta.ColumnField, at.column)
	c.refer(to, meta.ScopeField, at.scope)
	c.refer(to, meta.InlinedAtField, at.inlinedAt)
}

func (c *codeReader) encodeOperand(to *meta.Encoder, id uint64) {
	if id == 0 {
		to.Other(meta.NoField)
		return
	}
	switch e := c.entry(nodeID(id)); e.kind {
	case metadataStrings:
		to.Text(meta.NoField, c.data[e.at:][:min(e.n, maxKeyword)])
	case metadataValue:
		if v := c.uncast(e.at); v.kind == integerValue {
			to.Integer(meta.NoField, v.n)
		} else {
			to.Other(meta.NoField)
		}
	default:
		c.refer(to, meta.NoField, nodeID(id))
	}
}
