package indexed

import (
	"bytes"
	"encoding/binary"
	"slices"

	"ccgview/ccg/load/fault"
	"ccgview/ccg/load/wire"
	"ccgview/ccg/profile"
)

// Where the container's header has the offsets of its sections.
const (
	pgoTableAt  = 32
	memProfAt   = 40
	firstTailAt = 48
)

const mergeRaw = "Make one profile of all their raw files with llvm-profdata merge, and give that."

// tailOffsets is the part of a container's header that points past the MemProf data.
func tailOffsets(container []byte) []byte {
	count := 0
	for _, since := range []uint32{9, 10, 12} { // build ids, temporal traces, names of virtual tables
		if binary.LittleEndian.Uint32(container[len(magic):]) >= since {
			count++
		}
	}
	return container[firstTailAt:][:8*count]
}

// AddIndexed adds all that an indexed profile holds.
func (f *File) AddIndexed(data []byte) error {
	// What passes here has no offset or stack that leads astray.
	if _, _, err := Read(bytes.NewReader(data)); err != nil {
		return err
	}
	start, end := binary.LittleEndian.Uint64(data[memProfAt:]), uint64(len(data))
	for word := range slices.Chunk(tailOffsets(data), 8) {
		if offset := binary.LittleEndian.Uint64(word); offset > start {
			end = min(end, offset)
		}
	}
	switch {
	case hasPGO(f.before) && hasPGO(data):
		return &fault.Error{Problem: "another of the profiles has PGO counters too", Next: mergeRaw}
	case f.before == nil || hasPGO(data):
		before, err := asWrittenContainer(data[:start])
		if err != nil {
			return err
		}
		f.before, f.after, f.afterStart = before, slices.Clone(data[end:]), end
	}
	r := &reader{Reader: wire.NewReader(bytes.NewReader(data), remake)}
	w := wholeReader{reader: r, into: f, data: data[:end], known: map[uint64]int32{}}
	w.SkipTo(start, "the MemProf data")
	w.read()
	return w.Err()
}

func hasPGO(container []byte) bool {
	if container == nil {
		return false
	}
	table := container[min(binary.LittleEndian.Uint64(container[pgoTableAt:]), uint64(len(container))):]
	return len(table) >= 16 && binary.LittleEndian.Uint64(table[8:]) > 0
}

// wholeReader reads the MemProf part of any version into a File.
type wholeReader struct {
	*reader
	into *File
	data []byte
	// frames are by their number or their hash, and known has the stacks likewise.
	frames map[uint64]uint32
	known  map[uint64]int32
	words  []int32
}

// at returns a reader of the same file that stands at an offset.
func (w *wholeReader) at(offset uint64) *reader {
	r := &reader{Reader: wire.NewReader(bytes.NewReader(w.data), remake)}
	r.SkipTo(offset, "a table")
	return r
}

func (w *wholeReader) read() {
	start := w.Offset()
	first := w.U64()
	w.frames = map[uint64]uint32{}
	var recordIndex uint64
	switch {
	case first > uint64(start):
		recordIndex = first
		w.readTables()
	case first <= 2:
		w.version, recordIndex = int(first), w.U64()
		w.readTables()
	default:
		w.version = int(first)
		recordIndex = w.readLists()
	}
	w.into.widen(&w.schema)
	w.table(recordIndex, sizedKeys, func(function, _ uint64) { w.record(w.into.recordOf(function)) })
}

// readTables reads the frames and stacks of versions 0 to 2, which stand after the records.
func (w *wholeReader) readTables() {
	r := w.at(w.U64())
	r.table(w.U64(), sizedKeys, func(key, _ uint64) { w.frames[key] = w.into.stacks.Frame(r.frame()) })
	if w.version == 2 {
		r = w.at(w.U64())
		r.table(w.U64(), bareKeys, func(key, length uint64) { w.known[key] = w.hashedStack(r, length/8) })
	}
	w.into.summary = nil
	w.readSchema()
}

func (w *wholeReader) hashedStack(r *reader, length uint64) int32 {
	var frames []uint32
	for range r.Count(length) {
		frame, known := w.frames[r.U64()]
		if !known {
			w.Fail("a call stack refers to a frame that the file lacks")
			return profile.NoNode
		}
		frames = append(frames, frame)
	}
	return w.into.stacks.Stack(frames)
}

// readLists reads versions 3 and 4 up to the records.
func (w *wholeReader) readLists() (recordIndex uint64) {
	stacks, records, recordIndex := w.U64(), w.U64(), w.U64()
	f := w.into
	f.summary = nil
	if w.version >= 4 {
		if at := w.U64(); at != 0 && f.dataAccess != nil {
			w.Stop(errTwoDataAccesses)
		} else if at != 0 {
			f.dataAccess = slices.Clone(w.data[min(at, uint64(len(w.data))):])
		}
		summary := w.List(uint64(w.U32()), 8)
		if len(f.records) == 0 {
			f.summary = slices.Clone(summary)
		}
	}
	w.readSchema()
	for w.OK() && uint64(w.Offset())+frameSize <= stacks {
		w.frames[uint64(len(w.frames))] = f.stacks.Frame(w.frame())
	}
	w.SkipTo(stacks, "the call stacks")
	w.words = (&radix{reader: w.reader}).readWords(records)
	w.SkipTo(records, "the records")
	return recordIndex
}

func (w *wholeReader) record(r *record) {
	for range w.Count(w.U64()) {
		stack := w.stack()
		r.allocations = append(r.allocations, allocation{stack, string(w.into.schema.Convert(&w.schema, w.Bytes(w.schema.Size())))})
	}
	for range w.Count(w.U64()) {
		call := callSite{stack: w.stack()}
		if w.version >= 4 {
			for range w.Count(w.U64()) {
				call.callees = append(call.callees, w.U64())
			}
		}
		r.calls = append(r.calls, call)
	}
}

// stack reads the stack of an entry.
func (w *wholeReader) stack() int32 {
	if w.version < 2 {
		return w.hashedStack(w.reader, w.U64())
	}
	var key uint64
	if w.version == 2 {
		key = w.U64()
	} else if key = uint64(w.U32()); key < uint64(len(w.words)) && w.known[key] == 0 {
		w.unpack(int(key))
	}
	stack, known := w.known[key]
	if !known {
		w.Fail("an entry refers to a call stack that the file lacks")
	}
	return stack
}

// unpack adds the stack that starts at a word, if one does.
func (w *wholeReader) unpack(start int) {
	var frames []uint32
	for at := start + 1; len(frames) < int(w.words[start]); at++ {
		if at < len(w.words) && w.words[at] < 0 {
			at -= int(w.words[at])
		}
		if at >= len(w.words) || uint(w.words[at]) >= uint(len(w.frames)) {
			return
		}
		frames = append(frames, w.frames[uint64(w.words[at])])
	}
	w.known[uint64(start)] = w.into.stacks.Stack(frames)
}
