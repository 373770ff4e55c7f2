package ccg

import (
	"fmt"
	"runtime"

	"ccgview/ccg/internal/group"
)

// Stage is one step of the pass. A graph is named after the last one it went through.
type Stage uint8

// The stages, in order.
const (
	Built Stage = iota
	Matched
	Resolved
	Cloned
	Merged
	Assigned
)

var stageNames = [...]struct{ ours, llvm string }{
	Built:    {"built", "prestackupdate"},
	Matched:  {"matched", "poststackupdate"},
	Resolved: {"resolved", "postbuild"},
	Cloned:   {"cloned", "cloned"},
	Merged:   {"merged", "aftermerge"},
	Assigned: {"assigned", "clonefuncassign"},
}

// stages is the whole algorithm: the constructor of LLVM's CallsiteContextGraph, and from Cloned on its
// method process. Each step has a file of its own, and its comment names its counterpart in LLVM.
var stages = [...][]func(*pass){
	Built:    {buildGraph},
	Matched:  {matchCalls, repairLargestContexts},
	Resolved: {resolveCallees, markBackEdges},
	Cloned:   {cloneForAllocations, sweepEmptyEdges},
	Merged:   {mergeClones, closeHistory},
	Assigned: {assignFunctions, writePlan, foldLikeCopies, dropUnappliedTails, findSlips, cutDanglingCalls},
}

func (s Stage) String() string { return stageNames[s].ours }

// LLVMName is the name of LLVM's DOT file for the stage.
func (s Stage) LLVMName() string { return stageNames[s].llvm }

// ParseStage finds a stage by our name or LLVM's.
func ParseStage(name string) (Stage, bool) {
	for s, names := range stageNames {
		if name == names.ours || name == names.llvm {
			return Stage(s), true
		}
	}
	return 0, false
}

// Observer watches a run. Either function may be nil, and neither changes the
// result. The graph goes on changing: keep a [Graph.Snapshot], not the graph.
type Observer struct {
	// Stage is called after each stage.
	Stage func(*Graph)
	// Move is called after each move of contexts to a clone.
	Move func(*Graph, Move)
}

// Result is the final graph and what it means for the code.
type Result struct {
	Graph *Graph
	Plan  *Plan
	// Causes has, for each of the plan's clones, why the node exists that found no place in the earlier copies.
	Causes []Cause
	// Slips are in the order of their calls and copies. A copy of a call has at most one.
	Slips []Slip
}

// Run clones a program. It fails only if the program's tables don't fit
// together, with [ErrTooLarge], or if Options.Verify is set and finds a fault.
func Run(program *Program, options Options, observer Observer) (*Result, error) {
	p := &pass{Graph: &Graph{Program: program, Options: options}, observer: observer}
	if err := p.runThrough(Assigned); err != nil {
		return nil, err
	}
	if options.Verify {
		if err := p.plan.Validate(program); err != nil {
			return nil, fmt.Errorf("the plan is wrong: %w", err)
		}
	}
	return &Result{Graph: p.Graph, Plan: p.plan.Plan, Causes: p.cloneCauses, Slips: p.slips}, nil
}

// GraphAt runs the pass only as far as a stage.
func GraphAt(program *Program, options Options, last Stage) (*Graph, error) {
	p := &pass{Graph: &Graph{Program: program, Options: options}}
	if err := p.runThrough(last); err != nil {
		return nil, err
	}
	return p.Graph, nil
}

func (p *pass) runThrough(last Stage) error {
	if err := p.Program.Validate(); err != nil {
		return err
	}
	for stage, steps := range stages[:last+1] {
		p.running = Stage(stage)
		for _, step := range steps {
			step(p)
			if p.refusal != nil {
				return p.refusal
			}
		}
		p.Stage = p.running
		if p.Options.Verify {
			if err := p.Verify(); err != nil {
				return fmt.Errorf("the %s graph is wrong: %w", p.Stage, err)
			}
		}
		if p.observer.Stage != nil {
			p.observer.Stage(p.Graph)
		}
	}
	return nil
}

// pass is the graph, and what its stages hand on to later ones.
type pass struct {
	*Graph
	observer Observer
	running  Stage
	// refusal ends the run after the step that sets it.
	refusal error
	// makesAllNodes lets a test compare a run with one that skips nothing.
	makesAllNodes bool

	frameNode []NodeID // by Frame; 0 if no context has the frame
	callNode  []NodeID // by CallID; the node whose first call it is
	sites     []NodeID // the nodes that were given calls, callers first
	// callsOf has each function's calls that have contexts or stack ids.
	callsOf group.Table[CallID]
	// restoredTails are the nodes that were made for tail calls, by function.
	restoredTails map[FuncID][]NodeID
	// tailOnly are the functions that have no other nodes, in the order in which they got their first.
	tailOnly     []FuncID
	framedTails  map[CallID]CallID
	hasSizes     bool   // whether any context has
	repeated     []bool // by Frame; whether some context has it twice
	history      history
	ties         ties
	important    importance
	allocationOf []int32      // by ID; a position in Allocations
	causes       table[Cause] // by clone, from firstClone on
	firstClone   NodeID
	calleeCopy   []int32         // by node; the copy that its calls go to, or unassigned: LLVM's CallsiteToCalleeFuncCloneMap
	skipped      map[NodeID]skip // by original
	plan         PlanBuilder
	cloneCauses  []Cause // beside plan.Clones
	slips        []Slip

	walk
	move          Move  // the one under way
	moving, taken batch // buffers
}

// isThinLink reports whether LLVM works on summaries, and not on the instructions themselves.
func (p *pass) isThinLink() bool { return p.Program.Origin == FromSummaries }

// walk is what the recursive traversals share.
type walk struct {
	depth int
	held  []EdgeID
}

// descend and ascend bracket a level of recursion. Yielding unwinds the host's
// stack under WebAssembly, where a few thousand frames would overflow it.
func (w *walk) descend() {
	w.depth++
	if w.depth%512 == 0 {
		runtime.Gosched()
	}
}

func (w *walk) ascend() { w.depth-- }

// hold copies one of n's lists of edges, to be read while the list changes.
// Lists are released in the reverse order.
func (p *pass) hold(n NodeID, s side) []EdgeID {
	start := len(p.held)
	for e := range p.incident(n, s) {
		p.held = append(p.held, e)
	}
	return p.held[start:]
}

func (w *walk) release(edges []EdgeID) { w.held = w.held[:len(w.held)-len(edges)] }
