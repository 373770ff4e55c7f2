package code

import "ccgview/ccg"

// Attributes are those of a function or a call that bear on hints.
type Attributes uint16

// The first three are values of "memprof".
const (
	hintedCold Attributes = 1 << iota
	hintedNotCold
	ambiguous
	noBuiltins // of a caller that was compiled with -fno-builtin
	Builtin
	NoBuiltin
	OptNone
	NoInline
	AlwaysInline
	InlineHint
	// NamedForPGO stands for !PGOFuncName, by which a value profile finds a local function.
	NamedForPGO
	// Summarized stands for !memprof in a ThinLTO object, whose summary has the same contexts in a shorter form.
	Summarized
	// These are the ranges of the constant that a call of a hinted operator new can pass.
	passesCold
	passesNotCold
	passesAmbiguous
	passesHot
)

// StringAttribute is what "key"="value" stands for, if anything.
func StringAttribute(key, value []byte) Attributes {
	switch {
	case string(key) == "no-builtins":
		return noBuiltins
	case string(key) != "memprof":
		return 0
	case string(value) == "ambiguous":
		return ambiguous
	}
	return [...]Attributes{ccg.Cold: hintedCold, ccg.NotCold: hintedNotCold}[KindNamed(string(value))]
}

// KindNamed is None for what is no allocation type.
func KindNamed(name string) ccg.Kind {
	switch name {
	case "cold":
		return ccg.Cold
	case "notcold", "hot":
		return ccg.NotCold
	}
	return ccg.None
}

// IsFromProfile reports whether there is a value of "memprof" among them.
func (a Attributes) IsFromProfile() bool { return a&(hintedCold|hintedNotCold|ambiguous) != 0 }

func (a Attributes) hint() ccg.Kind {
	switch {
	case a&hintedCold != 0:
		return ccg.Cold
	case a&hintedNotCold != 0:
		return ccg.NotCold
	}
	return ccg.None
}

// flagsOf adds to a call's flags what its attributes, and those at its two ends, say.
func (b *builder) flagsOf(c *Call, own Attributes) ccg.CallFlags {
	flags, caller := c.Flags, b.meanings[c.Caller].attributes
	if own&ambiguous != 0 {
		flags |= ccg.Ambiguous
	}
	if caller&OptNone != 0 {
		flags |= ccg.Unoptimized
	}
	if callee := b.meaningOf(c.Callee); callee.isNew {
		flags |= ccg.New
		if (own|callee.attributes)&NoBuiltin != 0 && own&Builtin == 0 || caller&noBuiltins != 0 {
			flags |= ccg.NoBuiltin
		}
	} else if callee.takesHint && !own.IsFromProfile() && own&Summarized == 0 {
		flags |= own.passed().AsFlags()
	}
	return flags
}
