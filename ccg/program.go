package ccg

import (
	"fmt"
	"slices"
	"strconv"
)

// Kind says which sorts of context reach a place. As a hint it is Cold,
// NotCold or None.
type Kind uint8

// The values are LLVM's, and Mixed is the union of the two before it.
const (
	None Kind = iota
	NotCold
	Cold
	Mixed
)

var kindNames = [...]string{"none", "notcold", "cold", "mixed"}

func (k Kind) String() string { return kindNames[k] }

// MarshalText makes a Kind read as its name in JSON.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads what MarshalText wrote.
func (k *Kind) UnmarshalText(name []byte) error {
	number := slices.Index(kindNames[:], string(name))
	if number < 0 {
		return fmt.Errorf("there is no kind %q", name)
	}
	*k = Kind(number)
	return nil
}

// Indexes into the tables of a [Program].
type (
	// FuncID indexes Program.Functions.
	FuncID int32
	// CallID indexes Program.Calls.
	CallID int32
	// ContextID indexes Program.Contexts. LLVM's id of that context is one more.
	ContextID int32
	// Frame indexes Program.StackIDs.
	Frame uint32
)

// The absence of an index.
const (
	NoFunc    FuncID    = -1
	NoCall    CallID    = -1
	NoContext ContextID = -1
)

// Origin says what a Program was made from.
type Origin uint8

const (
	// FromModule is one IR module, as opt and full LTO see it.
	FromModule Origin = iota
	// FromSummaries is a ThinLTO link.
	FromSummaries
	// FromProfile is a prediction from measured stacks.
	FromProfile
	// FromBinary is the machine code of a linked program.
	FromBinary
)

// Program is the functions and calls that contexts run through, and all that
// cloning looks at. Nothing in this package changes one.
type Program struct {
	Origin Origin
	// LLVM is the major version that produced the code, or 0 if that is not known. Of several it is the
	// newest, which the linker must have too. OldestLLVM is the oldest that has to read the profile.
	LLVM, OldestLLVM int
	// Functions are in the order in which LLVM visits them.
	Functions []Function
	// Calls holds the allocations, the calls that have stack ids, the tail calls,
	// and any others that a measured stack may run through. Those of one
	// function are in the order in which LLVM visits them.
	Calls []Call
	// Contexts are grouped by allocation, in the order in which LLVM numbers them.
	Contexts []Context
	// StackIDs gives LLVM's stack id of each Frame. No id appears twice.
	StackIDs []uint64
	// Recursions has the frames of each call of a function by itself, as a profile saw them. The optimizer
	// may have turned one into a jump, which stays in its copy. Only a program that a profile was bound to has any.
	Recursions [][]Frame
	// MergedInto gives, for the frame of a call that the optimizer merged with another, the frame that
	// the result has kept. Both go wherever that call goes. Only a program that a profile was bound to has any.
	MergedInto map[Frame]Frame
	// FileNames gives, by path, the shorter name that the compiler had for a source file, and prints in its remarks.
	FileNames map[string]string
}

// Function is a definition, or a declaration that some call names.
type Function struct {
	// Name is the linkage name, or empty if only the GUID is known.
	Name string
	// GUID may be 0 when Name is set.
	GUID uint64
	// Aliases are the function's other names.
	Aliases []string
	// AliasGUIDs has an entry for each alias, in a program from summaries.
	AliasGUIDs []uint64
	// File and Line say where it is defined, if that is known.
	File string
	Line uint32
	// BodyLine has its opening brace. Only code knows it.
	BodyLine uint32
	// Dead says that the linker drops the function. It is in the graph, as in
	// LLVM, but no code is made for it or its clones.
	Dead bool
	// External says that the inputs are known not to hold its body.
	External bool
	// Shared says that it is a small inline function, so that each module that calls it inlines a copy of its own.
	Shared bool
	// Copying says whether it can be cloned.
	Copying Copying
}

// Symbol is the linkage name, or the GUID in hex for a nameless function.
func (f *Function) Symbol() string {
	if f.Name == "" {
		return "0x" + strconv.FormatUint(f.GUID, 16)
	}
	return f.Name
}

// CopyName is LLVM's name for a copy of a function. Copy 0 is the original.
func CopyName(name string, copyNumber int32) string {
	if copyNumber == 0 {
		return name
	}
	return name + ".memprof." + strconv.Itoa(int(copyNumber))
}

