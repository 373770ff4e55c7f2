package raw

import (
	"fmt"
	"path"
	"slices"

	"ccgview/ccg/load/elfbin"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/profile"
)

// Result is raw profiles, symbolized and merged.
type Result struct {
	Profile *profile.Profile
	Symbols profile.Symbols
	// Notes say what was dropped, and why.
	Notes []string
}

// Symbolize pairs each run with its binary by build id, and merges the runs.
// If a binary is missing, the error is a [*NeedsBinary].
func Symbolize(profiles []*Profile, binaries []*elfbin.Binary) (*Result, error) {
	var jobs []*job
	for i, p := range profiles {
		for _, run := range p.runs {
			binary, needs := run.choose(binaries)
			if needs != nil {
				needs.Profile = i
				return nil, needs
			}
			at := slices.IndexFunc(jobs, func(j *job) bool { return j.binary == binary })
			if at < 0 {
				at, jobs = len(jobs), append(jobs, &job{binary: binary})
			}
			jobs[at].runs = append(jobs[at].runs, run.in(binary))
		}
	}
	result := &Result{Symbols: profile.Symbols{}}
	var built profile.Builder
	for _, j := range jobs {
		if err := j.symbolize(&built, result); err != nil {
			return nil, err
		}
	}
	var err error
	if result.Profile, err = built.Profile(); err != nil {
		return nil, err
	}
	return result, nil
}

// job is the runs of one binary.
type job struct {
	binary *elfbin.Binary
	runs   []run
}

// code is what became of one address in the binary.
type code struct {
	frames []profile.Frame
	// runtime marks the profiler's own code.
	runtime bool
}

const flags = "-gmlt -fdebug-info-for-profiling"

func (j *job) symbolize(built *profile.Builder, result *Result) error {
	addresses := j.addresses()
	places, err := j.binary.Locate(addresses)
	if err != nil {
		return err
	}
	codes := make(map[uint64]code, len(addresses))
	guids := map[profile.Symbol]uint64{}
	for i, place := range places {
		codes[addresses[i]] = convert(place, guids)
	}
	hasFirstLines := false
	for symbol := range guids {
		result.Symbols.Add(symbol)
		hasFirstLines = hasFirstLines || symbol.Line > 0
	}

	dropped := droppedFrames{binary: j.binary, unknown: map[uint64]int64{}}
	for _, run := range j.runs {
		lookUp := func(f profile.Frame) (c code, address uint64, inside bool) {
			if address, inside = j.linkedAddress(run, f.Function); inside {
				c = codes[address]
			}
			return c, address, inside
		}
		dropped.count(run.stacks, lookUp)
		built.AddMapped(run.stacks, func(f profile.Frame) []profile.Frame {
			c, _, _ := lookUp(f)
			return c.frames
		})
	}
	if dropped.emptied == dropped.contexts {
		return &fault.Error{
			File:    j.binary.Name,
			Problem: "its debug info describes none of the profile's frames",
			Next:    "Build with " + flags + " and without -gsplit-dwarf, and run the program again.",
		}
	}
	result.Notes = append(result.Notes, dropped.notes()...)
	if !hasFirstLines {
		result.Notes = append(result.Notes, fmt.Sprintf(
			"The debug info of %s lacks linkage names and first lines, so the compiler cannot match this profile. Build with %s.", j.binary.Name, flags))
	}
	return nil
}

// addresses lists each address in the binary once, however many stacks and runs have it.
func (j *job) addresses() []uint64 {
	var addresses []uint64
	for _, run := range j.runs {
		for _, frame := range run.stacks.Frames {
			if address, inside := j.linkedAddress(run, frame.Function); inside {
				addresses = append(addresses, address)
			}
		}
	}
	slices.Sort(addresses)
	return slices.Compact(addresses)
}

// in returns the run with only the segments of a binary, in the order of its Text.
func (r run) in(binary *elfbin.Binary) run {
	own := slices.DeleteFunc(slices.Clone(r.segments), func(s segment) bool { return s.buildID != binary.BuildID })
	return run{own[:min(len(own), len(binary.Text))], r.stacks}
}

// linkedAddress undoes the loader's choice of place, for an address in the binary.
func (j *job) linkedAddress(r run, address uint64) (linked uint64, inside bool) {
	for i, s := range r.segments {
		if address >= s.start && address < s.end {
			return address - s.start + j.binary.Text[i], true
		}
	}
	return 0, false
}

// runtimeFiles hold the profiler's versions of malloc, new and the like.
var runtimeFiles = []string{"memprof_malloc_linux.cpp", "memprof_interceptors.cpp", "memprof_new_delete.cpp"}

// convert makes the frames of a place, and remembers their functions in guids.
func convert(place elfbin.Place, guids map[profile.Symbol]uint64) code {
	if slices.Contains(runtimeFiles, path.Base(place.File)) {
		return code{runtime: true}
	}
	if len(place.Frames) == 0 || place.Frames[0].Function.Name == "" {
		return code{}
	}
	frames := make([]profile.Frame, len(place.Frames))
	for i, f := range place.Frames {
		guid, known := guids[f.Function]
		if !known {
			guid = profile.GUID(f.Function.Name)
			guids[f.Function] = guid
		}
		frames[i] = profile.Frame{Function: guid, LineOffset: f.Line - f.Function.Line, Column: f.Column, Inline: i < len(frames)-1}
	}
	return code{frames: frames}
}
