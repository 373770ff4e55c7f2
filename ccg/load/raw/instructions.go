package raw

import (
	"ccgview/ccg"
	"ccgview/ccg/internal/allocator"
	"ccgview/ccg/internal/tailcall"
	"ccgview/ccg/load/elfbin"
	"ccgview/ccg/load/machine"
	"ccgview/ccg/profile"
)

// instructions says what the binaries show of the calls in the stacks.
func (j *job) instructions(all *run) profile.Instructions {
	list := make([]profile.Instruction, 0, len(j.codes))
	continued := map[*code]bool{}
	for call, callee := range j.Stacks.Callees() {
		c := j.codes[call]
		if c.target.Address != 0 && c.module.guidOf(c.target) != callee && c.module.hasOneTailChain(c.target, callee) {
			// LLVM restores the frames that tail calls lost, and clones through them.
			instruction := c.instruction(elfbin.Target{})
			instruction.Callee = callee
			list, continued[c] = append(list, instruction), true
		}
	}
	for _, m := range j.modules {
		for _, c := range m.codes {
			if c.decoded && len(c.frames) > 0 && !continued[c] {
				list = append(list, c.instruction(c.target))
			}
		}
		if !m.HasCode() {
			list = append(list, j.allocations(all, m)...)
		}
	}
	return profile.SortInstructions(list)
}

func (c *code) instruction(target elfbin.Target) profile.Instruction {
	i := profile.Instruction{Place: profile.PlaceOf(c.frames)}
	if target.Imported {
		i.Flags |= ccg.Imported
	}
	if c.unwound {
		i.Flags |= ccg.Unwound
	}
	if c.landingPad != 0 {
		i.Flags |= ccg.Invoke
	}
	if guid, inStacks := c.module.functions[target.Address]; inStacks {
		i.Callee = guid
	} else if target.Name != "" {
		i.Callee, i.Name = profile.GUID(target.Name), target.Name
		if allocator.HasHintedForm(target.Name) {
			i.Flags |= ccg.New
		}
		if argument := allocator.HintArgument(target.Name); argument > 0 {
			i.Flags |= machine.HintAt(c.module.Binary, c.address, argument).AsFlags()
		}
	}
	return i
}

func (m *module) guidOf(target elfbin.Target) uint64 {
	if guid, inStacks := m.functions[target.Address]; inStacks {
		return guid
	}
	return profile.GUID(target.Name)
}

// hasOneTailChain reports whether exactly one chain of tail calls leads from a function to the one with a GUID.
func (m *module) hasOneTailChain(from elfbin.Target, to uint64) bool {
	jumpsOf := func(f elfbin.Target) []elfbin.Target {
		if _, known := m.jumps[f.Address]; !known && !f.Imported {
			m.jumps[f.Address] = m.TailCalls(f.Address)
		}
		return m.jumps[f.Address]
	}
	follow := func(jump elfbin.Target) (elfbin.Target, bool) { return jump, m.guidOf(jump) == to }
	return len(tailcall.Chains(from, tailcall.DefaultDepth, jumpsOf, follow)) == 1
}

// allocations is for a debug file without its binary: the runtime's frame below a call still names the allocator.
func (j *job) allocations(all *run, m *module) (list []profile.Instruction) {
	seen := map[[2]*code]bool{}
	for i := range all.contexts {
		call, below := j.innermost(all, &all.contexts[i])
		if call == nil || call.module != m || below == nil || seen[[2]*code{call, below}] {
			continue
		}
		seen[[2]*code{call, below}] = true
		if below.function != "" || below == outside {
			list = append(list, call.instruction(elfbin.Target{Name: below.function, Imported: below == outside}))
		}
	}
	return list
}

// innermost returns the first code of a context that has frames, and the one that it called. Either may be nil.
func (j *job) innermost(all *run, context *profile.Context) (call, below *code) {
	for at := context.Stack; all.stacks[at] != profile.EndOfStack; at++ {
		c := j.codes[all.stacks[at]]
		if len(c.frames) > 0 {
			return c, below
		}
		below = c
	}
	return nil, below
}
