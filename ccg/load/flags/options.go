package flags

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Step is the part of a build that a file of flags is for.
type Step string

// The two steps.
const (
	Compile Step = "compile"
	Link    Step = "link"
)

// valueType is what LLVM takes as an option's value, in words for an error.
type valueType string

const (
	boolean valueType = "true, false, 1 or 0"
	whole   valueType = "a whole number"
	signed  valueType = "a whole number, with or without a sign"
	percent valueType = "a whole percent from 0 to 100"
	hint    valueType = "a whole number from 0 to 255"
	density valueType = "a number from 0 up"
)

type option struct {
	step  Step
	takes valueType
}

// modelled has LLVM's options that bear on a figure. In the other step, each does nothing.
var modelled = map[string]option{
	"memprof-ave-lifetime-cold-threshold":            {Compile, whole},
	"memprof-lifetime-access-density-cold-threshold": {Compile, density},
	"memprof-matching-cold-threshold":                {Compile, percent},
	"memprof-callsite-cold-threshold":                {Compile, percent},
	"memprof-keep-all-not-cold-contexts":             {Compile, boolean},

	"enable-memprof-context-disambiguation": {Link, boolean},
	"supports-hot-cold-new":                 {Link, boolean},
	"optimize-hot-cold-new":                 {Link, boolean},
	"optimize-nobuiltin-hot-cold-new-new":   {Link, boolean},
	"optimize-existing-hot-cold-new":        {Link, boolean},
	"cold-new-hint-value":                   {Link, hint},
	"notcold-new-hint-value":                {Link, hint},
	"ambiguous-new-hint-value":              {Link, hint},
	"hot-new-hint-value":                    {Link, hint},
	"import-instr-limit":                    {Link, whole},
	"inline-threshold":                      {Link, signed},
	"memprof-cloning-cold-threshold":        {Link, percent},
	"memprof-allow-recursive-callsites":     {Link, boolean},
	"memprof-allow-recursive-contexts":      {Link, boolean},
	"memprof-clone-recursive-contexts":      {Link, boolean},
	"memprof-tail-call-search-depth":        {Link, whole},
	"memprof-merge-clones":                  {Link, boolean},
	"memprof-merge-iteration":               {Link, boolean},
	"memprof-top-n-important":               {Link, whole},
	"memprof-fixup-important":               {Link, boolean},

	// These are for ccgview replan, as the link's distributor.
	"best-plan":  {Link, boolean},
	"max-clones": {Link, whole},
}

// parse gives a bool or a float64, or nil for a value that is not of the type.
func (t valueType) parse(text string) any {
	var number float64
	var err error
	least, most := 0.0, float64(math.MaxUint32)
	switch t {
	case boolean:
		isTrue := slices.Contains([]string{"", "true", "TRUE", "True", "1"}, text)
		if !isTrue && !slices.Contains([]string{"false", "FALSE", "False", "0"}, text) {
			return nil
		}
		return isTrue
	case density:
		most = math.MaxFloat32
		number, err = strconv.ParseFloat(text, 64)
	default:
		var integer int64
		integer, err = strconv.ParseInt(text, 0, 64) // LLVM, too, reads 0x10 and 010 as hex and octal
		number = float64(integer)
	}
	switch t {
	case percent:
		most = 100
	case hint:
		most = math.MaxUint8
	case signed:
		least = math.MinInt32
	}
	if err != nil || !(number >= least && number <= most) {
		return nil
	}
	return number
}

// Value is what a list of options from [Read] last gives one of LLVM's, named
// without dashes. It is a bool or a float64, or nil if the option is not given.
func Value(options []string, name string) any {
	known, isKnown := modelled[name]
	for _, option := range slices.Backward(options) {
		if given, text, _ := strings.Cut(strings.TrimLeft(option, "-"), "="); isKnown && given == name {
			return known.takes.parse(text)
		}
	}
	return nil
}
