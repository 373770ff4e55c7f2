package indexed

import (
	"encoding/binary"
	"io"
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
	return container[firstTailAt:][:u64Size*tailCount(container)]
}

func tailCount(container []byte) (count uint64) {
	for _, since := range []uint32{9, 10, 12} { // build ids, temporal traces, names of virtual tables
		if binary.LittleEndian.Uint32(container[len(magic):]) >= since {
			count++
		}
	}
	return count
}

// AddIndexed adds all that an indexed profile holds.
func (f *File) AddIndexed(data io.ReaderAt, size int64) error {
	w := wholeReader{into: f, data: data, end: uint64(size)}
	w.reader = w.at(0)
	trailers := w.container()
	start := uint64(w.Offset())
	head := w.between(0, start)
	if w.OK() && start < firstTailAt+u64Size*tailCount(head) {
		w.FailAt(memProfAt, "the MemProf data starts inside the header")
	}
	if !w.OK() {
		return w.Err()
	}
	for word := range slices.Chunk(tailOffsets(head), 8) {
		if offset := binary.LittleEndian.Uint64(word); offset > start {
			w.end = min(w.end, offset)
		}
	}
	switch {
	case hasPGO(f.before) && hasPGO(head):
		return &fault.Error{Problem: "another of the profiles has PGO counters too", Next: mergeRaw}
	case f.before == nil || hasPGO(head):
		before, err := asWrittenContainer(head)
		if err != nil {
			return err
		}
		f.before, f.after, f.afterStart = before, w.between(w.end, uint64(size)), w.end
	}
	w.read()
	w.skipTrailers(trailers)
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
	data io.ReaderAt
	// end is that of the MemProf part.
	end uint64
	// frames and stacks are by their hashes, in versions 0 to 2.
	frames map[uint64]uint32
	stacks map[uint64]int32
	// radix has the stacks of later versions, and listed an allocation with each, once one was read.
	radix  *radix
	listed []allocation
}

// at returns a reader of the same file that stands at an offset.
func (w *wholeReader) at(offset uint64) *reader {
	r := &reader{Reader: wire.NewReader(io.NewSectionReader(w.data, 0, int64(w.end)), remake)}
	r.SkipTo(offset, "a table")
	return r
}

// between reads a part of the file that is copied as it is.
func (w *wholeReader) between(from, to uint64) []byte {
	part, err := io.ReadAll(io.NewSectionReader(w.data, int64(from), int64(to-from)))
	if err != nil {
		w.Stop(err)
	}
	return part
}

func (w *wholeReader) read() {
	w.into.summary = nil
	recordIndex := w.readVersion()
	if w.version < firstRadix {
		w.readTables()
	} else {
		recordIndex = w.readLists()
	}
	w.into.widen(&w.schema)
	w.table(recordIndex, sizedKeys, func(function, _ uint64) { w.record(w.into.recordOf(function)) })
}

// readTables reads the frames and stacks of versions 0 to 2, which stand after the records.
func (w *wholeReader) readTables() {
	w.frames, w.stacks = map[uint64]uint32{}, map[uint64]int32{}
	r := w.at(w.U64())
	r.table(w.U64(), sizedKeys, func(key, _ uint64) { w.frames[key] = w.into.stacks.Frame(r.frame()) })
	if w.version == 2 {
		r = w.at(w.U64())
		r.table(w.U64(), bareKeys, func(key, length uint64) { w.stacks[key] = w.hashedStack(r, length/8) })
	}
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
	x, header := w.readStacks()
	f := w.into
	if header.dataAccess != 0 && f.dataAccess != nil {
		w.Stop(errTwoDataAccesses)
	}
	if !w.OK() {
		return 0
	}
	if header.dataAccess != 0 {
		f.dataAccess = w.between(min(header.dataAccess, w.end), w.end)
	}
	if len(f.records) == 0 {
		f.summary = header.summary
	}
	f.stacks.Reserve(len(x.stackTree.Nodes) * 9 / 8) // Repairs add some.
	nodes := f.stacks.Adopt(&x.stackTree)
	w.radix, w.listed = x, make([]allocation, len(x.stacks))
	for i, s := range x.stacks {
		w.listed[i].stack = nodes[s.node]
	}
	x.stacks, x.stackTree = nil, profile.Profile{}
	return header.recordIndex
}

func (w *wholeReader) record(r *record) {
	count := w.U64()
	r.allocations = slices.Grow(r.allocations, int(min(count, w.end/uint64(wordSize+w.schema.Size()))))
	isWidened := w.schema != w.into.schema
	for range w.Count(count) {
		a, block := w.entry(), w.Bytes(w.schema.Size())
		if isWidened {
			block = w.into.schema.Convert(&w.schema, block)
		}
		// A context is listed under each function that it is inlined in, and those entries share one block.
		if a.block != string(block) {
			a.block = string(block)
		}
		r.allocations = append(r.allocations, *a)
	}
	for range w.Count(w.U64()) {
		call := callSite{stack: w.entry().stack}
		if w.version >= 4 {
			for range w.Count(w.U64()) {
				call.callees = append(call.callees, w.U64())
			}
		}
		r.calls = append(r.calls, call)
	}
}

// entry reads the stack of an entry. The result may have the block of the latest allocation with that stack.
func (w *wholeReader) entry() *allocation {
	switch {
	case w.version < 2:
		return &allocation{stack: w.hashedStack(w.reader, w.U64())}
	case w.version == 2:
		if stack, known := w.stacks[w.U64()]; known {
			return &allocation{stack: stack}
		}
	default:
		if start := int32(w.U32()); w.radix.starts.has(start) {
			return &w.listed[w.radix.starts.lastUpTo(start)]
		}
	}
	w.Fail("an entry refers to a call stack that the file lacks")
	return &allocation{stack: profile.NoNode}
}
