package analysis

import (
	"iter"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/profile"
	"ccgview/ccg/recipe"
	"ccgview/ccg/tune"
	"ccgview/ccg/view"
)

// Options is the one struct behind the flags, the page's controls and its URL.
// A field's json tag is the option's name.
type Options struct {
	profile.Thresholds
	budgetOptions
	ccg.Options
	linkOptions
	planOptions
	PreferCode bool `json:"prefer-code" help:"if both a profile and code are given, ignore the profile"`
	LiveBytes  bool `json:"live" help:"show live bytes in the lists and drawings, in place of all bytes that were ever allocated"`
	AsCompiled bool `json:"as-compiled" help:"leave the code as it was compiled, so that thresholds only say what counts as cold"`
}

// budgetOptions stand in for thresholds.
type budgetOptions struct {
	AccessBudget float64 `json:"access-budget" help:"choose the thresholds that make most live memory cold within this percent of accesses"`
}

// linkOptions say what the code cannot: how it will be linked.
type linkOptions struct {
	NoBuiltin bool `json:"optimize-nobuiltin-hot-cold-new-new" help:"assume that the link also hints direct calls of operator new"`
	Existing  bool `json:"optimize-existing-hot-cold-new" help:"assume that the link changes hints already passed, as full LTO needs"`

	InlineAtLink bool `json:"inline-at-link" help:"assume that the link inlines more than the compiler, as at a higher inline threshold"`
}

// overcome are the flags of calls that lose no hint in such a link.
func (o linkOptions) overcome() (flags ccg.CallFlags) {
	if o.NoBuiltin {
		flags |= ccg.NoBuiltin
	}
	if o.Existing {
		flags |= ccg.RewrittenEarly
	}
	return flags
}

// planOptions choose the plan that is shown.
type planOptions struct {
	BestPlan  bool `json:"best-plan" help:"show ccgview's best plan in place of LLVM's"`
	MaxClones uint `json:"max-clones" help:"the largest number of function clones that the best plan may have"`
}

const defaultMaxClones = 1_000_000

func defaultOptions() Options {
	return Options{
		Thresholds: profile.DefaultThresholds(), Options: ccg.DefaultOptions(), planOptions: planOptions{MaxClones: defaultMaxClones},
	}
}

// fields yields each option with its value, which can be set.
func (o *Options) fields() iter.Seq2[view.Setting, reflect.Value] {
	return func(yield func(view.Setting, reflect.Value) bool) {
		value := reflect.ValueOf(o).Elem()
		for _, field := range reflect.VisibleFields(value.Type()) {
			setting := view.Setting{
				Name: field.Tag.Get("json"), Help: field.Tag.Get("help"),
				Type: view.SettingType(strings.TrimSuffix(field.Type.Name(), "64")), ProfileOnly: field.Index[0] <= 1,
			}
			if !field.Anonymous && !yield(setting, value.FieldByIndex(field.Index)) {
				return
			}
		}
	}
}

// Settings describes all options.
func Settings() (settings []view.Setting) {
	defaults := defaultOptions()
	for setting, value := range defaults.fields() {
		setting.Default = value.Interface()
		settings = append(settings, setting)
	}
	return settings
}

// ParseOptions takes options by name. Those that are left out have their defaults.
func ParseOptions(values map[string]any) (Options, error) {
	o, unknown := defaultOptions(), maps.Clone(values)
	for setting, field := range o.fields() {
		value, given := values[setting.Name]
		if !given {
			continue
		}
		delete(unknown, setting.Name)
		if wanted := check(setting, value); wanted != "" {
			return o, BadRequest("%s must be %s, not %v", setting.Name, wanted, value)
		}
		field.Set(reflect.ValueOf(value).Convert(field.Type()))
	}
	if len(unknown) > 0 {
		return o, BadRequest("there is no option %q", slices.Min(slices.Collect(maps.Keys(unknown))))
	}
	return o, nil
}

// check says what a value should have been, or nothing if it is good.
func check(setting view.Setting, value any) (wanted string) {
	_, isBool := value.(bool)
	number, isNumber := value.(float64)
	switch {
	case setting.Type == view.Bool && !isBool:
		return "true or false"
	case setting.Name == view.AccessBudgetOption && !(isNumber && number >= 0 && number <= 100):
		return "a percent from 0 to 100"
	case setting.Type == view.Float && !(isNumber && number >= 0 && number <= math.MaxFloat32):
		return "a number from 0 up"
	case strings.HasPrefix(setting.Help, "percent") && !(isNumber && number >= 0 && number <= 100 && number == math.Trunc(number)):
		return "a whole percent from 0 to 100"
	case setting.Type == view.Uint && !(isNumber && number >= 0 && number <= math.MaxUint32 && number == math.Trunc(number)):
		return "a whole number from 0 to 4294967295"
	}
	return ""
}

// Values returns the options by name, in the types that ParseOptions takes.
func (o Options) Values() map[string]any {
	values := make(map[string]any)
	for setting, field := range o.fields() {
		values[setting.Name] = field.Interface()
		if field.CanUint() {
			values[setting.Name] = float64(field.Uint())
		}
	}
	return values
}

// ownOptions have no flag in clang.
var ownOptions = []string{
	"verify", "prefer-code", "as-compiled", "inline-at-link", "best-plan", "max-clones", view.AccessBudgetOption, view.LiveOption,
}

// clangFlags gives the flags with which a ThinLTO build decides as these options do.
func (o Options) clangFlags(profilePath string) view.ClangFlags {
	// Below -O1 no call gets its hint, and nothing says so.
	compile := slices.Concat([]string{"-O2 -flto=thin -gmlt -fdebug-info-for-profiling"}, tune.UseProfileFlags(profilePath),
		[]string{recipe.SizesFlag})
	link := append([]string{"-O2 -flto=thin -fuse-ld=lld"}, tune.UsualLinkFlags...)
	forCompiler, forLinker := o.forLLVM()
	compile = append(compile, recipe.Prefixed(recipe.ToCompiler, forCompiler)...)
	link = append(link, recipe.Prefixed(recipe.ToLinker, forLinker)...)
	return view.ClangFlags{Compile: strings.Join(compile, " "), Link: strings.Join(link, " ")}
}
