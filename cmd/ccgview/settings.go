package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"ccgview/ccg/engine"
)

// addSettings gives a command a flag for each of the engine's options.
func addSettings(cmd *cobra.Command) {
	flags := cmd.Flags()
	// LLVM's full names work too, so that they can be pasted from a build.
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.TrimPrefix(name, "memprof-"))
	})
	for _, setting := range engine.Settings() {
		switch setting.Type {
		case "bool":
			flags.Bool(setting.Name, false, setting.Help)
		case "uint":
			flags.Uint(setting.Name, 0, setting.Help)
		default:
			flags.Float64(setting.Name, 0, setting.Help)
		}
		flag := flags.Lookup(setting.Name)
		flag.DefValue = fmt.Sprint(setting.Default)
		group := cloningFlags
		if setting.ProfileOnly {
			group = profileFlags
		}
		flag.Annotations = map[string][]string{groupAnnotation: {group}}
	}
}

// chosenSettings are the options that were given, typed as JSON would type them.
func chosenSettings(cmd *cobra.Command) map[string]any {
	flags := cmd.Flags()
	options := map[string]any{}
	for _, setting := range engine.Settings() {
		if !flags.Changed(setting.Name) {
			continue
		}
		// The getters fail only for a flag of another type.
		switch setting.Type {
		case "bool":
			options[setting.Name], _ = flags.GetBool(setting.Name)
		case "uint":
			value, _ := flags.GetUint(setting.Name)
			options[setting.Name] = float64(value)
		default:
			options[setting.Name], _ = flags.GetFloat64(setting.Name)
		}
	}
	return options
}
