package tune

import (
	"slices"

	"ccgview/ccg/recipe"
)

// UsualLinkFlags make a ThinLTO link clone, and pass hints that an allocator acts on.
var UsualLinkFlags = append(recipe.Prefixed(recipe.ToLinker, recipe.CloningOptions),
	recipe.ToLinker+recipe.ColdHintOption, recipe.NoCacheFlag)

// UseProfileFlags compile with a profile, also through ccache. That does not know
// -fmemory-profile-use, but it notices a change of the file in -specs, which clang ignores.
func UseProfileFlags(path string) []string {
	return slices.Concat([]string{"-fmemory-profile-use=" + path}, mayBeUnused("-specs="+path))
}

// LinkFlags are as clang takes them.
func (s Set) LinkFlags() []string {
	return append([]string{}, recipe.Prefixed(recipe.ToLinker, s.linkOptions())...)
}

func (s Set) linkOptions() (options []string) {
	for r := range s.Remedies() {
		options = append(options, r.Link...)
	}
	return options
}

// mayBeUnused keeps clang from warning, which -Werror would make an error.
func mayBeUnused(flags ...string) []string {
	return slices.Concat([]string{"--start-no-unused-arguments"}, flags, []string{"--end-no-unused-arguments"})
}
