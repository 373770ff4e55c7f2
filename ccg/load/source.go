package load

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"ccgview/ccg/load/fault"
)

const (
	// headSize is how much of a file is looked at to recognize it.
	headSize = 64 << 10
	// pieceSize is how much is read at once. In the page, each read is a call to the browser.
	pieceSize = 1 << 20
)

// compression is a wrapping that any format may come in.
type compression struct {
	name, magic string
	open        func(io.Reader) (io.Reader, error)
}

var compressions = []compression{
	{"gzip", "\x1f\x8b", func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) }},
	{"zstd", "\x28\xb5\x2f\xfd", openZstd},
	{"zstd", "\x50\x2a\x4d\x18", openZstd}, // pzstd starts with a frame to be skipped
}

// openZstd starts no goroutine, so the decoder needs no closing.
func openZstd(r io.Reader) (io.Reader, error) {
	return zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(false))
}

// source gives the decompressed content of a file, in the form that its reader wants.
type source struct {
	file        File
	compression *compression // or nil
	progress    func(offset int64)
	// head is the start of the content.
	head []byte
	// size is that of the content, once whole has been called.
	size int64
	// err is the first failure to read or to decompress. It is the cause of
	// whatever the format's reader goes on to complain about.
	err error
}

func openSource(file File, progress func(int64)) (*source, error) {
	if file.Size > limits.size {
		return nil, tooLarge("the file", limits.size, nextSmaller)
	}
	s := &source{file: file, progress: func(int64) {}, head: make([]byte, min(file.Size, headSize))}
	if _, err := io.ReadFull(io.NewSectionReader(file.Data, 0, file.Size), s.head); err != nil {
		return nil, err
	}
	for i, c := range compressions {
		if bytes.HasPrefix(s.head, []byte(c.magic)) {
			s.compression = &compressions[i]
		}
	}
	if s.compression != nil {
		var header zstd.Header
		if header.Decode(s.head) == nil && header.HasFCS {
			if err := checkExpansion(file.Size, int64(min(header.FrameContentSize, 1<<62))); err != nil {
				return nil, err
			}
		}
		s.head, _ = io.ReadAll(io.LimitReader(s.stream(), headSize)) // the error is in s.err
	}
	s.progress = progress
	return s, s.err
}

// readerFunc makes a function an io.Reader.
type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// failed keeps the first real error, and returns the error to pass on.
func (s *source) failed(err error) error {
	if err == nil || errors.Is(err, io.EOF) {
		return err
	}
	if s.err == nil {
		s.err = err
	}
	return s.err
}

// stream reads the content from its start.
func (s *source) stream() io.Reader {
	section := io.NewSectionReader(s.file.Data, 0, s.file.Size)
	var fetched int64
	raw := bufio.NewReaderSize(readerFunc(func(p []byte) (int, error) {
		n, err := section.Read(p)
		fetched += int64(n)
		s.progress(fetched)
		return n, s.failed(err)
	}), int(min(s.file.Size, pieceSize)))
	if s.compression == nil {
		return raw
	}

	plain, err := s.compression.open(raw)
	var produced int64
	return readerFunc(func(p []byte) (n int, _ error) {
		if err == nil {
			n, err = plain.Read(p)
		}
		produced += int64(n)
		consumed := fetched - int64(raw.Buffered())
		if err != nil && !errors.Is(err, io.EOF) {
			return n, s.failed(s.damaged(consumed, err))
		}
		if refusal := checkExpansion(consumed, produced); refusal != nil {
			return n, s.failed(refusal)
		}
		return n, err
	})
}

func (s *source) damaged(offset int64, err error) *fault.Error {
	if errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		return fault.AtByte(offset, fmt.Sprintf("the zstd data needs a window of more than the limit of %d MiB", zstd.MaxWindowSize>>20),
			"Decompress it with zstd -d --long=31, or compress it with --long=29 at most.")
	}
	problem := fmt.Sprintf("the %s data is damaged (%v)", s.compression.name, err)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		problem = fmt.Sprintf("the %s data is cut off", s.compression.name)
	}
	return fault.AtByte(offset, problem, "Copy or compress the file again.")
}

// asText drops a byte-order mark, and turns the UTF-16 that one announces into UTF-8.
func asText(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

func (s *source) text() io.Reader { return asText(s.stream()) }

// whole gives the content for reading in any order.
func (s *source) whole() (io.ReaderAt, error) {
	if s.compression == nil {
		s.size = s.file.Size
		return s.file.Data, nil
	}
	data, err := readAll(s.stream())
	s.size = int64(len(data))
	return bytes.NewReader(data), err
}
