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

// process collects dumps while they are read.
type process struct {
	segments []segment
	built    profile.Builder
	dumps    [][]profile.Context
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
		stacks := process.built.Draft()
		if stacks.Contexts = process.summed(); len(stacks.Contexts) > 0 {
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
	ids, contexts := r.blocks()
	r.SkipTo(uint64(start)+stacks, "the call stacks")
	r.stacks(&process.built, ids, contexts)
	frameless := func(c profile.Context) bool { return c.Stack == profile.NoNode }
	process.dumps = append(process.dumps, slices.DeleteFunc(contexts, frameless))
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
	p := &process{segments: segments}
	r.processes = append(r.processes, p)
	return p
}

// summed adds up the dumps of a process, which starts its counters afresh after each.
func (p *process) summed() []profile.Context {
	if len(p.dumps) == 1 {
		return p.dumps[0]
	}
	var sums []profile.Context
	byStack := map[int32]int{}
	for _, dump := range p.dumps {
		for _, c := range dump {
			i, known := byStack[c.Stack]
			if !known {
				byStack[c.Stack], sums = len(sums), append(sums, c)
				continue
			}
			sums[i].Count += c.Count
			sums[i].Bytes += c.Bytes
			sums[i].Lifetime += c.Lifetime
			sums[i].Density += c.Density
		}
	}
	return sums
}

// blocks reads the counters, and the id of the stack that each belongs to.
func (r *reader) blocks() (ids []uint64, contexts []profile.Context) {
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
		ids = append(wire.Grow(ids, count), r.U64())
		data := r.Bytes(schema.Size())
		contexts = append(wire.Grow(contexts, count), profile.Context{Stack: profile.NoNode, Counters: schema.Counters(data)})
		r.Skip(schema.Get(data, wire.HistogramSize), histogramEntry)
	}
	return ids, contexts
}

// stacks gives each context its stack.
func (r *reader) stacks(built *profile.Builder, ids []uint64, contexts []profile.Context) {
	// The runtime writes both lists in one order, so this normally stays empty.
	elsewhere := map[uint64]int32{}
	var frames []uint32
	i := 0
	for range r.Count(r.U64()) {
		id := r.U64()
		frames = frames[:0]
		for left := r.U64(); left > 0 && r.OK(); {
			data := r.Bytes(8 * int(min(left, wire.MaxBytes/8)))
			for ; len(data) > 0; data, left = data[8:], left-1 {
				frames = append(frames, built.Frame(profile.Frame{Function: binary.LittleEndian.Uint64(data)}))
			}
		}
		if node := built.Stack(frames); i < len(ids) && ids[i] == id {
			contexts[i].Stack = node
			i++
		} else {
			elsewhere[id] = node
		}
	}
	for ; i < len(ids); i++ {
		node, found := elsewhere[ids[i]]
		if contexts[i].Stack = node; !found {
			r.Fail("the call stack with id %d is missing", ids[i])
		}
	}
}
