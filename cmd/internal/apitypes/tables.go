package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"ccgview/ccg/recipe"
	"ccgview/ccg/view"
)

// tables gives the page what is shown and under which words, and the commands of the recipe.
func (g *generator) tables() {
	for _, table := range []struct {
		name  string
		value any
	}{
		{"PARTS", view.Parts},
		{"UNHINTED", view.Unhinted.Part()},
		{"HINTS", view.Hints},
		{"ALLOCATED_LABEL", view.AllocatedLabel},
		{"LOSSES_TITLE", view.LossesTitle},

		{"FIRST_STEPS", recipe.FirstSteps()},
		{"PROFILING_FLAGS", recipe.ProfilingFlags()},
		{"TUNED_ARCHIVE", recipe.ArchiveName},
		{"HINTED_STEPS", recipe.ArchiveSteps()},
		{"ALLOCATORS", append(slices.Clone(recipe.Allocators), recipe.NoAllocator)},
	} {
		text, err := json.MarshalIndent(table.value, "", "  ")
		g.err = errors.Join(g.err, err)
		g.module("tables").body += fmt.Sprintf("\nexport const %s = %s as const;\n", table.name, text)
	}
}
