package main

import (
	"encoding/binary"
	"slices"
)

// Go's functions have this shape. The parameter, local 0, is the PC to start at.
//
//	block                     ;; left to unwind the stack; absent without calls
//	  loop                    ;; absent without jumps
//	    block ... block
//	      local.get 0  br_table
//	    end  segment 0
//	    end  segment 1 ...    ;; a jump is: i32.const PC  local.set 0  br loop
//	  end
//	  unreachable
//	end  i32.const 1
type function struct {
	declarations []byte // of the locals, without their count
	groups       int    // of declarations
	locals       int    // the parameter included
	prologue     []instruction
	unwinds      bool
	segmentAt    []int // by PC
	segments     []segment
}

// A segment runs from one target of the switch to the next. Each call ends one.
type segment struct {
	steps   []step
	firstPC int
	// resumable says that the runtime may enter the function here.
	resumable    bool
	fallsThrough bool
}

// step is an instruction. A branch that leaves its segment has a target.
type step struct {
	instruction
	target int // a segment, stays or unwind
}

const (
	stays  = -1
	unwind = -2

	localPC = 0
	localSP = 1
)

// plain makes a step that is no branch.
func plain(op byte, operands ...int) step {
	s := step{instruction{op: op, code: []byte{op}}, stays}
	for _, s.operand = range operands {
		s.code = binary.AppendUvarint(s.code, uint64(s.operand))
	}
	return s
}

func (f *function) addLocal(valueType byte) (index int) {
	f.declarations = append(slices.Clip(f.declarations), 1, valueType)
	f.groups++
	f.locals++
	return f.locals - 1
}

// successors are the segments that can run right after one.
func (f *function) successors(index int) (targets []int) {
	for _, s := range f.segments[index].steps {
		if s.target >= 0 {
			targets = append(targets, s.target)
		}
	}
	if f.segments[index].fallsThrough {
		targets = append(targets, index+1)
	}
	return targets
}

// parseFunction returns nil for a function of another shape.
func parseFunction(body []byte) (*function, error) {
	r := &reader{data: body}
	f := &function{groups: r.number(), locals: 1}
	declarations := r.data
	for group := 0; group < f.groups && r.more(); group++ {
		f.locals += r.number()
		r.byte()
	}
	f.declarations = declarations[:len(declarations)-len(r.data)]
	var code []instruction
	for r.more() {
		if i := r.instruction(); i.op != opNop {
			code = append(code, i)
		}
	}
	if r.err != nil {
		return nil, r.err
	}

	first := slices.IndexFunc(code, instruction.opens)
	table := slices.IndexFunc(code, func(i instruction) bool { return i.op == opBrTable })
	if first < 0 || table <= first || !code[table-1].is(opLocalGet, localPC) {
		return nil, nil
	}
	f.prologue, f.segmentAt = code[:first], code[table].labels()
	f.segments = make([]segment, f.segmentAt[len(f.segmentAt)-1]+1)
	for pc, index := range slices.Backward(f.segmentAt) {
		f.segments[index].firstPC = pc
	}

	opened := code[first : table-1]
	if len(opened) < len(f.segments) || slices.ContainsFunc(opened, func(i instruction) bool { return !i.opens() }) {
		return nil, nil
	}
	outer := opened[:len(opened)-len(f.segments)]
	f.unwinds = len(outer) > 0 && outer[0].op == opBlock
	if !f.cut(code[table+2:], outer) {
		return nil, nil
	}
	return f, nil
}

// cut fills the segments. Outer holds the unwinding block and the loop, where there are such.
func (f *function) cut(code, outer []instruction) bool {
	index, depth := 0, 0
	for _, i := range code {
		s := &f.segments[index]
		target := stays
		switch {
		case i.op == opEnd && depth == 0:
			if index++; index == len(f.segments) {
				s.steps = append(s.steps, plain(opUnreachable))
				return true
			}
			s.fallsThrough = len(s.steps) == 0 || !slices.Contains([]byte{opBr, opReturn, opUnreachable}, s.steps[len(s.steps)-1].op)
			continue
		case i.op == opEnd:
			depth--
		case i.opens():
			depth++
		case i.op == opBrTable:
			return false
		case (i.op == opBr || i.op == opBrIf) && i.operand >= depth:
			// The blocks of the later segments are still open.
			beyond := i.operand - depth - (len(f.segments) - 1 - index)
			if beyond < 0 || beyond >= len(outer) {
				return false
			}
			target = unwind
			if outer[len(outer)-1-beyond].op == opLoop {
				pc, isJump := s.takeJump()
				if !isJump || i.op != opBr {
					return false
				}
				target = f.segmentAt[min(pc, len(f.segmentAt)-1)]
			}
		}
		s.steps = append(s.steps, step{i, target})
	}
	return false
}

// takeJump removes the last two steps if they set the PC.
func (s *segment) takeJump() (pc int, found bool) {
	at := len(s.steps) - 2
	if at < 0 || s.steps[at].op != opI32Const || !s.steps[at+1].is(opLocalSet, localPC) {
		return 0, false
	}
	pc, s.steps = s.steps[at].operand, s.steps[:at]
	return pc, true
}

// markResumable finds where the runtime can send a goroutine: to the start,
// behind a call, and after a recovered panic to the call that runs the deferred ones.
func (f *function) markResumable() {
	f.segments[0].resumable = true
	for index := range f.segments {
		steps := f.segments[index].steps
		if len(steps) < 3 || steps[len(steps)-1].target != unwind {
			continue
		}
		f.segments[index+1].resumable = true
		// That call has no arguments, so its segment starts by making room for the return address.
		if steps[0].is(opLocalGet, localSP) && steps[1].is(opI32Const, 8) && steps[2].op == opI32Sub {
			f.segments[index].resumable = true
		}
	}
}
