package profile

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/contexts"
)

// This file is for a caller that follows the stacks through some code on its own.

// Program is the code that the model is bound to, or else the profiled calls. It must not be changed.
func (m *Model) Program() *ccg.Program { return &m.program }

// Identity is a number under [Model.Identities] that context i keeps when the model is bound.
func (m *Model) Identity(i int) int { return int(m.contexts[i].context) }

// Identities is the limit of [Model.Identity].
func (m *Model) Identities() int { return len(m.profile.Contexts) }

// BindAt is [Model.Bind] for code that has the model's own frames, and whose allocation call is
// known for each context i. One with NoCall gets a stand-in. The code has the moved frames at other lines.
func (m *Model) BindAt(code *ccg.Program, moved []ccg.Frame, allocation func(i int) ccg.CallID) *Model {
	bound := &Model{
		spliced: m.spliced, profile: m.profile, repeats: m.repeats, program: *code, isCode: true,
		frameOf: m.frameOf, frames: slices.Clone(m.frames), codeCalls: len(code.Calls),
	}
	bound.program.Calls, bound.program.Functions = slices.Clip(code.Calls), slices.Clip(code.Functions)
	for _, frame := range moved {
		bound.frames[frame].gap = contexts.Moved
	}
	b := binder{forecast: m, bound: bound, standIns: map[ccg.CallID]ccg.CallID{}}
	contexts := slices.Clone(m.contexts)
	for i := range contexts {
		found := leaf{call: allocation(i)}
		if found.call == ccg.NoCall {
			found = b.standIn(contexts[i].alloc)
		} else {
			found.frames = len(code.Calls[found.call].Stack)
		}
		b.moveTo(&contexts[i], found)
	}
	bound.regroup(contexts, m)
	return bound
}
