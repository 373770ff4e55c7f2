package flags

import (
	"regexp"
	"slices"
	"strings"
)

// onlyInConfig matches what a configuration file has beyond a response file: comments, and the mark of a word for links.
var onlyInConfig = regexp.MustCompile(`(?m)^[ \t]*#.*$|(^|[ \t])\$`)

// ReadConfig reads a configuration file of clang's, which serves both steps.
// One that uses no profile says nothing about the build with hints, and so has no options.
func ReadConfig(text string) (*File, error) {
	compile, link, err := readBothSteps(onlyInConfig.ReplaceAllString(text, "$1"))
	if err != nil {
		return nil, err
	}
	return &File{Options: slices.Concat(compile.Options, link.Options), Nested: link.Nested}, nil
}

// ReadRecorded reads the options in a command line that -frecord-command-line has left in a program.
// The words for the linker are not among them, so a configuration repeats those after a plain -mllvm.
func ReadRecorded(line string) []string {
	compile, link, err := readBothSteps(line)
	if err != nil {
		return nil // clang has taken the line, so it holds only what is not modelled here
	}
	return slices.Concat(link.ForBackends, compile.Options, link.Options)
}

func readBothSteps(text string) (compile, link *File, err error) {
	if !strings.Contains(text, "-fmemory-profile-use=") {
		return &File{}, &File{}, nil
	}
	if compile, err = Read(text, Compile); err == nil {
		link, err = Read(text, Link)
	}
	return compile, link, err
}
