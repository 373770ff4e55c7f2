package profile

import (
	"cmp"
	"crypto/md5"
	"encoding/binary"
	"strings"

	"github.com/zeebo/blake3"
)

// Symbol names a function. File and Line say where it starts, if that is known.
type Symbol struct {
	Name, File string
	Line       uint32
}

// Symbols holds functions by their GUID.
type Symbols map[uint64]Symbol

// Add records a symbol under the name that profiles use for it.
func (s Symbols) Add(symbol Symbol) {
	symbol.Name = canonical(symbol.Name)
	s.put(GUID(symbol.Name), symbol)
}

// Merge adds all the symbols of another set.
func (s Symbols) Merge(other Symbols) {
	for guid, symbol := range other {
		s.put(guid, symbol)
	}
}

// put prefers a symbol that has a place. Its other rules only make the result
// independent of the order of the files.
func (s Symbols) put(guid uint64, symbol Symbol) {
	old, known := s[guid]
	if !known || cmp.Or(cmp.Compare(symbol.Line, old.Line), cmp.Compare(symbol.File, old.File), cmp.Compare(symbol.Name, old.Name)) > 0 {
		s[guid] = symbol
	}
}

// Only returns the symbols of those GUIDs that s has.
func (s Symbols) Only(guids []uint64) Symbols {
	kept := Symbols{}
	for _, guid := range guids {
		if symbol, ok := s[guid]; ok {
			kept[guid] = symbol
		}
	}
	return kept
}

// GUID is the number by which a profile knows a linkage name.
func GUID(name string) uint64 {
	sum := md5.Sum([]byte(canonical(name)))
	return binary.LittleEndian.Uint64(sum[:])
}

// canonical removes the endings that ThinLTO and partial inlining add to a name.
func canonical(name string) string {
	for _, suffix := range []string{".llvm.", ".part."} {
		if at := strings.LastIndex(name, suffix); at >= 0 && !strings.Contains(name[at+len(suffix):], ".") {
			name = name[:at]
		}
	}
	return name
}

// StackID is LLVM's id of a frame.
func StackID(guid uint64, lineOffset, column uint32) uint64 {
	return digest(appendFrame(make([]byte, 0, frameBytes), Frame{Function: guid, LineOffset: lineOffset, Column: column}))
}

const frameBytes = 16

// appendFrame appends what LLVM hashes of a frame.
func appendFrame(data []byte, f Frame) []byte {
	data = binary.LittleEndian.AppendUint64(data, f.Function)
	data = binary.LittleEndian.AppendUint32(data, f.LineOffset)
	return binary.LittleEndian.AppendUint32(data, f.Column)
}

func digest(data []byte) uint64 {
	sum := blake3.Sum256(data)
	return binary.LittleEndian.Uint64(sum[:])
}
