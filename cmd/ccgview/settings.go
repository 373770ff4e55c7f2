package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"ccgview/ccg/engine"
	"ccgview/ccg/view"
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
		case view.Bool:
			flags.Bool(setting.Name, false, setting.Help)
		case view.Uint:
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
		switch flag := flags.Lookup(setting.Name); {
		case !flag.Changed:
		case setting.Type == view.Bool:
			options[setting.Name] = flag.Value.String() == "true"
		default:
			options[setting.Name], _ = strconv.ParseFloat(flag.Value.String(), 64) // The flag has parsed it as a number.
		}
	}
	return options
}
