package profile

import (
	"crypto/md5"
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"

	"github.com/zeebo/blake3"
)

// GUID is the number by which a profile knows a linkage name.
func GUID(name string) uint64 {
	if at := len(name) - guidDigits; at > 0 && strings.HasSuffix(name[:at], guidSuffix) {
		if guid, err := strconv.ParseUint(name[at:], 16, 64); err == nil {
			return guid
		}
	}
	sum := md5.Sum([]byte(canonical(name)))
	return binary.LittleEndian.Uint64(sum[:])
}

const guidSuffix, guidDigits = ".guid.", 16

// Rename gives a function another name that has the same [GUID], by spelling that out at its end.
func Rename(old, name string) string {
	return fmt.Sprintf("%s%s%0*x", name, guidSuffix, guidDigits, GUID(old))
}

// canonical removes the endings that ThinLTO and partial inlining add to a name.
func canonical(name string) string {
	if strings.IndexByte(name, '.') < 0 {
		return name
	}
	for _, suffix := range []string{".llvm.", ".part."} {
		if at := strings.LastIndex(name, suffix); at >= 0 && !strings.Contains(name[at+len(suffix):], ".") {
			name = name[:at]
		}
	}
	// A split LTO unit exports a local function under its name and a hash of its module.
	const hashDigits = 32
	at := len(name) - hashDigits - 1
	endsInHash := at > 0 && name[at] == '.' && strings.Trim(name[at+1:], "0123456789abcdef") == ""
	if endsInHash && !strings.HasSuffix(name[:at], ".__uniq") {
		return name[:at]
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
