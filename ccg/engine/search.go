package engine

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/replay"
)

// search is what the user typed, less what we add when we print a name.
type search struct {
	// name is part of a function's name or of a file's, and file only of a file's. Both are in lower case.
	name, file string
	line       uint32
	hasLine    bool
}

var (
	copySuffix  = regexp.MustCompile(`(\S)(?: \(\.memprof\.\d+\)|\.memprof\.\d+)`)
	placeSuffix = regexp.MustCompile(`^(.*?\S)\s+\(?(?:line |([^\s()]+):)\+?(\d+)(?::\d+)?\)?$`)
	lineSuffix  = regexp.MustCompile(`^(.+?)():\+?(\d+)(?::\d+)?$`)
)

// parseSearch takes "f.memprof.1", "f:12", "f:+3", "a.cpp:12:7" and "f (a.cpp:12)".
func parseSearch(text string) search {
	text = copySuffix.ReplaceAllString(strings.ToLower(strings.TrimSpace(text)), "$1")
	for _, suffix := range []*regexp.Regexp{placeSuffix, lineSuffix} {
		if parts := suffix.FindStringSubmatch(text); parts != nil {
			if line, err := strconv.ParseUint(parts[3], 10, 32); err == nil {
				return search{parts[1], parts[2], uint32(line), true}
			}
		}
	}
	return search{name: text}
}

// matcher returns a test for locations that have the text in a name or in their
// file. A line in the text must be theirs, if they have one.
func (n *names) matcher(text string) func(ccg.Location) bool {
	wanted := parseSearch(text)
	has := func(s string) bool { return strings.Contains(strings.ToLower(s), wanted.name) }
	symbols, files := map[string]bool{}, map[string]bool{}
	return func(at ccg.Location) bool {
		if wanted.hasLine && (at.Line != 0 || at.Relative) && at.Line != wanted.line {
			return false
		}
		if wanted.file != "" && at.File != "" && !strings.Contains(strings.ToLower(at.File), wanted.file) {
			return false
		}
		return remember(files, at.File, has) || remember(symbols, at.Function, func(symbol string) bool {
			return has(symbol) || has(n.fullName(symbol)) || has(n.shortName(symbol))
		})
	}
}

// searchAllocations returns those named by the text, and then those that have it in a frame of any stack.
func (a *Study) searchAllocations(text string) []*explain.Allocation {
	if strings.TrimSpace(text) == "" {
		return slices.Clone(a.rankedAllocations())
	}
	matches := a.names.matcher(text)
	passing := a.Contexts.Passing(a.matchingFrames(matches))
	passes := func(id replay.FateID) bool { return passing(a.ContextOf(id)) }
	var named, reached []*explain.Allocation
	for _, allocation := range a.rankedAllocations() {
		switch {
		case slices.ContainsFunc(a.locations(allocation.Call), matches):
			named = append(named, allocation)
		case !slices.ContainsFunc(a.FatesOf(allocation.Call), passes):
		case a.isNamedAfter(allocation, matches):
			named = append(named, allocation)
		default:
			reached = append(reached, allocation)
		}
	}
	return append(named, reached...)
}

func (a *Study) isNamedAfter(allocation *explain.Allocation, matches func(ccg.Location) bool) bool {
	site, _ := a.allocationSite(allocation.Call)
	return matches(site.Location())
}

// matchingFrames marks those at a place that matches, in the code or in the profile.
func (a *Study) matchingFrames(matches func(ccg.Location) bool) []bool {
	found := make([]bool, len(a.Program.StackIDs))
	for id := range ccg.CallID(len(a.Program.Calls)) {
		frames, locations := a.Program.Calls[id].Frames(), a.locations(id)
		for i := 0; i < len(locations) && len(frames) > 0; i++ {
			// Without a place for each frame, only the outermost is known to be in the holder.
			frame := frames[len(frames)-1]
			if len(locations) == len(frames) {
				frame = frames[i]
			}
			found[frame] = found[frame] || matches(locations[i])
		}
	}
	for frame := range ccg.Frame(len(found)) {
		if at, known := a.profiledLocation(frame); known && !found[frame] {
			found[frame] = matches(at)
		}
	}
	return found
}
