package machine

import (
	"slices"
	"sort"

	"ccgview/ccg"
	"ccgview/ccg/built"
	"ccgview/ccg/internal/allocator"
	"ccgview/ccg/load/elfbin"
)

// body is a routine, with what the search has found in it.
type body struct {
	elfbin.Routine
	names []built.Name
	// callee is what a call of it is.
	callee callee
	calls  []call
	// settings and incoming are by the address of a call. They have the instructions that give
	// it its hint, and those that lead into the code that it may share with other calls.
	settings map[uint64][]setting
	incoming map[uint64][]uint64
	// wanted says that a stack may run through it. If so, number is that of its function in the build.
	wanted bool
	number int32
}

// callee is a routine's index, or one of package built's values for something else.
type callee struct {
	routine         int32
	isNew, releases bool
	// argument is the position of the hint, or 0.
	argument uint8
}

type call struct {
	address uint64
	callee
	flags ccg.CallFlags
}

// calleeNamed tells the allocators from any other function.
func calleeNamed(names []string, otherwise int32) callee {
	c := callee{routine: otherwise}
	for _, name := range names {
		if allocator.Allocates(name) {
			c.routine, c.isNew = built.Allocator, c.isNew || allocator.IsNew(name)
			c.argument = max(c.argument, uint8(allocator.HintArgument(name)))
		}
		c.releases = c.releases || allocator.Releases(name)
	}
	return c
}

// scanner finds the calls in a binary's routines.
type scanner struct {
	binary   *elfbin.Binary
	routines []body
	// starts has the routines' addresses, which are searched for every call.
	starts []uint64
}

func newScanner(b *elfbin.Binary) *scanner {
	all := b.Routines()
	s := &scanner{b, make([]body, len(all)), make([]uint64, len(all))}
	for i, r := range all {
		s.routines[i], s.starts[i] = body{Routine: r, callee: calleeNamed(r.Names, int32(i))}, r.Start
	}
	return s
}

// around is the index of the routine that holds an address, or -1.
func (s *scanner) around(address uint64) int {
	at := sort.Search(len(s.starts), func(i int) bool { return s.starts[i] > address }) - 1
	if at < 0 || address-s.starts[at] >= s.routines[at].Size {
		return -1
	}
	return at
}

// scan lists the calls of some routines, and their jumps to other routines.
func (s *scanner) scan(from, to int) {
	for at := from; at < to; at++ {
		r := &s.routines[at]
		throughRegister := false
		for i := range s.binary.Instructions(&r.Routine, false) {
			if i.Flow == elfbin.Stop || (i.Flow != elfbin.Call && r.Holds(i.To)) {
				continue
			}
			throughRegister = throughRegister || i.ThroughRegister
			c := call{address: i.Address, callee: s.calleeAt(s.binary.Follow(i))}
			if i.Flow != elfbin.Call {
				c.flags = ccg.Tail
			}
			if !c.releases {
				r.calls = append(r.calls, c)
			}
		}
		if throughRegister {
			s.followRegisters(r)
		}
	}
}

func (s *scanner) calleeAt(target elfbin.Target) callee {
	if target == (elfbin.Target{}) {
		return callee{routine: built.Indirect}
	}
	if at := s.around(target.Address); at >= 0 && !target.Imported {
		return s.routines[at].callee
	}
	return calleeNamed([]string{target.Name}, built.Elsewhere)
}

// passesHintAt reports whether a call is of a hinted operator new. Among the allocators themselves, that proves nothing.
func (r *body) passesHintAt(c call) bool {
	return c.argument > 0 && r.callee.routine != built.Allocator
}

func (r *body) passesHint() bool { return slices.ContainsFunc(r.calls, r.passesHintAt) }
