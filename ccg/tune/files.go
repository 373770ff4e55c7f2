package tune

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"ccgview/ccg/load"
	"ccgview/ccg/recipe"
)

// Settings are what the files of a tuned build hold beside its remedies.
type Settings struct {
	// Thresholds and Link are LLVM's options for the two steps.
	Thresholds, Link []string
	// Replan has the options of ccgview replan, if the link is to call that.
	Replan    []string
	Allocator recipe.Allocator
	// Folder is where the files will be, and Command where ccgview is.
	Folder, Command string
}

// Files puts the flags of the draft beside the profile that has its repairs.
// The two response files are for adding to flags of one's own, and the configuration is complete.
func (d *Draft) Files(profile []byte, s Settings) []recipe.File {
	build := recipe.Hinted{
		Thresholds: recipe.Prefixed(recipe.ToCompiler, s.Thresholds), Remedies: d.build.Compiler.Flags(d.Set),
		Link: d.Set.linkOptions(), Replan: s.Replan, Command: s.Command, Allocator: s.Allocator,
	}
	for _, option := range s.Link {
		if !slices.Contains(build.Link, option) {
			build.Link = append(build.Link, option)
		}
	}
	compile := slices.Concat(build.Thresholds, build.Remedies)
	digest := sha256.Sum256(fmt.Append(nil, sha256.Sum256(profile), compile))
	build.Digest = fmt.Sprintf("%x", digest[:8])
	// This changes no code. It makes the keys of ccache and of the ThinLTO cache, which
	// cover LLVM's options, depend on the profile too. Every LLVM takes any text for it.
	digestOption := "-memprof-dot-file-path-prefix=" + build.Digest + "."

	// Backends take an option after a plain -mllvm. The digest is for a link that turns the cache on again in a later flag.
	options := append(slices.Clone(build.Link), recipe.ColdHintOption)
	link := slices.Concat(recipe.Prefixed(recipe.ToLinker, options), recipe.Prefixed(recipe.ToCompiler, options),
		[]string{recipe.ToLinker + digestOption, recipe.NoCacheFlag})
	if s.Replan != nil && d.Set&d.build.unchecked() != 0 {
		link = append(link, recipe.DistributorFlags(special.ReplaceAllString(s.Folder, `\$0`)+"/", s.Replan)...)
	}
	return append([]recipe.File{
		{Name: load.TunedProfile, Data: profile},
		{Name: load.CompileFlags, Data: responseFile(append(compile, recipe.RecordFlag, recipe.ToCompiler+digestOption))},
		{Name: load.LinkFlags, Data: responseFile(link)},
	}, build.Files()...)
}

// special matches what needs a backslash in a response file.
var special = regexp.MustCompile(`[\s'"\\]`)

func responseFile(flags []string) []byte {
	return []byte(strings.Join(mayBeUnused(flags...), "\n") + "\n")
}
