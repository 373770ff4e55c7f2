package main

import (
	"encoding/binary"
	"maps"
	"slices"
)

// emitter writes a function as nested regions. WebAssembly enters a loop only
// at its top. To get into the middle, as resuming does, the code sets a new
// local, pending, to the PC, and a switch at the top of each loop passes it on.
// Pending is 0 at all other times.
type emitter struct {
	*function
	out     []byte
	pending int
	// labels says where a branch to each open block leads, innermost last: to a segment, stays or unwind.
	labels []int
	// loopsOf lists the heads of the loops around each segment, outermost first.
	loopsOf [][]int
	next    []int // the segment that is written after each one
	// switched marks the segments that are reached through a switch.
	switched []bool
	// hasInnerSwitch says that pending is read again after the top of the function.
	hasInnerSwitch bool
}

func emitFunction(f *function) []byte {
	regions := nest(f)
	e := &emitter{function: f, pending: f.addLocal(typeI32)}
	e.survey(regions)

	e.out = binary.AppendUvarint(nil, uint64(f.groups))
	e.out = append(e.out, f.declarations...)
	for _, i := range f.prologue {
		e.out = append(e.out, i.code...)
	}
	if e.hasInnerSwitch {
		e.op(opLocalGet, localPC)
		e.op(opLocalSet, e.pending)
	}
	if f.unwinds {
		e.open(opBlock, unwind)
	}
	e.sequence(regions, 0, localPC)
	e.out = append(e.out, opUnreachable)
	if f.unwinds {
		e.close()
		e.out = appendConst(e.out, 1)
	}
	return append(e.out, opEnd)
}

func (e *emitter) survey(regions []region) {
	count := len(e.segments)
	e.loopsOf, e.next, e.switched = make([][]int, count), make([]int, count), make([]bool, count)
	var order []int
	var walk func(regions []region, loops []int)
	walk = func(regions []region, loops []int) {
		for _, r := range regions {
			if r.body == nil {
				e.loopsOf[r.head], order = loops, append(order, r.head)
			} else {
				walk(r.body, append(slices.Clip(loops), r.head))
			}
		}
	}
	walk(regions, nil)

	for at, index := range order {
		e.next[index] = stays
		if at+1 < len(order) {
			e.next[index] = order[at+1]
		}
		e.switched[index] = e.switched[index] || e.segments[index].resumable
		for _, target := range e.successors(index) {
			e.switched[target] = e.switched[target] || e.entry(index, target) != target
		}
	}
	for _, index := range order {
		e.hasInnerSwitch = e.hasInnerSwitch || (e.switched[index] && len(e.loopsOf[index]) > 0)
	}
}

// entry is where a jump has to branch to: the head of the outermost loop that it enters, or else its target.
func (e *emitter) entry(from, to int) int {
	for depth, head := range e.loopsOf[to] {
		if depth >= len(e.loopsOf[from]) || e.loopsOf[from][depth] != head {
			return head
		}
	}
	return to
}

// sequence writes regions one after another, each behind the end of a block that leads to it.
func (e *emitter) sequence(regions []region, first, pcLocal int) {
	for _, r := range slices.Backward(regions) {
		e.open(opBlock, r.head)
	}
	e.dispatch(regions, first, pcLocal)
	for _, r := range regions {
		e.close()
		if r.body == nil {
			e.segment(r.head)
			continue
		}
		e.open(opLoop, r.head)
		e.sequence(r.body, r.head, e.pending)
		e.close()
	}
}

// dispatch leads to the first segment if the PC is 0, and otherwise to the region that has the PC.
func (e *emitter) dispatch(regions []region, first, pcLocal int) {
	headFor := make(map[int]int)
	for _, r := range regions {
		r.each(func(index int) {
			if e.switched[index] {
				headFor[index] = r.head
			}
		})
	}
	for _, head := range headFor {
		if head != first {
			e.op(opLocalGet, pcLocal)
			e.open(opIf, stays)
			e.table(headFor, pcLocal)
			e.close()
			break
		}
	}
	if first != regions[0].head {
		e.op(opBr, e.depthOf(first))
	}
}

// table branches to the head for the PC's segment, and traps if there is none.
func (e *emitter) table(headFor map[int]int, pcLocal int) {
	segments := slices.Sorted(maps.Keys(headFor))
	low, high := e.segments[segments[0]].firstPC, len(e.segmentAt)
	if beyond := segments[len(segments)-1] + 1; beyond <= e.segmentAt[high-1] {
		high = e.segments[beyond].firstPC
	}
	e.open(opBlock, stays)
	e.op(opLocalGet, pcLocal)
	e.out = append(appendConst(e.out, low), opI32Sub)
	e.op(opBrTable, high-low)
	for _, index := range e.segmentAt[low:high] {
		depth := 0
		if head, found := headFor[index]; found {
			depth = e.depthOf(head)
		}
		e.out = binary.AppendUvarint(e.out, uint64(depth))
	}
	e.out = append(e.out, 0)
	e.close()
	e.out = append(e.out, opUnreachable)
}

func (e *emitter) segment(index int) {
	if e.switched[index] && e.hasInnerSwitch {
		e.setPending(0)
	}
	steps := e.segments[index].steps
	for at := 0; at < len(steps); at++ {
		s := steps[at]
		isConditionalJump := s.is(opIf, typeNone) && steps[at+1].target >= 0 && steps[at+2].op == opEnd
		switch {
		case isConditionalJump && e.entry(index, steps[at+1].target) == steps[at+1].target:
			e.op(opBrIf, e.depthOf(steps[at+1].target))
			at += 2
		case s.target == unwind:
			e.op(s.op, e.depthOf(unwind))
		case s.target != stays:
			e.jump(index, s.target, at == len(steps)-1)
		case s.opens():
			e.open(s.op, stays)
			e.out[len(e.out)-1] = byte(s.operand)
		case s.op == opEnd:
			e.close()
		default:
			e.out = append(e.out, s.code...)
		}
	}
	if e.segments[index].fallsThrough {
		e.jump(index, index+1, true)
	}
}

func (e *emitter) jump(from, to int, isLast bool) {
	entry := e.entry(from, to)
	if entry != to {
		e.setPending(e.segments[to].firstPC)
	}
	if !isLast || entry != e.next[from] {
		e.op(opBr, e.depthOf(entry))
	}
}

func (e *emitter) setPending(pc int) {
	e.out = appendConst(e.out, pc)
	e.op(opLocalSet, e.pending)
}

func (e *emitter) depthOf(target int) int {
	at := len(e.labels) - 1
	for e.labels[at] != target {
		at--
	}
	return len(e.labels) - 1 - at
}

func (e *emitter) op(op byte, operand int) {
	e.out = binary.AppendUvarint(append(e.out, op), uint64(operand))
}

func (e *emitter) open(op byte, target int) {
	e.out, e.labels = append(e.out, op, typeNone), append(e.labels, target)
}

func (e *emitter) close() {
	e.out, e.labels = append(e.out, opEnd), e.labels[:len(e.labels)-1]
}