// Call is one call instruction, or one promoted target of an indirect call.
type Call struct {
	// Func holds the call.
	Func FuncID
	// Callee has aliases resolved. It is NoFunc for an indirect call, and for
	// an allocation whose allocator is not known.
	Callee FuncID
	// Alias is 0, or one more than the index in the callee's Aliases of the
	// name that the call uses.
	Alias uint16
	// Hint is set on an allocation that was hinted when the profile was
	// matched. Such a call has no contexts and stays out of the graph.
	Hint  Kind
	Flags CallFlags
	// Stack is the call's own frame and those it was inlined through, innermost
	// first, as its MemProf metadata lists them. The pass sees no other frames.
	// Summaries keep none for allocations and tail calls.
	Stack []Frame
	// Source is where the call and those it was inlined through are, innermost
	// first, if that is known. A call that lost its Stack still has this.
	Source []Location
	// Trace is the frames by which a profile knows the call, where those are not its
	// Stack. Only a program that a profile was bound to has it.
	Trace []Frame
}

// Frames are those that a measured stack has where it runs through the call.
func (c *Call) Frames() []Frame {
	if c.Trace != nil {
		return c.Trace
	}
	return c.Stack
}

// CallFlags are the facts about a call that are true or false.
type CallFlags uint32

const (
	// Tail marks a call that may leave no frame of its function on the stack.
	Tail CallFlags = 1 << iota
	// Invoke marks an invoke instruction; LLVM's remarks name the opcode.
	Invoke
	// Promoted marks a direct call that stands for one target of an indirect one.
	Promoted
	// Foreign marks a call through an alias that another module defines; LLVM's remarks then name the alias.
	Foreign
	// New marks a call of an operator new that has a hinted form.
	New
	// NoBuiltin marks such a call that is not a new-expression, which the optimizer must leave alone.
	NoBuiltin
	// Ambiguous marks an allocation that had both kinds of context when the profile was matched.
	Ambiguous
	// Unoptimized marks a call in a function that was compiled with -O0 or optnone.
	Unoptimized
	// Unpromotable marks a Promoted call whose target the caller's backend cannot see, so that it stays indirect.
	Unpromotable
	// Shadowed marks a call whose module has its own inlinable copy of the callee, which does not prevail.
	Shadowed
	// Imported marks a call into another binary, which no link can redirect. Its Callee is External, or else NoFunc.
	Imported
	// Unwound marks an invoke that inlining seems to have made of a plain call in the profiled binary.
	Unwound
	// RewrittenEarly marks an Ambiguous allocation that is made to pass that hint before it is cloned.
	RewrittenEarly
	// PassesCold and PassesNotCold mark a call of a hinted operator new that MemProf has no say in, as when the source
	// passes its own hint. It has both if that hint is no constant.
	PassesCold
	// PassesNotCold is the counterpart of PassesCold for a hint that is not cold.
	PassesNotCold
	// ImportsAmongShadows marks a call of a function that the backend imports and inlines, into
	// a module with its own copy of an inline function that is called there. That copy does not prevail.
	ImportsAmongShadows
	// ImportsWithoutTargets marks such a call too, into a module that knows none of the profiled
	// targets of the function's indirect calls. Those stay indirect in the inlined copy.
	ImportsWithoutTargets
)

// PassesHint has the flags of a call that passes its own hint.
const PassesHint = PassesCold | PassesNotCold

// Location is a place in the source.
type Location struct {
	// Function is the symbol of the function whose text is there, or empty.
	Function     string
	File         string
	Line, Column uint32
	// FunctionLine is where that function starts, from which a profile counts its lines.
	FunctionLine uint32
	// Relative says that Line counts from the function's first line, which is
	// all that a profile records.
	Relative bool
}

// Context is one call stack that leads to an allocation, perhaps trimmed.
type Context struct {
	Alloc CallID
	// Kind is Cold or NotCold.
	Kind Kind
	// Callers are the frames above the allocation's own Stack, innermost first.
	Callers []Frame
	// Sizes has an entry for each full context that this one stands for, if
	// sizes were recorded.
	Sizes []Size
}

// Size is the bytes that one full context allocated.
type Size struct {
	// Hash is the full context hash, or 0 if it is not known.
	Hash  uint64
	Bytes uint64
}

// Bytes is the sum of the context's sizes.
func (c *Context) Bytes() uint64 {
	var sum uint64
	for _, size := range c.Sizes {
		sum += size.Bytes
	}
	return sum
}
