// Package raw reads the memprof.profraw files that an instrumented program
// writes, in versions 3 to 5, and symbolizes them as llvm-profdata does.
package raw

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"io"
	"slices"

	"ccgview/ccg/internal/lookup"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/load/wire"
	"ccgview/ccg/profile"
)

const (
	magic                     = "\x81rforpm\xff"
	firstVersion, lastVersion = 3, 5
	idSize                    = 8

	rerun = "The profile is damaged: copy it again, or run the program again and let it exit."
)

// NoAllocations is the problem with the profile of a run that allocated nothing.
const NoAllocations = "the profile has no allocations"

// Profile is the content of one file, with addresses in place of frames.
type Profile struct {
	// Version is that of the last dump in the file.
	Version int
	runs    []run
}

// BuildID is that of the program that wrote the profile, in hex.
func (p *Profile) BuildID() string { return p.runs[0].segments[0].buildID }

// Sniff reports whether a file that starts with head is a raw profile.
func Sniff(head []byte) bool { return bytes.HasPrefix(head, []byte(magic)) }

type reader struct {
	*wire.Reader
	version   uint64
	processes []*process
	frames    uint64
}

// Read reads all the dumps in a file.
func Read(source io.Reader) (*Profile, error) {
	r := reader{Reader: wire.NewReader(source, rerun)}
	for r.dump(); !r.AtEnd(); {
		r.dump()
	}
	if !r.OK() {
		return nil, r.Err()
	}
	p := &Profile{Version: int(r.version)}
	for _, process := range r.processes {
		if run := process.summed(); len(run.contexts) > 0 {
			p.runs = append(p.runs, run)
		}
	}
	if len(p.runs) == 0 {
		return nil, &fault.Error{Problem: NoAllocations, Next: "Run the program on an input that makes it allocate."}
	}
	return p, nil
}

func (r *reader) dump() {
	start := r.Offset()
	if string(r.Bytes(len(magic))) != magic {
		r.FailAt(start, "a dump should start here, and none does")
	}
	if r.version = r.U64(); r.version < firstVersion || r.version > lastVersion {
		next := "Update ccgview, or merge the profile with that LLVM's llvm-profdata and open the result."
		problem := fmt.Sprintf("raw profile version %d is not among the known ones, %d to %d", r.version, firstVersion, lastVersion)
		r.Stop(fault.AtByte(start+8, problem, next))
	}
	size, segments, blocks, stacks := r.U64(), r.U64(), r.U64(), r.U64()
	r.SkipTo(uint64(start)+segments, "the segments")
	process := r.process(r.segments())
	r.SkipTo(uint64(start)+blocks, "the counters")
	ids, d := r.blocks()
	r.SkipTo(uint64(start)+stacks, "the call stacks")
	r.stacks(process, ids, d.contexts, uint64(start)+size)
	process.dumps = append(process.dumps, d)
	r.SkipTo(uint64(start)+size, "the next dump")
}

func (r *reader) segments() []segment {
	const idBytes = 32
	var segments []segment
	for range r.Count(r.U64()) {
		s := segment{start: r.U64(), end: r.U64()}
		r.Skip(1, 8) // The base address.
		size := r.U64()
		if size > idBytes {
			r.Fail("a build id claims %d bytes", size)
		}
		s.buildID = hex.EncodeToString(r.Bytes(idBytes)[:min(size, idBytes)])
		segments = append(segments, s)
	}
	if len(segments) == 0 {
		r.Fail("the dump does not say which program wrote it")
	}
	return segments
}

// process tells runs apart by where their code was loaded, so that files joined with cat count as they do apart.
func (r *reader) process(segments []segment) *process {
	if last := len(r.processes) - 1; last >= 0 && slices.Equal(r.processes[last].segments, segments) {
		return r.processes[last]
	}
	p := &process{run: run{segments: segments}, indexOf: lookup.New(0)}
	r.processes = append(r.processes, p)
	return p
}

// blocks reads the counters, and the id of the stack that each belongs to.
func (r *reader) blocks() (ids []uint64, d dump) {
	last, histogramEntry := wire.LastField, uint64(2)
	switch r.version {
	case 3:
		last = wire.HistogramSize - 1
	case 4:
		histogramEntry = 8
	}
	var schema wire.Schema
	for field := range last {
		schema.Add(field + 1)
	}
	count := r.U64()
	for range r.Count(count) {
		if len(ids) == cap(ids) {
			ids, d.contexts, d.times = wire.Grow(ids, 1, count), wire.Grow(d.contexts, 1, count), wire.Grow(d.times, 1, count)
		}
		entry := r.Bytes(idSize + schema.Size())
		data := entry[idSize:]
		ids = append(ids, binary.LittleEndian.Uint64(entry))
		d.contexts = append(d.contexts, profile.Context{Stack: noStack, Run: profile.FirstRun, Counters: schema.Counters(data)})
		get := func(field wire.Field) uint32 { return uint32(schema.Get(data, field)) }
		d.times = append(d.times, times{get(wire.AllocTime), get(wire.DeallocTime), get(wire.MaxLifetime), get(wire.Overlaps)})
		if entries := schema.Get(data, wire.HistogramSize); entries > 0 {
			r.Skip(entries, histogramEntry)
		}
	}
	return ids, d
}

// noStack is the Stack of a context without addresses.
const noStack = -1

// stacks gives each context its stack. They are claimed to end at an offset.
func (r *reader) stacks(p *process, ids []uint64, contexts []profile.Context, end uint64) {
	// A stack's id and length take the room of its end, and more.
	// Doubling keeps many small dumps from being copied again and again.
	claimed := uint64(len(p.stacks)) + max(uint64(len(p.stacks)), (end-uint64(r.Offset()))/addressSize)
	type span struct{ start, depth int32 }
	// The runtime writes both lists in one order, so this normally stays empty.
	elsewhere := map[uint64]span{}
	i := 0
	for range r.Count(r.U64()) {
		head := r.Bytes(2 * idSize)
		id, depth := binary.LittleEndian.Uint64(head), binary.LittleEndian.Uint64(head[idSize:])
		start := int32(noStack)
		if depth > profile.MaxDepth {
			r.Fail("a call stack claims %d frames, and the limit is %d", depth, profile.MaxDepth)
		} else if depth > 0 {
			r.countFrames(depth)
			start = p.addStack(r.List(depth, addressSize), claimed)
		}
		if i < len(ids) && ids[i] == id {
			contexts[i].Stack = start
			i++
		} else {
			elsewhere[id] = span{start, int32(depth)}
		}
	}
	for ; i < len(ids) && r.OK(); i++ {
		stack, found := elsewhere[ids[i]]
		contexts[i].Stack = stack.start
		if !found {
			r.Fail("the call stack with id %d is missing", ids[i])
		}
		// Many contexts may claim one long stack.
		r.countFrames(uint64(stack.depth))
	}
}

func (r *reader) countFrames(more uint64) {
	if r.frames += more; r.frames > profile.MaxFrames {
		r.Stop(fault.AtByte(r.Offset(), tooManyFrames, "Profile again with a smaller MEMPROF_OPTIONS=malloc_context_size."))
	}
}
