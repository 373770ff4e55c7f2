// Package explain says why a replay ends as it does. It gives a reason and a
// place to each cold context that misses its hint and each other one that gets
// it, ranks those places, and says what the program would be without one.
package explain

import (
	"sync"

	"ccgview/ccg"
	"ccgview/ccg/internal/cores"
	"ccgview/ccg/replay"
)

// Findings is a replay with its reasons. It is not safe for concurrent use.
type Findings struct {
	*replay.Replay
	// Graph is the final one of LLVM's pass, or nil if the plan came from elsewhere.
	Graph *ccg.Graph
	// Allocations are in the order of their calls.
	Allocations []Allocation
	// Obstacles are ranked by the bytes that they cost.
	Obstacles []Obstacle
	// Climber cuts stacks into calls.
	Climber *replay.Climber
	// Keys computes the keys at its first call.
	Keys func() *ccg.Keys
	// Parts numbers the functions so that nothing decided under one number, with
	// or without its obstacles, changes what happens under another.
	Parts func() []int32
	// HintedThroughUnwound sums the hinted contexts that are cloned through a call
	// that is likely to lose its metadata. Only the compiled code can say for sure.
	HintedThroughUnwound func() replay.Tally

	pass       *ccg.Result
	obstacleOf []int32 // by FateID
	uncopyable func() []Obstacle
	knownPaths map[ccg.CallID][]replay.Path
	knownHops  int
	built      *built
	planned    *Planned
}

// Explain finds the reasons for a replay. Pass is the run that made its plan, or nil.
func Explain(r *replay.Replay, pass *ccg.Result) *Findings {
	return explain(&Findings{Replay: r, pass: pass})
}

func explain(f *Findings) *Findings {
	r, pass := f.Replay, f.pass
	f.Climber = r.NewClimber(r.Options)
	f.Keys = sync.OnceValue(func() *ccg.Keys { return ccg.NewKeys(r.Program) })
	f.Parts = sync.OnceValue(f.findParts)
	f.uncopyable = sync.OnceValue(f.uncopyableObstacles)
	if pass != nil {
		f.Graph = pass.Graph
	}
	f.HintedThroughUnwound = sync.OnceValue(f.hintedThroughUnwound)
	cores.Both(f.findObstacles, f.sumAllocations) // That saves 4% of the wait for a summary with 10,000 obstacles.
	return f
}

// NoObstacle is the number of the obstacle of a context that needs no reason.
const NoObstacle = -1

// ObstacleOf is the index in Obstacles of what is amiss with a context, or NoObstacle.
func (f *Findings) ObstacleOf(id replay.FateID) int32 { return f.obstacleOf[id] }

// ContextKey is the full context hash of a measured context, or the key of a trimmed one.
func (f *Findings) ContextKey(id replay.FateID) ccg.Key {
	if f.Contexts.IsTrimmed() {
		return f.Keys().Context(ccg.ContextID(id))
	}
	key := ccg.Key(f.Measured.Model.Stacks().Hash(f.ContextOf(id)))
	// The repeats of a stack stand together, and are numbered on from its hash.
	for repeat := id; f.Fates[repeat].Repeat && f.ContextOf(repeat) == f.ContextOf(id); repeat-- {
		key++
	}
	return key
}
