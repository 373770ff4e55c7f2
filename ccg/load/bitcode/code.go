package bitcode

import (
	"strconv"

	"ccgview/ccg/load/code"
	"ccgview/ccg/load/code/meta"
)

// codeReader fills the draft of one module.
type codeReader struct {
	*file
	draft code.Draft
	// r is reused by all readers that do not nest.
	r record

	// summarized says that a ThinLTO summary follows.
	summarized bool

	types []valueType
	// groups and lists are by id. Both keep only what applies to the function as a whole.
	groups map[uint64]code.Attributes
	lists  []code.Attributes
	// values has the globals, which are also the draft's symbols, then the
	// constants, and in a body the function's arguments and own constants.
	values []value
	// bodies has the functions whose blocks are still to come.
	bodies []pendingBody
	// aliasees are value ids, by the symbol of an alias.
	aliasees map[code.SymbolID]uint64
	unnamed  int

	metadata metadataTable
	body     body
	calls    []code.Call
	// attachments is the buffer of attach.
	attachments meta.Encoder
}

type pendingBody struct {
	symbol     code.SymbolID
	parameters uint64
	attributes code.Attributes
}

func newCodeReader(f *file) *codeReader {
	c := &codeReader{
		file:     f,
		draft:    code.Draft{Binary: true, Size: int64(len(f.data))},
		groups:   map[uint64]code.Attributes{},
		aliasees: map[code.SymbolID]uint64{},
		metadata: metadataTable{kinds: map[uint64]string{}},
	}
	c.borrow(f.spare)
	return c
}

// block reads a block of the module if it bears on calls.
func (c *codeReader) block(b block) {
	switch b.id {
	case blockTypes:
		c.readTypes(b)
	case blockAttributeGroups:
		c.walk(b, func(r *record) { c.groups[r.at(0)] = c.attributeGroup(r) }, nil)
	case blockAttributeLists:
		c.walk(b, c.attributeList, nil)
	case blockConstants:
		c.readConstants(b)
	case blockMetadataKinds:
		c.walk(b, c.metadata.nameKind, nil)
	case blockMetadata:
		c.readMetadata(b, false)
		c.encodeWanted()
	case blockFunction:
		c.readBody(b)
	}
}

// linkageKeywords are by the module block's numbers. Those that are missing count as external.
var linkageKeywords = map[uint64]string{
	2: "appending", linkageInternal: "internal", linkageExternalWeak: "extern_weak", 8: "common", linkagePrivate: "private",
	12: "available_externally", 16: "weak", 17: "weak_odr", 18: "linkonce", 19: "linkonce_odr",
}

// global declares the next value.
func (c *codeReader) global(name string, r *record) {
	const typeField, prototypeField, aliaseeField, attributesField = 2, 4, 4, 6
	if len(c.types) == 0 {
		return
	}
	if len(c.values) > len(c.draft.Symbols) {
		c.corrupt("a symbol is declared after the constants")
		return
	}
	if name == "" {
		name = "@" + strconv.Itoa(c.unnamed)
		c.unnamed++
	}
	id := code.SymbolID(len(c.draft.Symbols))
	symbol := code.Symbol{Name: name, Kind: code.Variable, Linkage: "external", Aliasee: code.NoSymbol, At: int(c.bit / 8)}
	if keyword, ok := linkageKeywords[r.values[linkageField]]; ok {
		symbol.Linkage = keyword
	}
	switch r.code {
	case moduleAlias:
		symbol.Kind, c.aliasees[id] = code.Alias, r.at(aliaseeField)
	case moduleFunction:
		attributes := c.attributes(r.at(attributesField))
		symbol.Kind = code.Declaration
		if r.at(prototypeField) == 0 {
			symbol.Kind = code.Definition
			c.bodies = append(c.bodies, pendingBody{id, c.functionType(r.at(typeField)).parameters, attributes})
		}
		symbol.Attachments = c.attach(attributes, func() {})
	}
	c.draft.Symbols, c.draft.Order = append(c.draft.Symbols, symbol), append(c.draft.Order, id)
	kind := globalValue
	if code.IsIntrinsic(name) {
		kind = intrinsicValue
	}
	c.values = append(c.values, value{kind: kind, n: uint64(id)})
}

// attach encodes the attributes of a call or a function, and whatever more appends.
func (c *codeReader) attach(attributes code.Attributes, more func()) meta.Node {
	c.attachments = c.attachments[:0]
	c.attachments.Kind(meta.Attachments)
	if attributes != 0 {
		c.attachments.Integer(meta.AttributesField, uint64(attributes))
	}
	more()
	return meta.Node(c.attachments)
}

func (c *codeReader) finish(sourceFile string) *code.Draft {
	if len(c.bodies) > 0 {
		c.corrupt("a function that it defines has no body")
	}
	d := c.draft
	for alias, id := range c.aliasees {
		d.Symbols[alias].Aliasee = c.uncast(id).symbol()
	}
	d.SourceFile, d.Calls = sourceFile, [][]code.Call{c.calls}
	c.metadata.handTo(&d)
	c.giveBack(c.spare)
	return &d
}
