package bitcode

import (
	"fmt"

	"ccgview/ccg"
	"ccgview/ccg/internal/allocator"
	"ccgview/ccg/load/code"
	"ccgview/ccg/load/code/meta"
	"ccgview/ccg/load/summary"
)

// role is what a record of a function's block means for the numbering of values and instructions.
type role uint8

const (
	unknownRole role = iota
	annotation       // no instruction
	statement        // an instruction without a value
	expression       // an instruction with one
	callRole         // has a value unless its type returns none
	locationRole
	sameLocationRole
)

// blockCount is the first record of a function.
const blockCount = 1

// The instructions that call.
const (
	instructionInvoke = 13
	instructionCall   = 34
	instructionCallBr = 57
)

// The other instructions that choose a block.
const instructionBr, instructionSwitch, instructionIndirectBr = 11, 12, 31

var roles = func() (roles [128]role) {
	for r, codes := range [...][]int{
		// The count of blocks, operand bundles, users of block addresses, and debug records.
		annotation: {blockCount, 55, 60, 61, 62, 63, 64, 65, 66},
		// Branches, returns, stores and fences.
		statement:        {10, instructionBr, instructionSwitch, 15, instructionIndirectBr, 36, 39, 44, 45, 48, 49},
		expression:       {2, 3, 6, 7, 8, 16, 19, 20, 23, 26, 27, 28, 29, 41, 43, 46, 47, 50, 51, 52, 56, 58, 59},
		callRole:         {instructionInvoke, instructionCall, instructionCallBr},
		locationRole:     {35},
		sameLocationRole: {33},
	} {
		for _, code := range codes {
			roles[code] = role(r)
		}
	}
	return roles
}()

// body is the state of reading one function.
type body struct {
	pendingBody
	// nextValue is the id that the next result gets. Operands count back from it.
	nextValue    uint64
	instructions uint64
	branches     uint32
	calls        []bodyCall
	// location is the last that was written.
	location   location
	subprogram nodeID
	copying    ccg.Copying
}

// bodyCall is a call whose metadata comes at the end of the function.
type bodyCall struct {
	callee      value
	flags       ccg.CallFlags
	attributes  code.Attributes
	instruction uint64
	at          int
	location    location

	callsite, memprof, prof nodeID
}

type location struct {
	line, column     uint64
	scope, inlinedAt nodeID
}

func (c *codeReader) readBody(b block) {
	if len(c.bodies) == 0 {
		c.corrupt("it has more bodies than functions")
		return
	}
	c.body, c.bodies = body{pendingBody: c.bodies[0], calls: c.body.calls[:0]}, c.bodies[1:]
	values, nodes := len(c.values), len(c.metadata.entries)
	if !c.spend(c.body.parameters) {
		return
	}
	c.values = append(c.values, make([]value, c.body.parameters)...)
	c.body.nextValue = uint64(len(c.values))
	if c.skips(summary.SymbolID(c.body.symbol)) {
		c.readOnlyNames(b)
	} else {
		c.scan(&b, c.instruction, c.bodyBlock)
	}
	c.finishBody()
	c.values, c.metadata.entries = c.values[:values], c.metadata.entries[:nodes]
}

// readOnlyNames stops at the first instruction. The metadata before it names the function, and those that were inlined into it.
func (c *codeReader) readOnlyNames(b block) {
	c.scan(&b, func(kind uint64, a *abbreviation) {
		c.skip(a)
		b.isAbandoned = kind != blockCount
	}, func(inner block) {
		if inner.id == blockMetadata {
			c.readMetadata(inner, true)
		}
	})
}

func (c *codeReader) bodyBlock(b block) {
	switch b.id {
	case blockConstants:
		c.readConstants(b)
		c.body.nextValue = uint64(len(c.values))
	case blockMetadata:
		c.readMetadata(b, false)
	case blockAttachments:
		c.readAttachments(b)
	}
}

func (c *codeReader) instruction(kind uint64, a *abbreviation) {
	f := &c.body
	if kind == instructionBr || kind == instructionSwitch || kind == instructionInvoke {
		f.branches++
	}
	switch roles[min(kind, uint64(len(roles)-1))] {
	case expression:
		f.nextValue++
		f.instructions++
	case statement:
		f.instructions++
		if kind == instructionIndirectBr {
			f.copying = ccg.ComputedGoto
		}
	case annotation:
	case callRole:
		c.call(kind, a)
		f.instructions++
		return
	case locationRole:
		c.record(kind, a, &c.r)
		f.location = location{c.r.at(0), c.r.at(1), nodeID(c.r.at(2)), nodeID(c.r.at(3))}
		f.locateCall()
		return
	case sameLocationRole:
		f.locateCall()
	default:
		c.refuse(fmt.Sprintf("a function has an instruction of kind %d, which LLVM 19 to 23 do not write", kind), rebuildAdvice)
	}
	c.skip(a)
}

