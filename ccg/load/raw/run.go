package raw

import (
	"encoding/binary"
	"fmt"
	"slices"

	"ccgview/ccg/internal/lookup"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/load/wire"
	"ccgview/ccg/profile"
)

// run is the dumps of one process.
type run struct {
	segments []segment
	// addresses has each that is in a stack once.
	addresses []uint64
	// stacks and contexts are as for [profile.Splice], with addresses for calls.
	stacks   []int32
	contexts []profile.Context
	// recounted is the bytes that several of its dumps have counted, beyond the first time.
	recounted uint64
}

// segment is where some executable code was loaded.
type segment struct {
	start, end uint64
	buildID    string
}

// stack returns the addresses of a context, as indexes.
func (r *run) stack(c *profile.Context) []int32 {
	stack := r.stacks[c.Stack:]
	return stack[:slices.Index(stack, profile.EndOfStack)]
}

var tooManyFrames = fmt.Sprintf("the call stacks have more frames in all than the limit of %d", profile.MaxFrames)

// joined returns the stacks and contexts of all runs, as if their addresses stood in one list.
func joined(runs []run) (all run, err error) {
	if len(runs) == 1 {
		return runs[0], nil
	}
	words := 0
	for _, r := range runs {
		words += len(r.stacks)
	}
	if words > profile.MaxFrames {
		return run{}, &fault.Error{Problem: tooManyFrames, Next: "Give fewer runs, or merge them with llvm-profdata and open the result."}
	}
	all.stacks = make([]int32, 0, words)
	firstAddress := int32(0)
	for i, r := range runs {
		all.recounted += r.recounted
		for _, c := range r.contexts {
			c.Stack, c.Run = int32(len(all.stacks))+c.Stack, profile.FirstRun+int32(i)
			all.contexts = append(all.contexts, c)
		}
		for _, index := range r.stacks {
			if index != profile.EndOfStack {
				index += firstAddress
			}
			all.stacks = append(all.stacks, index)
		}
		firstAddress += int32(len(r.addresses))
	}
	return all, nil
}

// process makes a run while its dumps are read.
type process struct {
	run
	indexOf lookup.Table
	dumps   []dump
}

const addressSize = 8

// addStack adds a list of addresses, and returns where it starts. All stacks
// together are claimed to have no more than so many words.
func (p *process) addStack(data []byte, claimed uint64) int32 {
	start := len(p.stacks)
	p.stacks = wire.Grow(p.stacks, len(data)/addressSize+1, claimed)
	for ; len(data) >= addressSize; data = data[addressSize:] {
		address := binary.LittleEndian.Uint64(data)
		index := p.indexOf.Get(address)
		if index == lookup.Absent {
			index = int32(len(p.addresses))
			p.indexOf.Put(address, index)
			p.addresses = append(p.addresses, address)
		}
		p.stacks = append(p.stacks, index)
	}
	p.stacks = append(p.stacks, profile.EndOfStack)
	return int32(start)
}
