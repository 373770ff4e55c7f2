// Package meta is the compact form in which the readers of IR text and of bitcode
// leave the metadata that may matter, so that only what is needed gets decoded.
package meta

import "encoding/binary"

// Node is the encoding of a metadata node, or of what is attached to a call: a
// byte for its kind, then its operands. An operand is a byte that holds its
// Field and its tag, then a payload. The nodes of a chunk share one string, so
// the garbage collector has nothing to trace and names need no copy.
type Node string

// Kind says what a node is.
type Kind byte

// The kinds of node. Attachments belong to a call or a function.
const (
	Other Kind = iota
	Tuple
	Attachments
	Location
	Subprogram
	Block
	File
)

// Field says which part of its node an operand is. Those of a tuple have none.
type Field byte

// The fields that are kept.
const (
	NoField Field = iota
	NameField
	FileField
	DirectoryField
	LineField
	BodyLineField
	ColumnField
	ScopeField
	InlinedAtField
	DebugField
	CallsiteField
	MemProfField
	ProfField
	GroupField
	AttributesField
	TextField
)

// Tag says what the payload of an operand is.
type Tag byte

// The payloads.
const (
	OtherTag  Tag = iota // no payload: null, or a value of no interest
	SmallTag             // an integer in 4 bytes
	WideTag              // an integer in 8 bytes
	RefTag               // the id of a node in 4 bytes
	TextTag              // a length in 4 bytes, then a string
	InlineTag            // a length in 4 bytes, then a node

	tagBits = 3
)

// Operand is a decoded operand. The zero value stands for one that is absent.
type Operand struct {
	Field Field
	Tag   Tag
	Value uint64 // of an integer or a reference
	Data  string // of a string or an inline node
}

// IsInteger reports whether Value is a number, and not the id of a node.
func (o Operand) IsInteger() bool { return o.Tag == SmallTag || o.Tag == WideTag }

// Kind is Other for the empty node.
func (n Node) Kind() Kind {
	if n == "" {
		return Other
	}
	return Kind(n[0])
}

// Operands are those of a node that have not been decoded yet.
type Operands string

// Operands starts decoding the node.
func (n Node) Operands() Operands { return Operands(n[min(1, len(n)):]) }

// Next decodes one operand. After the last it returns the zero value.
func (rest *Operands) Next() Operand {
	s := string(*rest)
	if s == "" {
		return Operand{}
	}
	o := Operand{Field: Field(s[0] >> tagBits), Tag: Tag(s[0] & (1<<tagBits - 1))}
	size := 1
	switch o.Tag {
	case OtherTag:
	case SmallTag, RefTag:
		o.Value, size = uint32At(s[1:]), 5
	case WideTag:
		o.Value, size = uint32At(s[1:])|uint32At(s[5:])<<32, 9
	case TextTag, InlineTag:
		size = 5 + int(uint32At(s[1:]))
		o.Data = s[5:size]
	}
	*rest = Operands(s[size:])
	return o
}

func uint32At(s string) uint64 {
	_ = s[3]
	return uint64(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24)
}

// Get returns the first operand that is the given field.
func (n Node) Get(f Field) Operand {
	for rest := n.Operands(); rest != ""; {
		if o := rest.Next(); o.Field == f {
			return o
		}
	}
	return Operand{}
}

// Encoder appends nodes.
type Encoder []byte

// Kind starts a node.
func (e *Encoder) Kind(k Kind) { *e = append(*e, byte(k)) }

// Other appends an operand of no interest.
func (e *Encoder) Other(f Field) { *e = append(*e, byte(f)<<tagBits|byte(OtherTag)) }

// Ref appends a reference to a numbered node.
func (e *Encoder) Ref(f Field, id uint32) { e.word(f, RefTag, id) }

func (e *Encoder) word(f Field, t Tag, v uint32) {
	*e = append(*e, byte(f)<<tagBits|byte(t), byte(v), byte(v>>8), byte(v>>16), byte(v>>24))
}

// Integer appends a number.
func (e *Encoder) Integer(f Field, v uint64) {
	if v>>32 == 0 {
		e.word(f, SmallTag, uint32(v))
		return
	}
	*e = binary.LittleEndian.AppendUint64(append(*e, byte(f)<<tagBits|byte(WideTag)), v)
}

// Text appends a string.
func (e *Encoder) Text(f Field, text []byte) {
	e.word(f, TextTag, uint32(len(text)))
	*e = append(*e, text...)
}

// Inline encodes whatever write appends as one operand.
func (e *Encoder) Inline(f Field, write func()) {
	e.word(f, InlineTag, 0)
	start := len(*e)
	write()
	binary.LittleEndian.PutUint32((*e)[start-4:], uint32(len(*e)-start))
}
