package tune

import (
	"slices"
	"strings"

	"ccgview/ccg/recipe"
)

// Compiler is the major version of the clang that is to take the files, or 0 for 22 and later.
type Compiler int

const (
	firstWithPruning = 21
	firstWithDisable = 22
)

// firstCompilers has the remedies that an old clang lacks a flag for, or the profile's field.
var firstCompilers = map[string]Compiler{
	calleesID: 21, keepNotColdID: firstWithPruning, localTargetsID: 21, "import-limit": 20,
	keepArgumentsID: firstWithDisable, "nobuiltin-new": 22,
}

func (c Compiler) isBefore(other Compiler) bool { return c != 0 && c < other }

// Lacks are the remedies that it cannot take.
func (c Compiler) Lacks() Set {
	return All.Where(func(r *Remedy) bool { return c.isBefore(firstCompilers[r.ID]) })
}

// Flags are those for compiling with some remedies, with one option in each.
func (c Compiler) Flags(s Set) []string {
	flags := []string{}
	for r := range s.Remedies() {
		for _, flag := range slices.Concat(r.Driver, recipe.Prefixed(recipe.ToCompiler, r.Compile)) {
			// One remedy can include another.
			if !slices.Contains(flags, flag) {
				flags = append(flags, flag)
			}
		}
	}
	disablesPasses := func(flag string) bool { return strings.HasPrefix(flag, recipe.ToCompiler+"-opt-disable=") }
	switch {
	case c.isBefore(firstWithDisable):
		return slices.DeleteFunc(flags, disablesPasses)
	case slices.ContainsFunc(flags, disablesPasses):
		// Otherwise LLVM 23 prints a line for every pass.
		return append(flags, recipe.ToCompiler+"-opt-bisect-verbose=false")
	}
	return flags
}

// CanReplan reports whether its links can call a distributor, also for the members of archives.
func (c Compiler) CanReplan() bool { return !c.isBefore(22) }
