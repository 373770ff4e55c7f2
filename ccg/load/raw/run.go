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
	for _, r := range runs {
		for _, c := range r.contexts {
			all.contexts = append(all.contexts, profile.Context{Stack: int32(len(all.stacks)) + c.Stack, Counters: c.Counters})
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
	dumps   int
}

const addressSize = 8

// addStack adds a list of addresses, and returns where it starts. All stacks
// together are claimed to have no more than so many words.
func (p *process) addStack(data []byte, claimed uint64) int32 {
	start, count := len(p.stacks), len(data)/addressSize
	if start+count >= cap(p.stacks) {
		p.stacks = wire.Grow(p.stacks, count+1, claimed)
	}
	p.stacks = p.stacks[:start+count+1]
	stack := p.stacks[start:]
	for i := p.indexOf.GetEach(stack[:count], data); i < count; i += p.indexOf.GetEach(stack[i:count], data[i*addressSize:]) {
		address := binary.LittleEndian.Uint64(data[i*addressSize:])
		p.indexOf.Put(address, int32(len(p.addresses)))
		p.addresses = append(p.addresses, address)
	}
	stack[count] = profile.EndOfStack
	return int32(start)
}

// summed adds up the dumps of a process, which starts its counters afresh after each.
func (p *process) summed() run {
	if p.dumps == 1 {
		return p.run
	}
	sums := run{segments: p.segments, addresses: p.addresses}
	byStack := map[string]int{}
	var key []byte
	for _, c := range p.contexts {
		stack := p.stack(&c)
		key = key[:0]
		for _, index := range stack {
			key = binary.AppendUvarint(key, uint64(index))
		}
		i, known := byStack[string(key)]
		if !known {
			i, byStack[string(key)] = len(sums.contexts), len(sums.contexts)
			sums.contexts = append(sums.contexts, profile.Context{Stack: int32(len(sums.stacks))})
			sums.stacks = append(append(sums.stacks, stack...), profile.EndOfStack)
		}
		sum := &sums.contexts[i]
		sum.Count += c.Count
		sum.Bytes += c.Bytes
		sum.Lifetime += c.Lifetime
		sum.Density += c.Density
	}
	return sums
}
