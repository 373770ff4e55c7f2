package raw

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"ccgview/ccg/internal/wording"
	"ccgview/ccg/profile"
)

// The runtime's own frames and those above main are always dropped, and change nothing. No note mentions them.

// loss is the recorded stacks that something happened to.
type loss struct {
	stacks int
	bytes  uint64
}

func (l *loss) add(c *profile.Context) { l.stacks, l.bytes = l.stacks+1, l.bytes+c.Bytes }

const unwindAdvice = "The profiler follows frame pointers, which such code often lacks. " +
	"Run with MEMPROF_OPTIONS=fast_unwind_on_malloc=0 to record the true callers."

func (j *job) noteLosses(all *run) {
	var total, frameless, misplaced, inLibraries loss
	for i := range all.contexts {
		c := &all.contexts[i]
		total.add(c)
		switch call, below := j.innermost(all, c); {
		case call == nil:
			frameless.add(c)
		case below == outside && call.target.Address != 0:
			// The call stays in its binary, so the frame that left it is missing.
			misplaced.add(c)
		case call.module != j.modules[0]:
			inLibraries.add(c)
		}
	}
	// The C++ library takes 73 kB at every start.
	startUp := 100_000 * uint64(len(j.runs))
	note := func(l loss, format string, args ...any) {
		amount := fmt.Sprintf("%s of %s (%s of %s)", wording.Bytes(l.bytes), wording.Bytes(total.bytes),
			wording.Number(l.stacks), wording.Count(total.stacks, "recorded stack"))
		text := fmt.Sprintf(format, append([]any{amount}, args...)...)
		if l.bytes > max(startUp, total.bytes/100) {
			j.Notes = append(j.Notes, text)
		} else if l.stacks > 0 {
			j.QuietNotes = append(j.QuietNotes, text)
		}
	}
	program := j.modules[0].Name
	advice := " " + unwindAdvice
	if frameless.bytes <= startUp {
		advice = ""
	}
	note(frameless, "Left out %s, allocated in a library by stacks that have no frame in the debug info of %s.%s", program, advice)
	note(misplaced, "%s were allocated in a library, by stacks that lack the function that called it. %s", unwindAdvice)
	if gaps, functions := j.gaps(all); gaps.stacks > 0 {
		note(gaps, "%s were allocated through code without debug info%s, whose frames are dropped. Compile it with %s.", functions, flags)
	}
	j.noteLibraries(inLibraries)
	if all.recounted > 0 {
		j.QuietNotes = append(j.QuietNotes, fmt.Sprintf("The profile has several dumps of one process. Memory that stayed alive "+
			"from one to the next counts once here, and llvm-profdata counts %s more.", wording.Bytes(all.recounted)))
	}
	if slices.ContainsFunc(j.modules, func(m *module) bool { return !m.HasCode() }) {
		j.QuietNotes = append(j.QuietNotes, "Without x86-64 machine code, the forecast sees no virtual call with one target "+
			"and no invoke. If you gave only a debug file, add its binary.")
	}
}

// gaps finds the stacks that have a frame without debug info below one that has it, and names a few such functions.
func (j *job) gaps(all *run) (gaps loss, functions string) {
	isGap := make([]bool, len(j.codes))
	for i, c := range j.codes {
		isGap[i] = c != outside && len(c.frames) == 0 && !c.runtime && c.function != "_start"
	}
	if !slices.Contains(isGap, true) {
		return gaps, ""
	}
	bytesIn := map[string]uint64{}
	for i := range all.contexts {
		c := &all.contexts[i]
		stack := all.stack(c)
		at := slices.IndexFunc(stack, func(call int32) bool { return isGap[call] })
		if at >= 0 && slices.ContainsFunc(stack[at:], func(call int32) bool { return len(j.codes[call].frames) > 0 }) {
			gaps.add(c)
			bytesIn[j.codes[stack[at]].function] += c.Bytes
		}
	}
	delete(bytesIn, "")
	if len(bytesIn) > 0 {
		largestFirst := func(a, b string) int { return cmp.Or(cmp.Compare(bytesIn[b], bytesIn[a]), cmp.Compare(a, b)) }
		names := slices.SortedFunc(maps.Keys(bytesIn), largestFirst)
		functions = " (in " + some(names) + ")"
	}
	return gaps, functions
}

// noteLibraries says how the compiler's view differs from ours.
func (j *job) noteLibraries(allocated loss) {
	var names []string
	for _, m := range j.modules[1:] {
		if slices.ContainsFunc(m.codes, func(c *code) bool { return len(c.frames) > 0 }) {
			names = append(names, m.Name)
		}
	}
	if len(names) > 0 {
		j.Notes = append(j.Notes, strings.Join([]string{
			fmt.Sprintf("llvm-profdata keeps the frames of one binary. With --profiled-binary %s it drops those in %s, which allocated %s.",
				j.modules[0].Name, some(names), wording.Bytes(allocated.bytes)),
			"If you merge for a library, it keeps only that library's frames. Different stacks then look alike, " +
				"and the largest of them decides the hint.",
			"Link the libraries statically to have all frames in one profile.",
		}, " "))
	}
}
