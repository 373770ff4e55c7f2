// Package flags reads a response file as clang and lld do, and finds the options that reach LLVM.
package flags

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"ccgview/ccg/load/fault"
)

// File is what a response file amounts to.
type File struct {
	// Options has the last of each of LLVM's options as "-name" or "-name=value", and clang's own -f
	// and -O options. Those with a path are of no use here, and private, so they are left out.
	Options []string
	// ForBackends are those that a link has only after clang's -mllvm. Clang hands
	// them to the backends of a distributed build, but not to the linker.
	ForBackends []string
	// Nested names the response files that this one includes.
	Nested []string
}

// Read reads the flags of a step. Its errors are of type [*fault.Error].
func Read(text string, step Step) (*File, error) {
	words, err := split(text)
	if err != nil {
		return nil, err
	}
	forLinker, words := takeForLinker(words)
	f := &File{}
	for _, w := range slices.Concat(words, forLinker) {
		if name, isNested := strings.CutPrefix(w.text, "@"); isNested {
			f.Nested = append(f.Nested, name)
		}
	}
	if step == Link && len(forLinker) == 0 && slices.ContainsFunc(words, isOnlyForLinker) {
		forLinker, words = words, nil // the file is given to lld itself
	}
	words = slices.DeleteFunc(words, func(w word) bool { return w.text == "-Xclang" })
	forDistributor, words := take(words, "-Xthinlto-distributor")
	forLLVM, own := take(words, "-mllvm")
	forLLVM = withValuesJoined(forLLVM)
	if step == Compile {
		f.Options, err = canonical(slices.Concat(driverOptions(own), forLLVM), step)
		return f, err
	}
	if f.Options, err = canonical(slices.Concat(driverOptions(own), linkerOptions(forLinker), forDistributor), step); err != nil {
		return nil, err
	}
	f.ForBackends, err = canonical(forLLVM, step)
	f.ForBackends = slices.DeleteFunc(f.ForBackends, func(option string) bool { return slices.Contains(f.Options, option) })
	return f, err
}

// takeForLinker parts the words that clang passes on to the linker from its own.
func takeForLinker(words []word) (forLinker, others []word) {
	for at := 0; at < len(words); at++ {
		w := words[at]
		list, isList := strings.CutPrefix(w.text, "-Wl,")
		joined, isJoined := strings.CutPrefix(w.text, "--for-linker=")
		switch {
		case isList:
			for text := range strings.FieldsFuncSeq(list, func(c rune) bool { return c == ',' }) {
				forLinker = append(forLinker, word{text, w.line})
			}
		case isJoined:
			forLinker = append(forLinker, word{joined, w.line})
		case (w.text == "-Xlinker" || w.text == "--for-linker") && at+1 < len(words):
			at++
			forLinker = append(forLinker, words[at])
		default:
			others = append(others, w)
		}
	}
	return forLinker, others
}

func isOnlyForLinker(w word) bool {
	name, _, _ := strings.Cut(w.text, "=")
	return name == "--mllvm" || name == "-plugin-opt" || name == "--plugin-opt"
}

// linkerOptions puts the plugin's options first, since lld reads them before any -mllvm, wherever they stand.
func linkerOptions(words []word) []word {
	forLLVM, words := take(words, "-mllvm", "--mllvm")
	forPlugin, own := take(words, "-plugin-opt", "--plugin-opt")
	var options []word
	for _, w := range slices.Concat(own, forPlugin) {
		if level := ltoLevel.FindStringSubmatch(w.text); level != nil {
			options = append(options, word{"-" + level[1], w.line})
		}
	}
	return slices.Concat(options, forPlugin, forLLVM)
}

var ltoLevel = regexp.MustCompile(`^(?:--?lto-)?(O\d)$`)

func driverOptions(words []word) []word {
	return slices.DeleteFunc(words, func(w word) bool { return !strings.HasPrefix(w.text, "-f") && !strings.HasPrefix(w.text, "-O") })
}

// withValuesJoined serves "-mllvm -name -mllvm value", which clang takes and lld does not.
func withValuesJoined(words []word) (joined []word) {
	for _, w := range words {
		if last := len(joined) - 1; last >= 0 && !strings.HasPrefix(w.text, "-") {
			joined[last].text += "=" + w.text
		} else {
			joined = append(joined, w)
		}
	}
	return joined
}

// canonical spells each option in one way, and keeps only the last of those that overrule each other.
func canonical(words []word, step Step) (options []string, err error) {
	for _, w := range words {
		name, text, _ := strings.Cut(strings.TrimLeft(w.text, "-"), "=")
		known, isKnown := modelled[name]
		if !strings.HasPrefix(w.text, "-") || isKnown && known.step != step {
			continue
		}
		if isKnown {
			value := known.takes.parse(text)
			if value == nil {
				problem := fmt.Sprintf("the option -%s has the value %q", name, text)
				return nil, fault.AtLine(w.line, problem, fmt.Sprintf("Write -%s= and then %s.", name, known.takes))
			}
			text = spelled(value)
		}
		options = slices.DeleteFunc(options, func(earlier string) bool { return subject(earlier) == subject("-"+name) })
		if !strings.ContainsAny(w.text, `/\`) {
			options = append(options, strings.TrimSuffix("-"+name+"="+text, "="))
		}
	}
	return options, nil
}

func spelled(value any) string {
	if number, isNumber := value.(float64); isNumber {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return map[any]string{true: "", false: "false"}[value]
}

// subject is the same for options that overrule each other.
func subject(option string) string {
	if strings.HasPrefix(option, "-O") {
		return "-O"
	}
	name, _, _ := strings.Cut(option, "=")
	return strings.Replace(name, "-fno-", "-f", 1)
}
