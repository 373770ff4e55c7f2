package ir

import "encoding/binary"

// node is the encoding of a metadata node, or of what is attached to a call: a
// byte for its kind, then its operands. An operand is a byte that holds its
// field and its tag, then a payload. The nodes of a chunk share one string, so
// the garbage collector has nothing to trace and names need no copy.
type node string

type nodeKind byte

const (
	otherNode nodeKind = iota
	tupleNode
	attachmentsNode
	locationNode
	subprogramNode
	blockNode
	fileNode
)

// field says which part of its node an operand is. Those of a tuple have none.
type field byte

const (
	noField field = iota
	nameField
	fileField
	lineField
	columnField
	scopeField
	inlinedAtField
	debugField
	callsiteField
	memprofField
	profField
	groupField
	hintField
	textField
)

// tag says what the payload of an operand is.
type tag byte

const (
	otherTag  tag = iota // no payload: null, or a value of no interest
	smallTag             // an integer in 4 bytes
	wideTag              // an integer in 8 bytes
	refTag               // the id of a node in 4 bytes
	textTag              // a length in 4 bytes, then a string
	inlineTag            // a length in 4 bytes, then a node

	tagBits = 3
)

// operand is a decoded operand. The zero value stands for one that is absent.
type operand struct {
	field field
	tag   tag
	value uint64 // of an integer or a reference
	data  string // of a string or an inline node
}

func (o operand) isInteger() bool { return o.tag == smallTag || o.tag == wideTag }

func (n node) kind() nodeKind {
	if n == "" {
		return otherNode
	}
	return nodeKind(n[0])
}

// operands are those of a node that have not been decoded yet.
type operands string

func (n node) operands() operands { return operands(n[min(1, len(n)):]) }

// next decodes one operand. After the last it returns the zero value.
func (rest *operands) next() operand {
	s := string(*rest)
	if s == "" {
		return operand{}
	}
	o := operand{field: field(s[0] >> tagBits), tag: tag(s[0] & (1<<tagBits - 1))}
	size := 1
	switch o.tag {
	case otherTag:
	case smallTag, refTag:
		o.value, size = uint32At(s[1:]), 5
	case wideTag:
		o.value, size = uint32At(s[1:])|uint32At(s[5:])<<32, 9
	case textTag, inlineTag:
		size = 5 + int(uint32At(s[1:]))
		o.data = s[5:size]
	}
	*rest = operands(s[size:])
	return o
}

func uint32At(s string) uint64 {
	_ = s[3]
	return uint64(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24)
}

// get returns the first operand that is the given field.
func (n node) get(f field) operand {
	for rest := n.operands(); rest != ""; {
		if o := rest.next(); o.field == f {
			return o
		}
	}
	return operand{}
}

// encoder appends nodes.
type encoder []byte

func (e *encoder) kind(k nodeKind) { *e = append(*e, byte(k)) }

func (e *encoder) other(f field) { *e = append(*e, byte(f)<<tagBits|byte(otherTag)) }

func (e *encoder) word(f field, t tag, v uint32) {
	*e = append(*e, byte(f)<<tagBits|byte(t), byte(v), byte(v>>8), byte(v>>16), byte(v>>24))
}

func (e *encoder) integer(f field, v uint64) {
	if v>>32 == 0 {
		e.word(f, smallTag, uint32(v))
		return
	}
	*e = binary.LittleEndian.AppendUint64(append(*e, byte(f)<<tagBits|byte(wideTag)), v)
}

func (e *encoder) text(f field, text []byte) {
	e.word(f, textTag, uint32(len(text)))
	*e = append(*e, text...)
}

// inline encodes whatever write appends as one operand.
func (e *encoder) inline(f field, write func()) {
	e.word(f, inlineTag, 0)
	start := len(*e)
	write()
	binary.LittleEndian.PutUint32((*e)[start-4:], uint32(len(*e)-start))
}
