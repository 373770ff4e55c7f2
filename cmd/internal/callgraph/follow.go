package callgraph

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Ending says at which hints the ways of running a context end. Zero means that there is no way.
type Ending uint8

// An ending is none, one or both of these.
const (
	NotCold Ending = 1 << iota
	Cold
)

// Delivery is what becomes of a context.
type Delivery struct {
	IsCold bool
	Ending Ending
}

const (
	cloneMark     = ".memprof."
	tailCallDepth = 5
)

var (
	cloneRemark    = regexp.MustCompile(`created clone (\S+)`)
	decisionRemark = regexp.MustCompile(`:(\d+):\d+: \w+ in clone (\S+) ` +
		`(?:assigned to call function clone|marked with memprof allocation attribute) (\S+)`)
)

// Follow runs each context, in the order of the module, through the clones
// that opt's remarks describe. A context starts in every copy of its outermost
// function, since its callers are not known.
func (m *Module) Follow(remarks string) (deliveries []Delivery) {
	f := follower{
		Module:    m,
		copies:    map[string][]string{},
		decided:   map[place]string{},
		holders:   map[uint64][]holder{},
		outermost: map[uint64]bool{},
	}
	f.indexFrames()
	f.readRemarks(remarks)
	for _, function := range m.Functions {
		for _, call := range function.Calls {
			for _, context := range call.Contexts {
				deliveries = append(deliveries, Delivery{context.Cold, f.follow(call, context.Stack)})
			}
		}
	}
	return deliveries
}

type follower struct {
	*Module
	// copies has the names of each function's clones.
	copies map[string][]string
	// decided has the callee or the hint that the remarks give a call.
	decided map[place]string
	holders map[uint64][]holder
	// outermost has the frames with which the stack of some call ends.
	outermost map[uint64]bool
}

// place is a call in one copy of a function.
type place struct {
	function string
	line     int
}

// holder is a call that has a frame, with its frames up to that one.
type holder struct {
	place
	call   *Call
	frames []uint64
}

// step is a call on the way, with the number of the context's frames that lie below it.
type step struct {
	place
	call  *Call
	below int
}

func (f *follower) indexFrames() {
	for _, function := range f.Functions {
		for i, call := range function.Calls {
			for depth, frame := range call.Stack {
				f.holders[frame] = append(f.holders[frame], holder{place{function.Name, i + 1}, call, call.Stack[:depth+1]})
				f.outermost[frame] = f.outermost[frame] || depth == len(call.Stack)-1
			}
		}
	}
}

func (f *follower) readRemarks(remarks string) {
	for _, match := range cloneRemark.FindAllStringSubmatch(remarks, -1) {
		f.copies[f.original(match[1])] = append(f.copies[f.original(match[1])], match[1])
	}
	for _, match := range decisionRemark.FindAllStringSubmatch(remarks, -1) {
		line, _ := strconv.Atoi(match[1])
		// A call may be assigned twice, and naming the original callee undoes nothing.
		if at := (place{match[2], line}); strings.Contains(match[3], cloneMark) || !strings.Contains(f.decided[at], cloneMark) {
			f.decided[at] = match[3]
		}
	}
}

func (f *follower) original(name string) string {
	name, _, _ = strings.Cut(name, cloneMark)
	return cmp.Or(f.Aliases[name], name)
}

func (f *follower) follow(allocation *Call, stack []uint64) (ending Ending) {
	todo, seen := f.starts(stack), map[step]bool{}
	for len(todo) > 0 {
		at := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if seen[at] {
			continue
		}
		seen[at] = true
		switch {
		case at.below > 0:
			todo = append(todo, f.next(at, stack[:at.below])...)
		case at.call == allocation && f.decided[at.place] == "cold":
			ending |= Cold
		case at.call == allocation:
			ending |= NotCold
		}
	}
	return ending
}

func (f *follower) starts(stack []uint64) (steps []step) {
	// A frame without a call cannot be redirected: below it the originals run.
	gap := slices.IndexFunc(stack, func(frame uint64) bool { return len(f.holders[frame]) == 0 })
	if gap >= 0 {
		// If that leaves half of an inlined call, the frame that was cut off rules the call out.
		for stack = stack[:gap]; len(stack) > 1 && !f.outermost[stack[len(stack)-1]]; {
			stack = stack[:len(stack)-1]
		}
	}
	for _, h := range f.holders[stack[len(stack)-1]] {
		if !endsWith(stack, h.frames) {
			continue
		}
		steps = append(steps, step{h.place, h.call, len(stack) - len(h.frames)})
		for _, clone := range f.copies[h.function] {
			if gap < 0 {
				steps = append(steps, step{place{clone, h.line}, h.call, len(stack) - len(h.frames)})
			}
		}
	}
	return steps
}

// next finds the calls with which the rest of a stack goes on from a call.
func (f *follower) next(from step, stack []uint64) (steps []step) {
	holders := f.holders[stack[len(stack)-1]]
	for _, entered := range f.entered(from, holders) {
		for _, h := range holders {
			if h.function == f.original(entered) && len(h.frames) == len(h.call.Stack) && endsWith(stack, h.frames) {
				steps = append(steps, step{place{entered, h.line}, h.call, len(stack) - len(h.frames)})
			}
		}
	}
	return steps
}

// entered lists the copies that a call leads into, through tail calls if none has one of the wanted calls.
func (f *follower) entered(from step, wanted []holder) (names []string) {
	if from.call.Callee == "" {
		for _, h := range wanted {
			names = append(names, h.function)
		}
		return names
	}
	isWanted := func(name string) bool {
		return slices.ContainsFunc(wanted, func(h holder) bool { return h.function == f.original(name) })
	}
	names = []string{f.callee(from.place, from.call)}
	for depth := 0; depth < tailCallDepth && !slices.ContainsFunc(names, isWanted); depth++ {
		names = f.tailCallees(names)
	}
	return names
}

func (f *follower) callee(at place, call *Call) string {
	return cmp.Or(f.decided[at], f.Aliases[call.Callee], call.Callee)
}

func (f *follower) tailCallees(names []string) (callees []string) {
	for _, name := range names {
		if function := f.byName[f.original(name)]; function != nil {
			for i, call := range function.Calls {
				if call.Tail && call.Callee != "" {
					callees = append(callees, f.callee(place{name, i + 1}, call))
				}
			}
		}
	}
	slices.Sort(callees)
	return slices.Compact(callees)
}

func endsWith(stack, frames []uint64) bool {
	return len(frames) <= len(stack) && slices.Equal(stack[len(stack)-len(frames):], frames)
}
