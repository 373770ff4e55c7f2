package tune

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
)

// What every link needs beside the options that turn cloning on.
const (
	// coldHintOption is for TCMalloc, which takes only a hint under 1 as cold. LLVM's own is 1.
	coldHintOption = "-cold-new-hint-value=0"
	// noCacheFlag turns lld's ThinLTO cache off. Its key lacks the clones and hints, so after
	// any change to a caller it can supply old code that has the wrong clones, or none.
	noCacheFlag = "-Wl,--thinlto-cache-dir="
)

// UsualLinkFlags make a ThinLTO link clone, and pass hints that an allocator acts on.
var UsualLinkFlags = slices.Concat(
	prefixed(toLinker, []string{"-enable-memprof-context-disambiguation", "-supports-hot-cold-new", "-optimize-hot-cold-new"}),
	[]string{toLinker + coldHintOption, noCacheFlag},
)

// These hand one of LLVM's options through clang.
const (
	toCompiler = "-mllvm "
	toLinker   = "-Wl,-mllvm,"
)

// UseProfileFlags compile with a profile, also through ccache. That does not know
// -fmemory-profile-use, but it notices a change of the file in -specs, which clang ignores.
func UseProfileFlags(path string) []string {
	return slices.Concat([]string{"-fmemory-profile-use=" + path}, mayBeUnused("-specs="+path))
}

// LinkFlags are as clang takes them.
func (s Set) LinkFlags() []string { return append([]string{}, prefixed(toLinker, s.linkOptions())...) }

func (s Set) linkOptions() (options []string) {
	for r := range s.Remedies() {
		options = append(options, r.Link...)
	}
	return options
}

// Files are those of a tuned build.
type Files struct {
	// Compile and Link are response files. Link serves the backends of a distributed link too.
	Profile, Compile, Link []byte
}

// NewFiles puts the flags for some remedies beside the profile that has their repairs.
func NewFiles(profile []byte, compileFlags []string, s Set) *Files {
	digest := digestOption(profile, compileFlags)
	link := append(s.linkOptions(), coldHintOption)
	return &Files{
		Profile: profile,
		Compile: responseFile(compileFlags, []string{toCompiler + digest}),
		// The digest is for a link that turns the cache on again in a later flag.
		Link: responseFile(prefixed(toLinker, link), prefixed(toCompiler, link), []string{toLinker + digest, noCacheFlag}),
	}
}

// digestOption changes no code. It makes the keys of ccache and of the ThinLTO cache, which
// cover LLVM's options, depend on the profile too. Every LLVM takes any text for it.
func digestOption(profile []byte, compileFlags []string) string {
	digest := sha256.Sum256(fmt.Append(nil, sha256.Sum256(profile), compileFlags))
	return fmt.Sprintf("-memprof-dot-file-path-prefix=%x.", digest[:8])
}

func responseFile(flags ...[]string) []byte {
	return []byte(strings.Join(mayBeUnused(slices.Concat(flags...)...), "\n") + "\n")
}

// mayBeUnused keeps clang from warning, which -Werror would make an error.
func mayBeUnused(flags ...string) []string {
	return slices.Concat([]string{"--start-no-unused-arguments"}, flags, []string{"--end-no-unused-arguments"})
}

func prefixed(prefix string, words []string) (result []string) {
	for _, word := range words {
		result = append(result, prefix+word)
	}
	return result
}
