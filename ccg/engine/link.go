package engine

import (
	"slices"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/view"
)

// linkOptions say what the code cannot: how it will be linked.
type linkOptions struct {
	NoBuiltin    bool `json:"optimize-nobuiltin-hot-cold-new-new" help:"the link also hints direct calls of operator new"`
	Existing     bool `json:"optimize-existing-hot-cold-new" help:"the link changes hints that are already passed, as full LTO needs"`
	InlineAtLink bool `json:"inline-at-link" help:"the link inlines more than the compiler did, as with a raised inline threshold"`
}

// withImplied sets the options of the link that the inputs show, unless the user has given them.
func (s *source) withImplied(o options, given view.Options) options {
	for setting, field := range o.fields() {
		isImplied := setting.Name == "inline-at-link" && s.inlinesAtLink() || strings.HasPrefix(setting.Name, "optimize-") && slices.Contains(s.Flags, "-"+setting.Name)
		if isImplied && given[setting.Name] == nil {
			field.SetBool(true)
		}
	}
	return o
}

// inlinesAtLink reports whether the compiler has left inlining to the link.
func (s *source) inlinesAtLink() bool {
	if s.lateInlining == nil {
		s.lateInlining = new(s.Spliced != nil && s.Joinable() && s.bound().LeavesInliningToTheLink())
	}
	return *s.lateInlining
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
