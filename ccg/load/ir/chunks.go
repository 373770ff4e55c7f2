package ir

import (
	"bytes"
	"fmt"
	"io"
	"runtime"
	"slices"

	"ccgview/ccg/load/fault"
)

const (
	chunkSize = 1 << 18
	// maxEntity bounds one function or other top-level entity, since it has to fit in a chunk.
	maxEntity = 1 << 30
	// maxParsers is about as many as one goroutine can feed with text.
	maxParsers = 8
)

// job is a chunk on its way through a parser. Jobs are reused with their buffers.
type job struct {
	parser
	done chan struct{}
}

// scanChunks parses the chunks of r on all cores and hands them to use in
// order. A chunk is valid only during that call.
func scanChunks(r io.Reader, o Options, size int, use func(*chunk) error) error {
	source := splitter{r: r, size: size}
	window := min(runtime.GOMAXPROCS(0), maxParsers) + 1
	var running []*job
	for !source.ended || len(running) > 0 {
		var j *job
		if source.ended || len(running) == window {
			j, running = running[0], running[1:]
			<-j.done
			if err := use(&j.chunk); err != nil {
				return err
			}
		} else {
			j = &job{parser: parser{keepText: o.CallText}, done: make(chan struct{}, 1)}
		}
		if source.ended {
			continue
		}
		text, err := source.next(j.text)
		if err != nil {
			return err
		}
		running = append(running, j)
		last := source.ended
		go func() {
			j.parse(text)
			if j.problem == cutOff && !last {
				j.problem = unfinished
			}
			j.done <- struct{}{}
		}()
	}
	return nil
}

// splitter cuts a stream into chunks that start and end between top-level entities.
type splitter struct {
	r     io.Reader
	size  int
	rest  []byte // read, but after the last cut
	ended bool
}

// next returns the next chunk, in buffer if it fits.
func (s *splitter) next(buffer []byte) ([]byte, error) {
	buffer = append(buffer[:0], s.rest...)
	for len(buffer) < maxEntity {
		end := max(s.size, 2*len(buffer))
		buffer = slices.Grow(buffer, end-len(buffer))
		for len(buffer) < end {
			// Not io.ReadFull: it would pass off a truncated gzip stream as a short last chunk.
			n, err := s.r.Read(buffer[len(buffer):end])
			buffer = buffer[:len(buffer)+n]
			if err == io.EOF {
				s.ended = true
				return buffer, nil
			} else if err != nil {
				return nil, err
			}
		}
		if cut := lastEntity(buffer); cut > 0 {
			s.rest = append(s.rest[:0], buffer[cut:]...)
			return buffer[:cut], nil
		}
	}
	return nil, &fault.Error{
		Problem: fmt.Sprintf("one function or constant is longer than the limit of %d GiB", maxEntity>>30),
		Next:    "Check that the file is LLVM IR text.",
	}
}

// lastEntity is the offset of the last line that starts a top-level entity, or 0.
func lastEntity(text []byte) int {
	for end := len(text); end > 0; {
		start := bytes.LastIndexByte(text[:end], '\n') + 1
		if startsEntity(bytes.TrimLeft(text[start:end], " \t\r")) {
			return start
		}
		end = start - 1
	}
	return 0
}

// startsEntity reports whether a line that begins with text can only stand at
// the top level. The parser refuses such a line anywhere else, which is why the
// result cannot depend on where the cuts fall.
func startsEntity(text []byte) bool {
	if len(text) == 0 {
		return false
	}
	switch text[0] {
	case 'd':
		return bytes.HasPrefix(text, []byte("define ")) || bytes.HasPrefix(text, []byte("declare "))
	case 'a':
		return bytes.HasPrefix(text, []byte("attributes #"))
	case '!', '@', '^', '$':
		s := scanner{text: text, pos: 1}
		s.word()
		s.skipBlanks()
		return s.peek() == '='
	}
	return false
}
