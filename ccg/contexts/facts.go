package contexts

import "ccgview/ccg"

// Facts is what a profile tells of contexts beside their stacks. The code's own contexts answer as if there were nothing
// to tell, so that those who ask need not know which they have.
type Facts interface {
	// Has reports whether context i has a trait.
	Has(i int, trait Trait) bool
	// Averages are the lifetime of context i in seconds, and its accesses per byte and second.
	Averages(i int) (lifetime, density *float32)
	// TellsLiveBytes reports whether the contexts are from a run that was long enough.
	TellsLiveBytes() bool
	// IsAsCompiled reports whether they are followed through code that has its compiler's contexts, and none matched anew.
	IsAsCompiled() bool
	// Gap says whether the compiler can match a frame.
	Gap(frame ccg.Frame) Gap
	// Location is where the profile puts a frame, if it has that frame.
	Location(frame ccg.Frame) (ccg.Location, bool)
}

// noFacts is the [Facts] of trimmed contexts.
type noFacts struct{}

func (noFacts) Has(int, Trait) bool                       { return false }
func (noFacts) Averages(int) (lifetime, density *float32) { return nil, nil }
func (noFacts) TellsLiveBytes() bool                      { return false }
func (noFacts) IsAsCompiled() bool                        { return false }
func (noFacts) Gap(ccg.Frame) Gap                         { return NoGap }
func (noFacts) Location(ccg.Frame) (ccg.Location, bool)   { return ccg.Location{}, false }

// Trait is a way in which a measured context differs from what the compiler made of it.
type Trait uint8

const (
	// Withheld is for a context that the compiler is told is not cold, whatever was measured.
	Withheld Trait = iota
	// Loose is for one that allocates where the code has no call, so that it has the nearest one, or a stand-in.
	Loose
	// AtStandIn is for a loose one that has no call nearby either.
	AtStandIn
	// Disputed is for one that is cold in the run that the compiler goes by, and not in another.
	Disputed
	// CompiledAsOtherKind is for one that the thresholds give another kind than the code has for it.
	CompiledAsOtherKind
)

// Gap says why the compiler found no call for a frame of the profile.
type Gap uint8

const (
	// NoGap means that the code has the frame.
	NoGap Gap = iota
	// NoLine means that the frame has line or column 0, or a line above the function's first.
	NoLine
	// Moved means that the function's calls stand elsewhere than when it was profiled.
	Moved
	// Absent means that the code has no such call.
	Absent
	// Looped means that the call was a recursion, and has become a loop.
	Looped
	// Merged means that the optimizer has made one call of several, and the profiled build had not.
	Merged
	// InCoroutine means that the frame is in a part of a coroutine, which gets its name only after matching.
	InCoroutine
)

// IsNeverMatched reports whether the gap is in the profile's frame, and so stays however the code is compiled.
func (g Gap) IsNeverMatched() bool { return g == NoLine || g == InCoroutine }
