package code

import (
	"regexp"
	"strings"

	"ccgview/ccg"
)

var (
	// skipped are strings and comments. Before a number, # marks a constant on other processors.
	skipped = regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"|(?s:/\*.*?\*/)|//.*|#(?:[^-\d\n].*)?`)
	// separator also parts the alternatives for the two dialects of x86.
	separator = regexp.MustCompile(`[\n;]|\$[(|)]`)
	label     = regexp.MustCompile(`^\s*((?:\$\{[^}]*\}|[\w.$@\\"\x{80}-\x{10ffff}])+)\s*:`)
	// repeatable are the labels that are numbers or differ in each copy, and the prefixes for segments.
	repeatable = regexp.MustCompile(`^\d+$|\$\{:uid\}|\\@|^[cdefgs]s$`)
)

// CopyingOfAssembly says whether the text of inline assembly can stand twice in one object.
func CopyingOfAssembly(text string) ccg.Copying {
	text = skipped.ReplaceAllStringFunc(text, func(part string) string {
		if part[0] == '"' {
			return `""` // a string may be a label's name
		}
		return " "
	})
	var a assembly
	for _, statement := range separator.Split(text, -1) {
		a.read(statement)
	}
	if a.definesSymbol || a.macros > 0 {
		return ccg.DefinesSymbol
	}
	return ccg.Copyable
}

// assembly is what some statements leave behind.
type assembly struct {
	definesSymbol bool
	macros        int
	// guarded counts the open conditions, from the one on that lets only the first copy through.
	guarded int
}

func (a *assembly) read(statement string) {
	for found := label.FindStringSubmatch(statement); found != nil; found = label.FindStringSubmatch(statement) {
		a.definesSymbol = a.definesSymbol || a.guarded == 0 && !repeatable.MatchString(found[1])
		statement = statement[len(found[0]):]
	}
	words := strings.Fields(strings.ToLower(statement))
	if len(words) == 0 {
		return
	}
	switch directive := words[0]; {
	case directive == ".ifndef", directive == ".ifnotdef", a.guarded > 0 && strings.HasPrefix(directive, ".if"):
		a.guarded++
	case directive == ".endif":
		a.guarded = max(0, a.guarded-1)
	case a.guarded > 0, strings.Contains(statement, "${:uid}"):
	case directive == ".macro":
		a.macros++
	case directive == ".purgem":
		a.macros--
	case directive == ".equiv", directive == ".lcomm":
		a.definesSymbol = true
	}
}
