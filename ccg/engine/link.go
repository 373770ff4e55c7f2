package engine

import (
	"cmp"
	"maps"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/load/flags"
	"ccgview/ccg/view"
)

// linkOptions say what the code cannot: how it will be linked.
type linkOptions struct {
	NoBuiltin    bool `json:"optimize-nobuiltin-hot-cold-new-new" help:"the link also hints direct calls of operator new"`
	Existing     bool `json:"optimize-existing-hot-cold-new" help:"the link changes hints that are already passed, as full LTO needs"`
	InlineAtLink bool `json:"inline-at-link" help:"the link inlines more than the compiler did, as with a raised inline threshold"`
}

// withFlagged adds to the user's options those that the build's files of flags set.
func (s *source) withFlagged(given view.Options) view.Options {
	const defaultInlineThreshold = 250 // at -O3, and 225 at -O2
	all := view.Options{}
	for _, setting := range Settings() {
		if value := cmp.Or(flags.Value(s.Flags, setting.Name), flags.Value(s.Flags, "memprof-"+setting.Name)); value != nil {
			all[setting.Name] = value
		}
	}
	if threshold, _ := flags.Value(s.Flags, "inline-threshold").(float64); threshold > defaultInlineThreshold {
		all["inline-at-link"] = true
	}
	maps.Copy(all, given)
	return all
}

// withImplied sets the options of the link that the code shows, unless the user has given them.
func (s *source) withImplied(o options, given view.Options) options {
	if given["inline-at-link"] == nil {
		o.InlineAtLink = s.inlinesAtLink()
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
	a.program = &program
	if a.measured != nil {
		a.measured = a.measured.Onto(&program, nil)
	}
}
