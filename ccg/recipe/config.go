// Package recipe writes the folders with which an unedited project is built, first to be profiled and then with hints.
// Each has a configuration file of clang's, so that CXX="clang++ --config=DIR/clang.cfg" is all that a build needs.
package recipe

import (
	"regexp"
	"strings"
)

// ConfigName is the name of the configuration file in a folder.
const ConfigName = "clang.cfg"

// Compiler is the one that the commands name.
const Compiler = "clang++-22"

// File is one of those in a folder.
type File struct {
	Name       string
	Data       []byte
	Executable bool
}

// inFolder starts the path of a file beside the configuration, wherever that is moved.
const inFolder = "<CFGDIR>/"

// config is the text of a configuration file.
type config struct{ strings.Builder }

// add writes a paragraph of flags under the reason for them.
func (c *config) add(why string, flags ...string) {
	if len(flags) == 0 {
		return
	}
	if c.Len() > 0 {
		c.WriteString("\n")
	}
	c.WriteString("# " + why + "\n" + strings.Join(flags, "\n") + "\n")
}

func (c *config) file() File { return File{Name: ConfigName, Data: []byte(c.String())} }

// lastInLinks makes words follow all of a project's own, and only where clang links.
// Anywhere else, a word for the linker would turn even clang++ -v into a link.
func lastInLinks(words ...string) []string { return Prefixed("$", words) }

// These hand one of LLVM's options through clang.
const (
	ToCompiler = "-mllvm "
	ToLinker   = "-Wl,-mllvm,"
)

// Prefixed puts the same text before each word.
func Prefixed(prefix string, words []string) (result []string) {
	for _, word := range words {
		result = append(result, prefix+word)
	}
	return result
}

var plainWord = regexp.MustCompile(`^[\pL\pN@%+=:,./_-]+$`)

// ShellWord can be pasted into a shell.
func ShellWord(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// BuildCommand builds a CMake project into a new folder with the configuration in another.
func BuildCommand(configured, into string) string {
	// CXX is split into words again, and a build runs in other folders than this one.
	path := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "$", `\$`, "`", "\\`").Replace(configured + "/" + ConfigName)
	if !strings.HasPrefix(configured, "/") {
		path = "$PWD/" + path
	}
	return `CXX="` + Compiler + " --config=" + path + `" cmake -B ` + into + " && cmake --build " + into
}
