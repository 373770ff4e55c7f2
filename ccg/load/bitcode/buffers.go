package bitcode

import (
	"sync"

	"ccgview/ccg/load/code/meta"
)

// buffers are needed only while a file is read. A link has thousands of small
// files, and reusing these saves about 5% of a summary of Luau's objects.
type buffers struct {
	data      []byte
	values    []value
	entries   []entry
	bodyCalls []bodyCall
	nodes     meta.Encoder
}

var spareBuffers = sync.Pool{New: func() any { return &buffers{} }}

// borrow makes the reader grow what an earlier one left.
func (c *codeReader) borrow(b *buffers) {
	c.values, c.metadata.entries, c.body.calls, c.metadata.encoded = b.values[:0], b.entries[:0], b.bodyCalls[:0], b.nodes[:0]
}

func (c *codeReader) giveBack(b *buffers) {
	*b = buffers{b.data, c.values, c.metadata.entries, c.body.calls, c.metadata.encoded}
}
