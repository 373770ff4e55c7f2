package recipe

import (
	"slices"
	"strings"
)

// matchingFlags are for both builds. Below -O1 no call gets its hint, and without these lines the compiler cannot match a profile.
var matchingFlags = []string{"-O2", "-gmlt", "-fdebug-info-for-profiling"}

var (
	wholeStackFlags = []string{
		"-fno-omit-frame-pointer", "-mno-omit-leaf-frame-pointer", "-fno-optimize-sibling-calls",
		// The profiler keeps 30 frames unless it is told otherwise, and 255 at most.
		ToCompiler + "-memprof-runtime-default-options=malloc_context_size=255",
	}
	unmergedFlags = Prefixed(ToCompiler, []string{"-enable-tail-merge=false", "-simplifycfg-sink-common=false"})
)

const (
	profilerFlag = "-fmemory-profile"
	linkerFlag   = "-fuse-ld=lld"
	buildIDFlag  = "-Wl,--build-id"
)

// RecordFlag leaves the settings of a build in its program, so that an audit need not guess them.
const RecordFlag = "-frecord-command-line"

// Profiling is the configuration of an instrumented build, whose runs write their profiles beside it.
func Profiling() File {
	var c config
	c.add("Written by ccgview instrument. Each run writes memprof.profraw.PID into this folder.",
		profilerFlag+"="+strings.TrimSuffix(inFolder, "/"))
	c.add("The compiler matches a profile by these lines. A project's own -O and -g come later, and win.", matchingFlags...)
	c.add("Stacks keep all their frames.", wholeStackFlags...)
	c.add("Two calls that are merged have no line, and so never match.", unmergedFlags...)
	c.add("The program shows whether the project uses PGO.", RecordFlag)
	c.add("A profile knows its program by the build id.", slices.Concat([]string{linkerFlag}, lastInLinks(buildIDFlag))...)
	return c.file()
}

// ProfilingFlags do the same on a command line, for runs that write into their working folder.
func ProfilingFlags() string {
	flags := slices.Concat([]string{profilerFlag}, matchingFlags, wholeStackFlags, unmergedFlags)
	return strings.Join(append(flags, RecordFlag, linkerFlag, buildIDFlag), " ")
}

// Step is a command, and what it is for.
type Step struct {
	Label   string `json:"label"`
	Command string `json:"value"`
}

// ProfilingSteps lead from the folder of [Profiling] to the first run.
func ProfilingSteps(folder string) []Step {
	return []Step{{"Build", BuildCommand(folder, "profiled")}, {"Run", "profiled/app"}}
}

// FirstSteps lead from an unedited project to the first run.
func FirstSteps() []Step {
	const folder = "runs"
	return append([]Step{{"Prepare", "ccgview instrument -o " + folder}}, ProfilingSteps(folder)...)
}
