package recipe

import (
	"cmp"
	"fmt"
	"slices"
)

// The files beside the configuration of a hinted build.
const (
	ProfileName     = "tuned.memprofdata"
	DistributorName = "replan"
	allocatorName   = "allocator.cpp"
	digestName      = "digest.h"
)

// TunedFolder is the usual name of the folder.
const TunedFolder = "tuned"

// HintedNames are those of all files that [Hinted.Files] may have.
var HintedNames = []string{ConfigName, digestName, allocatorName, DistributorName}

// CloningOptions make a ThinLTO link clone, and its backends pass the hints.
var CloningOptions = append([]string{"-enable-memprof-context-disambiguation"}, hintOptions...)

var hintOptions = []string{"-supports-hot-cold-new", "-optimize-hot-cold-new"}

// SizesFlag lets LLVM's pass repair the largest contexts, and lets ccgview weigh the objects without their profile.
const SizesFlag = ToCompiler + "-memprof-report-hinted-sizes"

// ColdHintOption is for TCMalloc, which takes only a hint under 1 as cold. LLVM's own is 1.
const ColdHintOption = "-cold-new-hint-value=0"

// HintValueOptions are that, and LLVM's own values for the rest.
var HintValueOptions = []string{
	ColdHintOption, "-notcold-new-hint-value=128", "-ambiguous-new-hint-value=222", "-hot-new-hint-value=254",
}

// NoCacheFlag turns lld's ThinLTO cache off. Its key lacks the clones and hints, so after
// any change to a caller it can supply old code that has the wrong clones, or none.
const NoCacheFlag = "-Wl,--thinlto-cache-dir="

// Hinted is a build with a profile.
type Hinted struct {
	// Thresholds and Remedies are flags of clang's for compiling.
	Thresholds, Remedies []string
	// Link has LLVM's options for the link, beside the usual ones.
	Link []string
	// Digest differs for any two profiles.
	Digest string
	// Replan has the options of ccgview replan, if the link is to call that.
	Replan []string
	// Command is the path of ccgview, or empty if that is to be found in PATH.
	Command   string
	Allocator Allocator
}

// Files are the configuration and all that it names, apart from the profile.
func (h Hinted) Files() []File {
	files := []File{h.config(), {Name: digestName, Data: h.digestHeader()}}
	if h.Allocator.source != nil {
		files = append(files, File{Name: allocatorName, Data: h.Allocator.source})
	}
	if h.Replan != nil {
		files = append(files, File{Name: DistributorName, Data: h.distributorScript(), Executable: true})
	}
	return files
}

func (h Hinted) config() File {
	var c config
	c.add("Written by ccgview tune. A project's own -O and -g come later, and win.",
		slices.Concat(matchingFlags, []string{"-flto=thin", linkerFlag, "-fmemory-profile-use=" + inFolder + ProfileName})...)
	c.add("What counts as cold.", h.Thresholds...)
	c.add("The remedies.", h.Remedies...)
	c.add("Every object depends on this file, so build systems and ccache notice a new profile.",
		"-Xclang -include -Xclang "+inFolder+digestName)
	c.add("The program records these settings and those of its link, so an audit need not guess them.",
		slices.Concat([]string{RecordFlag}, Prefixed(ToCompiler, h.Link))...)
	if h.Replan != nil {
		// LLVM's pass stays off, so a project that asks for full LTO gets no clone that was not checked.
		c.add("Each link has ccgview plan its clones.",
			slices.Concat(DistributorFlags(inFolder, h.Replan), forLLVMInLinks(hintOptions, h.Link))...)
	} else {
		c.add("LLVM plans the clones of each link.", slices.Concat([]string{SizesFlag}, forLLVMInLinks(CloningOptions, h.Link))...)
	}
	c.add("The values of the hints.", forLLVMInLinks(HintValueOptions)...)
	c.add("The link drops the clones and functions that it has inlined everywhere.",
		lastInLinks("-Wl,--gc-sections,-z,nostart-stop-gc")...)
	c.add("lld's cache does not know which clones a file needs, and would supply the wrong code.", lastInLinks(NoCacheFlag)...)
	if h.Allocator.source != nil {
		c.add(h.Allocator.About, lastInLinks(slices.Concat([]string{inFolder + allocatorName}, h.Allocator.libraries)...)...)
	}
	return c.file()
}

func forLLVMInLinks(options ...[]string) []string {
	return lastInLinks(Prefixed(ToLinker, slices.Concat(options...))...)
}

// HintedSteps lead from the folder of [Hinted.Files] to a program, and to its audit by the profile in that folder.
func HintedSteps(folder string) []Step {
	return []Step{
		{"Build", BuildCommand(folder, "final")},
		{"Check", "ccgview open " + ShellWord(folder+"/"+ProfileName) + " --built final/app"},
	}
}

// DistributorFlags make a link run the script in a folder, whose path ends with a slash.
func DistributorFlags(folder string, options []string) []string {
	return slices.Concat([]string{"-fthinlto-distributor=" + folder + DistributorName}, Prefixed("-Xthinlto-distributor=", options))
}

// digestHeader changes no code. Unlike a comment, an unknown pragma outlasts the preprocessor, whose output ccache goes by.
func (h Hinted) digestHeader() []byte {
	return fmt.Appendf(nil, "#pragma clang system_header\n#pragma ccgview %s\n", h.Digest)
}

// distributorScript stands between lld and the command, since lld does not search PATH.
func (h Hinted) distributorScript() []byte {
	return fmt.Appendf(nil, `#!/bin/sh
# Written by ccgview tune. lld runs this in the middle of each link.
for ccgview in %s ccgview; do
  if command -v "$ccgview" >/dev/null; then
    exec "$ccgview" replan --distributor "$(dirname "$0")" "$@"
  fi
done
echo "$0: this link needs ccgview, which is not in PATH." >&2
exit 1
`, ShellWord(cmp.Or(h.Command, "ccgview")))
}
