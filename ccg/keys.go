package ccg

import (
	"crypto/md5"
	"encoding/binary"
	"fmt"
	"slices"
)

// Key names a call, a function or a context by GUIDs and stack ids. Unlike an index, it is
// the same under other options, in another order of files, and after edits to
// other functions.
type Key uint64

// String is 16 hex digits.
func (k Key) String() string { return fmt.Sprintf("%016x", uint64(k)) }

// with mixes one more number in. Keys are stored, so this must not change.
func (k Key) with(n uint64) Key {
	x := (uint64(k) ^ n) * 0x9e3779b97f4a7c15
	return Key(x ^ x>>32)
}

// Keys has the key of each call of a program.
type Keys struct {
	program *Program
	calls   []Key
	// functions is filled at its first use, since most commands need none.
	functions []Key
}

// NewKeys computes them all. Calls that nothing else tells apart are numbered in order.
func NewKeys(program *Program) *Keys {
	k := &Keys{program: program, calls: make([]Key, len(program.Calls))}
	allocates := make([]bool, len(program.Calls))
	for i := range program.Contexts {
		allocates[program.Contexts[i].Alloc] = true
	}
	seen := make(map[Key]uint64, len(program.Calls))
	// Allocations go first, so that the other calls at their place cannot renumber them.
	for _, allocations := range []bool{true, false} {
		for id := range program.Calls {
			if call := &program.Calls[id]; allocations == (allocates[id] || call.Hint != None || call.Flags&New != 0) {
				key := k.place(call)
				k.calls[id] = key
				if seen[key] > 0 {
					k.calls[id] = key.with(seen[key])
				}
				seen[key]++
			}
		}
	}
	return k
}

func (k *Keys) place(call *Call) Key {
	if frames := call.Frames(); len(frames) > 0 {
		return k.along(0, frames)
	}
	key := Key(0).with(k.guid(call.Func))
	if call.Callee != NoFunc {
		key = key.with(k.guid(call.Callee))
	}
	return key
}

func (k *Keys) guid(id FuncID) uint64 {
	f := &k.program.Functions[id]
	if f.GUID != 0 {
		return f.GUID
	}
	sum := md5.Sum([]byte(f.Name))
	return binary.LittleEndian.Uint64(sum[:])
}

func (k *Keys) along(key Key, frames []Frame) Key {
	for _, frame := range frames {
		key = key.with(k.program.StackIDs[frame])
	}
	return key
}

// Call is the key of a call or an allocation.
func (k *Keys) Call(id CallID) Key { return k.calls[id] }

// Frame is the key of a frame that has no call.
func (k *Keys) Frame(frame Frame) Key { return k.along(0, []Frame{frame}) }

// Context is the key of a trimmed context. That of a measured one is its full context hash.
func (k *Keys) Context(id ContextID) Key {
	context := &k.program.Contexts[id]
	return k.along(k.calls[context.Alloc], context.Callers).with(uint64(context.Kind))
}

// FindCall returns the call with a key, or NoCall.
func (k *Keys) FindCall(key Key) CallID { return CallID(slices.Index(k.calls, key)) }

// Function is the key of a function: its GUID, numbered on if several have it.
func (k *Keys) Function(id FuncID) Key { return k.ofFunctions()[id] }

// FindFunction returns the function with a key, or NoFunc.
func (k *Keys) FindFunction(key Key) FuncID { return FuncID(slices.Index(k.ofFunctions(), key)) }

func (k *Keys) ofFunctions() []Key {
	if k.functions == nil {
		seen := make(map[uint64]uint64, len(k.program.Functions))
		for id := range k.program.Functions {
			guid := k.guid(FuncID(id))
			k.functions = append(k.functions, Key(guid+seen[guid]))
			seen[guid]++
		}
	}
	return k.functions
}
