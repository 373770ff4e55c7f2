// Package built holds what the readers find in a finished build: its functions and calls, or the plan that
// its thin link stored. These are plain data, which package audit follows a profile through.
package built

import (
	"fmt"

	"ccgview/ccg"
)

// Program is the part of a finished program that a profile can run through.
type Program struct {
	Functions []Function
	// Clones has the last clone of each function that has any. LLVM numbers them from 1.
	Clones []Name
	// HasHints says that some call, in the profile or not, passes a constant as its hint.
	HasHints bool
	// ColdValue is the highest value that the machine code passes for cold.
	ColdValue uint8
	// HasTCMalloc says that the allocator is google/tcmalloc, which takes only 0 for cold.
	HasTCMalloc bool
}

// Name is one copy of a function of the source. Copy 0 is the original.
type Name struct {
	// Function is a GUID.
	Function uint64
	Copy     int32
}

// Function is one body of code.
type Function struct {
	// Names starts with the function that the debug info describes. The others were folded into it.
	Names []Name
	Calls []Call
}

// Call is an instruction that calls a function, or jumps to one.
type Call struct {
	// Frames are innermost first, and there is at least one.
	Frames []Frame
	// Callee indexes the functions, unless it is Indirect, Allocator or Elsewhere.
	Callee int32
	// Flags may have ccg.Tail, ccg.Invoke and ccg.New.
	Flags ccg.CallFlags
	// Hint is what a call of operator new passes, and NoHint for any other.
	Hint ccg.Hint
}

// The callees that are no function of the build.
const (
	Indirect = -1 - iota
	// Allocator is operator new, malloc or one like them.
	Allocator
	// Elsewhere is a function that no stack has, such as one of a library.
	Elsewhere
)

// Frame is a place in a copy of a function.
type Frame struct {
	Name
	// Line and Column are 0 where the compiler made one call of several that differ in them.
	Line, Column uint32
	// FunctionLine is where the function starts, from which a profile counts.
	FunctionLine uint32
}

// MostCopies is far more than LLVM makes of one function. A plan needs room for all, so a name cannot be trusted beyond it.
const MostCopies = 1 << 14

// Validate checks all that the audit relies on.
func (p *Program) Validate() error {
	last := p.LastCopies()
	exists := func(n Name) bool { return n.Copy >= 0 && n.Copy <= last[n.Function] && n.Copy < MostCopies }
	for _, clone := range p.Clones {
		if !exists(clone) {
			return fmt.Errorf("the build has a clone with the number %d", clone.Copy)
		}
	}
	for i, f := range p.Functions {
		good := len(f.Names) > 0
		for _, name := range f.Names {
			good = good && exists(name)
		}
		for _, call := range f.Calls {
			good = good && len(call.Frames) > 0 && call.Callee >= Elsewhere && int(call.Callee) < len(p.Functions) && call.Hint.IsPassed()
			for _, frame := range call.Frames {
				good = good && exists(frame.Name)
			}
		}
		if !good {
			return fmt.Errorf("function %d of the build names something that does not exist", i)
		}
	}
	return nil
}

// LastCopies gives the number of the last clone of each function that has any, by its GUID.
func (p *Program) LastCopies() map[uint64]int32 {
	last := make(map[uint64]int32, len(p.Clones))
	for _, clone := range p.Clones {
		last[clone.Function] = clone.Copy
	}
	return last
}

// CloneCount is the number of function clones that were made, as far as the build shows.
func (p *Program) CloneCount() (count int) {
	for _, clone := range p.Clones {
		count += int(clone.Copy)
	}
	return count
}
