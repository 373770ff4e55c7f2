// Package wire reads little-endian binary files from a stream.
package wire

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"

	"ccgview/ccg/load/fault"
)

// bufferSize is the least that is read ahead. A source with a larger buffer is used as it is.
const bufferSize = 64 << 10

// Reader remembers its first fault and returns zeros from then on, so that a
// caller needs to check only in its loops and at the end. It never allocates
// by a length that it has read.
type Reader struct {
	source *bufio.Reader
	// advice is the next step for every fault.
	advice string
	offset int64
	err    error
}

// NewReader reads from source. Advice tells the user how to replace a damaged file.
func NewReader(source io.Reader, advice string) *Reader {
	return &Reader{source: bufio.NewReaderSize(source, bufferSize), advice: advice}
}

// Offset is the number of bytes that were consumed.
func (r *Reader) Offset() int64 { return r.offset }

// Err is the first fault, or nil.
func (r *Reader) Err() error { return r.err }

// OK reports whether there was no fault yet.
func (r *Reader) OK() bool { return r.err == nil }

// Fail records damage at the current offset.
func (r *Reader) Fail(format string, args ...any) { r.FailAt(r.Offset(), format, args...) }

// FailAt records damage at an offset.
func (r *Reader) FailAt(offset int64, format string, args ...any) {
	r.Stop(fault.AtByte(offset, fmt.Sprintf(format, args...), r.advice))
}

// Stop records an error, unless there is one already.
func (r *Reader) Stop(err error) {
	if r.err == nil {
		r.err = err
	}
}

// peek returns the next n bytes, or as many as there are before the end or a fault.
func (r *Reader) peek(n int) []byte {
	if r.err != nil {
		return nil
	}
	data, err := r.source.Peek(n)
	if err != nil && !errors.Is(err, io.EOF) {
		r.Stop(ReadFault(err, fmt.Sprintf("byte %d", r.offset+int64(len(data)))))
	}
	return data
}

// ReadFault describes the failure of a stream, unless it is a fault already.
func ReadFault(err error, place string) *fault.Error {
	if known, ok := errors.AsType[*fault.Error](err); ok {
		return known
	}
	return &fault.Error{Place: place, Problem: "reading failed: " + err.Error(), Next: "Check that the file is whole and readable."}
}

// AtEnd reports whether nothing more can be read.
func (r *Reader) AtEnd() bool { return len(r.peek(1)) == 0 }

// MaxBytes is the most that Bytes returns at once.
const MaxBytes = 4096

var zeros [MaxBytes]byte

// Bytes returns the next n bytes, which are good until the next read and must not be changed.
func (r *Reader) Bytes(n int) []byte {
	data := r.peek(n)
	if len(data) < n {
		r.FailAt(r.offset+int64(len(data)), "the file ends too early")
		return zeros[:n]
	}
	_, _ = r.source.Discard(n) // it has these bytes in its buffer
	r.offset += int64(n)
	return data
}

// U16 reads two bytes.
func (r *Reader) U16() uint16 { return binary.LittleEndian.Uint16(r.Bytes(2)) }

// U32 reads four bytes.
func (r *Reader) U32() uint32 { return binary.LittleEndian.Uint32(r.Bytes(4)) }

// U64 reads eight bytes.
func (r *Reader) U64() uint64 { return binary.LittleEndian.Uint64(r.Bytes(8)) }

// List returns count items of a size, which are good until the next read.
func (r *Reader) List(count, size uint64) []byte {
	if count <= MaxBytes && count*size <= MaxBytes {
		return r.Bytes(int(count * size))
	}
	var list []byte
	for piece := range r.Pieces(count, size) {
		list = append(list, piece...)
	}
	if !r.OK() {
		return nil
	}
	return list
}

// Pieces yields count items of a size, several at a time, until the first fault.
func (r *Reader) Pieces(count, size uint64) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		if size > 0 && count > math.MaxInt64/size {
			r.Fail("a list claims %d entries", count)
		}
		for left := count * size; left > 0; {
			piece := r.Bytes(int(min(left, MaxBytes-MaxBytes%size)))
			left -= uint64(len(piece))
			if !r.OK() || !yield(piece) {
				return
			}
		}
	}
}

// Skip passes over count items of a size.
func (r *Reader) Skip(count, size uint64) {
	for range r.Pieces(count, size) {
		continue
	}
}

// SkipTo moves forward to the offset at which a part of the file starts.
func (r *Reader) SkipTo(offset uint64, part string) {
	if offset < uint64(r.Offset()) || offset > math.MaxInt64 {
		r.Fail("%s cannot start at byte %d", part, offset)
	}
	r.Skip(offset-uint64(r.Offset()), 1)
}

// Grow makes room for more items of a list that is claimed to have so many in
// the end. It trusts the claim only a few times as far as the file has borne it out.
// Beside append, it takes 5% off a summary of a raw profile.
func Grow[T any](items []T, more int, claimed uint64) []T {
	const factor = 8
	needed := len(items) + more
	if needed <= cap(items) {
		return items
	}
	// Stepping down from the claim makes the last step, which copies most, a full one.
	size := claimed
	for size/factor >= uint64(needed) {
		size /= factor
	}
	if size < uint64(needed) {
		size = 2 * uint64(needed)
	}
	return append(make([]T, 0, size), items...)
}

// Count yields as often as a length field says, or until the first fault.
// The body must read something.
func (r *Reader) Count(n uint64) func(yield func() bool) {
	return func(yield func() bool) {
		for left := n; left > 0 && r.OK() && yield(); left-- {
			continue
		}
	}
}