// locateCall gives the last instruction its location, if it is a call.
func (f *body) locateCall() {
	if last := len(f.calls) - 1; last >= 0 && f.calls[last].instruction+1 == f.instructions {
		f.calls[last].location = f.location
	}
}

func (c *codeReader) call(kind uint64, a *abbreviation) {
	const tail, mustTail, hasMathFlags = 1 << 0, 1 << 14, 1 << 17
	r, f := &c.r, &c.body
	made := bodyCall{instruction: f.instructions, at: int(c.bit / 8)}
	c.record(kind, a, r)
	typeField := 2 // the callee follows it
	switch kind {
	case instructionCall:
		if r.at(1)&hasMathFlags != 0 {
			typeField++
		}
		if r.at(1)&(tail|mustTail) != 0 {
			made.flags = ccg.Tail
		}
	case instructionInvoke:
		made.flags, typeField = ccg.Invoke, 4
	default:
		typeField = 4 + int(min(r.at(3), uint64(len(r.values)))) // after the labels
	}
	if typeField+1 >= len(r.values) {
		c.corrupt("a call has no callee")
		return
	}
	operand := func(field int) value { return c.uncast(uint64(uint32(f.nextValue - r.at(field)))) }
	made.callee, made.attributes = operand(typeField+1), c.attributes(r.values[0])
	returnsValue := c.functionType(r.values[typeField]).returnsValue
	if made.callee.kind == globalValue {
		if argument := allocator.HintArgument(c.draft.Symbols[made.callee.n].Name); argument > 0 {
			if hint := operand(typeField + 2 + argument); hint.kind == integerValue {
				made.attributes |= code.Passing(uint8(hint.n))
			}
		}
	}
	if made.callee.kind == assemblyValue {
		f.copying = max(f.copying, ccg.Copying(made.callee.n))
	}
	if returnsValue {
		f.nextValue++
	}
	f.calls = append(f.calls, made)
}

// readAttachments reads records of kinds and nodes in pairs. One for an instruction starts with its number.
func (c *codeReader) readAttachments(b block) {
	f, calls := &c.body, c.body.calls
	c.walk(b, func(r *record) {
		pairs := r.values
		var call *bodyCall
		if len(pairs)%2 == 1 {
			for len(calls) > 0 && calls[0].instruction < pairs[0] {
				calls = calls[1:]
			}
			if len(calls) == 0 || calls[0].instruction != pairs[0] {
				return
			}
			call, pairs = &calls[0], pairs[1:]
		}
		for ; len(pairs) > 0; pairs = pairs[2:] {
			switch name, node := c.metadata.kinds[pairs[0]], nodeID(pairs[1]+1); {
			case call == nil && name == "dbg":
				f.subprogram = node
			case call == nil && name == "PGOFuncName":
				f.attributes |= code.NamedForPGO
			case call == nil:
			case name == "callsite":
				call.callsite = node
			case name == "memprof" && c.summarized:
				call.attributes |= code.Summarized
			case name == "memprof":
				call.memprof = node
			case name == "prof":
				call.prof = node
			}
		}
	}, nil)
}

// finishBody encodes the calls, and the metadata that they need while the function's own is at hand.
func (c *codeReader) finishBody() {
	f, to := &c.body, &c.attachments
	symbol := &c.draft.Symbols[f.symbol]
	symbol.Instructions, symbol.Branches, symbol.Copying = uint32(f.instructions), f.branches, f.copying
	symbol.Attachments = c.attach(f.attributes, func() { c.refer(to, meta.DebugField, f.subprogram) })
	for i := range f.calls {
		call := &f.calls[i]
		isReal := call.callee.kind != intrinsicValue && call.callee.kind != assemblyValue
		if !isReal && call.callsite == 0 && call.memprof == 0 {
			continue
		}
		attachments := c.attach(call.attributes, func() {
			if call.location.scope != 0 {
				to.Inline(meta.DebugField, func() { c.encodeLocation(to, call.location) })
			}
			c.refer(to, meta.MemProfField, call.memprof)
			c.refer(to, meta.CallsiteField, call.callsite)
			if call.callsite != 0 {
				c.refer(to, meta.ProfField, call.prof)
			}
		})
		c.calls = append(c.calls, code.Call{
			Caller: f.symbol, Callee: call.callee.symbol(), Flags: call.flags, At: call.at, Attachments: attachments,
		})
	}
	c.encodeWanted()
}
