package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ccgview/ccg/load/flags"
	"ccgview/ccg/recipe"
	"ccgview/ccg/tune"
	"ccgview/ccg/view"
)

const bestPlanOption = "best-plan"

// isReplanned reports whether the build's links call ccgview replan.
func (s *Source) isReplanned() bool { return flags.Value(s.Flags, bestPlanOption) == true }

// TuningToBuild is the search whose result gets built. Unless the user has chosen a plan, it takes the best one for a build
// that has it, and for runs without objects: only a link that replans can check their clones, and keep wrong hints out.
func (a *Analysis) TuningToBuild() (*Tuning, error) {
	if a.Asked.hasChosenPlan || !a.isBestBuiltByDefault() {
		return a.Tuning()
	}
	return a.choosing(true).Tuning()
}

func (a *Analysis) isBestBuiltByDefault() bool {
	isRunsAlone := !a.Evidence.hasCode && a.Measured.Model.Frames().HaveInstructions()
	return isRunsAlone || a.source.isReplanned()
}

// Folder has the files of a build with some remedies, and with those in use.
func (t *Tuning) Folder(set tune.Set, allocator recipe.Allocator, path, command string) ([]recipe.File, error) {
	t.Base.step("Writing the profile")
	if unsafe := set & t.Unsafe(); unsafe != 0 {
		return nil, BadRequest("add the objects, which show whether the clones would work, to %s", view.TitlesOf(FixesOf(unsafe)))
	}
	d, err := t.Draft(set)
	if err != nil {
		return nil, err
	}
	whole, err := t.Base.source.WholeProfile()
	if err != nil {
		return nil, err
	}
	d.Repair(whole)

	settings := tune.Settings{Allocator: allocator, Folder: cmp.Or(path, recipe.TunedFolder), Command: command}
	// These two are named even at their defaults, so that no later command takes them to be unknown.
	settings.Thresholds, settings.Link = t.Base.Options.forLLVM(view.LifetimeOption, view.DensityOption)
	if t.Replanned {
		settings.Replan = t.Base.Options.forReplan()
	}
	return d.Files(whole.Encode(int(t.Compiler)), settings), nil
}

func (o Options) forReplan() []string {
	if o.MaxClones == defaultMaxClones {
		return []string{"--best-plan"}
	}
	return []string{"--best-plan", fmt.Sprint("--max-clones=", o.MaxClones)}
}

// forLLVM spells, for each step, the options that differ from LLVM's defaults or are named.
func (o Options) forLLVM(always ...string) (compile, link []string) {
	defaults, values := defaultOptions().Values(), o.Values()
	for setting, field := range o.fields() {
		isDefault := values[setting.Name] == defaults[setting.Name] && !slices.Contains(always, setting.Name)
		option := fmt.Sprintf("-memprof-%s=%v", setting.Name, field.Interface())
		switch {
		case isDefault, slices.Contains(ownOptions, setting.Name):
		case strings.HasPrefix(setting.Name, "optimize-"):
			link = append(link, "-"+setting.Name)
		case setting.ProfileOnly:
			compile = append(compile, option)
		default:
			link = append(link, option)
		}
	}
	return compile, link
}
