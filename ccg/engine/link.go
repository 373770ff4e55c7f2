package engine

import (
	"slices"

	"ccgview/ccg"
)

// linkOptions say what the code cannot: how it will be linked.
type linkOptions struct {
	NoBuiltin    bool `json:"optimize-nobuiltin-hot-cold-new-new" help:"the link also hints direct calls of operator new"`
	Existing     bool `json:"optimize-existing-hot-cold-new" help:"the link changes hints that are already passed, as full LTO needs"`
	InlineAtLink bool `json:"inline-at-link" help:"the link inlines more than the compiler did, as with a raised inline threshold"`
}

// overcome are the flags of calls that lose no hint in such a link.
func (o linkOptions) overcome() (flags ccg.CallFlags) {
	if o.NoBuiltin {
		flags |= ccg.NoBuiltin
	}
	if o.Existing {
		flags |= ccg.RewrittenEarly
	}
	return flags
}

// applyLinkOptions takes those flags out of the analysis's program.
func (a *analysis) applyLinkOptions() {
	flags := a.options.overcome()
	if flags == 0 {
		return
	}
	program := *a.program
	program.Calls = slices.Clone(program.Calls)
	for i := range program.Calls {
		program.Calls[i].Flags &^= flags
	}
	if a.program = &program; a.measured != nil {
		a.measured = a.measured.Onto(&program, nil)
	}
}
