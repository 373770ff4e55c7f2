// Package raw reads the memprof.profraw files that an instrumented program
// writes, in versions 3 to 5, and symbolizes them as llvm-profdata does.
package raw

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"io"
	"slices"

	"ccgview/ccg/load/fault"
	"ccgview/ccg/load/wire"
	"ccgview/ccg/profile"
)

const (
	magic                     = "\x81rforpm\xff"
	firstVersion, lastVersion = 3, 5

	rerun = "The profile is damaged: copy it again, or run the program again and let it exit."
)

// Profile is the content of one file, with addresses in place of frames.
type Profile struct {
	// Version is that of the last dump in the file.
	Version int
	runs    []run
}

// run is the dumps of one process.
type run struct {
	segments []segment
	// stacks has frames whose Function is an address.
	stacks *profile.Profile
}

// segment is where some executable code was loaded.
type segment struct {
	start, end uint64
	buildID    string
}

// BuildID is that of the program that wrote the profile, in hex.
func (p *Profile) BuildID() string { return p.runs[0].segments[0].buildID }

// Sniff reports whether a file that starts with head is a raw profile.
func Sniff(head []byte) bool { return bytes.HasPrefix(head, []byte(magic)) }

// process collects dumps while they are read. A process that dumps more than
// once starts its counters afresh each time, so they are added up.
type process struct {
	segments []segment
	built    profile.Builder
	contexts []profile.Context
	// byID indexes contexts.
	byID map[uint64]int32
}

type reader struct {
	*wire.Reader
	version   uint64
	processes []*process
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
		for _, context := range process.contexts {
			process.built.Add(context)
		}
		stacks, err := process.built.Profile()
		if err != nil {
			return nil, err
		}
		if len(stacks.Contexts) > 0 {
			p.runs = append(p.runs, run{process.segments, stacks})
		}
	}
	if len(p.runs) == 0 {
		return nil, &fault.Error{Problem: "the profile has no allocations", Next: "Run the program on an input that makes it allocate."}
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
		r.Stop(fault.AtByte(start+8, fmt.Sprintf("raw profile version %d is not among the known ones, %d to %d", r.version, firstVersion, lastVersion), next))
	}
	size, segments, blocks, stacks := r.U64(), r.U64(), r.U64(), r.U64()
	r.SkipTo(uint64(start)+segments, "the segments")
	process := r.process(r.segments())
	r.SkipTo(uint64(start)+blocks, "the counters")
	measured := r.blocks()
	r.SkipTo(uint64(start)+stacks, "the call stacks")
	nodes := r.stacks(&process.built, len(measured))
	for _, b := range measured {
		if node, ok := nodes[b.id]; !ok {
			r.FailAt(b.offset, "these counters belong to a call stack that the file lacks")
		} else if node != profile.NoNode {
			process.add(b.id, profile.Context{Stack: node, Counters: b.counters})
		}
	}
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
	p := &process{segments: segments, byID: map[uint64]int32{}}
	r.processes = append(r.processes, p)
	return p
}

func (p *process) add(id uint64, c profile.Context) {
	if i, ok := p.byID[id]; ok && p.contexts[i].Stack == c.Stack {
		sum := &p.contexts[i]
		sum.Count += c.Count
		sum.Bytes += c.Bytes
		sum.Lifetime += c.Lifetime
		sum.Density += c.Density
		return
	}
	p.byID[id] = int32(len(p.contexts))
	p.contexts = append(p.contexts, c)
}

// block is the counters of the stack with an id.
type block struct {
	id       uint64
	offset   int64
	counters profile.Counters
}

func (r *reader) blocks() []block {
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
	var blocks []block
	for range r.Count(r.U64()) {
		b := block{offset: r.Offset()}
		b.id = r.U64()
		data := r.Bytes(schema.Size())
		b.counters = schema.Counters(data)
		blocks = append(blocks, b)
		r.Skip(schema.Get(data, wire.HistogramSize), histogramEntry)
	}
	return blocks
}

// stacks returns the node of each stack id.
func (r *reader) stacks(built *profile.Builder, expected int) map[uint64]int32 {
	nodes := make(map[uint64]int32, expected)
	var frames []uint32
	for range r.Count(r.U64()) {
		id := r.U64()
		frames = frames[:0]
		for range r.Count(r.U64()) {
			frames = append(frames, built.Frame(profile.Frame{Function: r.U64()}))
		}
		nodes[id] = built.Stack(frames)
	}
	return nodes
}
