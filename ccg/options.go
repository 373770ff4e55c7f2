package ccg

import "ccgview/ccg/internal/tailcall"

// Options are LLVM's switches for the pass. The JSON names are LLVM's without
// "memprof-". Start from [DefaultOptions]: the zero value turns most things off.
type Options struct {
	CloningColdThreshold uint `json:"cloning-cold-threshold" help:"percent of cold bytes from which a copy that stays mixed is hinted cold"`

	AllowRecursiveCallsites bool `json:"allow-recursive-callsites" help:"clone calls that are part of a recursive cycle"`
	AllowRecursiveContexts  bool `json:"allow-recursive-contexts" help:"clone for contexts that contain a recursive cycle"`
	CloneRecursiveContexts  bool `json:"clone-recursive-contexts" help:"clone through the back edges of recursive cycles"`
	TailCallSearchDepth     uint `json:"tail-call-search-depth" help:"longest chain of tail calls that is searched for a lost frame"`
	MergeClones             bool `json:"merge-clones" help:"merge clones that one call would have to reach at once"`
	MergeIteration          bool `json:"merge-iteration" help:"also merge for the callers that merging itself creates"`
	TopNImportant           uint `json:"top-n-important" help:"number of largest cold contexts whose edges are repaired"`
	FixupImportant          bool `json:"fixup-important" help:"repair the edges of the largest cold contexts"`
	Verify                  bool `json:"verify" help:"check the graph after every stage"`
}

// DefaultOptions are those of LLVM 22.
func DefaultOptions() Options {
	return Options{
		CloningColdThreshold:    100,
		AllowRecursiveCallsites: true,
		AllowRecursiveContexts:  true,
		CloneRecursiveContexts:  true,
		TailCallSearchDepth:     tailcall.DefaultDepth,
		MergeClones:             true,
		MergeIteration:          true,
		TopNImportant:           10,
		FixupImportant:          true,
	}
}
