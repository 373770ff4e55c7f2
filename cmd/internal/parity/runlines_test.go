//go:build parity

package parity_test

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"ccgview/ccg"
)

var runLine = regexp.MustCompile(`(?m)^; RUN:(.*)$`)

// runCommands splits the RUN lines of one of LLVM's tests into words, up to
// the pipe into the checker.
func runCommands(test string) [][]string {
	var script strings.Builder
	for _, match := range runLine.FindAllStringSubmatch(test, -1) {
		line, continued := strings.CutSuffix(strings.TrimSpace(match[1]), `\`)
		script.WriteString(line + " ")
		if !continued {
			script.WriteString("\n")
		}
	}
	var commands [][]string
	for line := range strings.Lines(script.String()) {
		command, _, _ := strings.Cut(strings.ReplaceAll(line, "2>&1", ""), "|")
		commands = append(commands, strings.Fields(command))
	}
	return commands
}

// decidingOptions picks from a command the options of LLVM that ccgview also has.
func decidingOptions(command []string) []string {
	var ours map[string]any
	text, _ := json.Marshal(ccg.DefaultOptions())
	_ = json.Unmarshal(text, &ours)
	return slices.DeleteFunc(slices.Clone(command), func(word string) bool {
		name, _, _ := strings.Cut(strings.TrimPrefix(word, "-memprof-"), "=")
		return ours[name] == nil
	})
}

// ourFlags respells LLVM's options for ccgview.
func ourFlags(options []string) []string {
	flags := make([]string, len(options))
	for i, option := range options {
		flags[i] = "--" + strings.TrimPrefix(option, "-memprof-")
	}
	return flags
}

// splitFile cuts a test at its ";--- name" lines, as LLVM's tool of that name does.
func splitFile(test string) map[string]string {
	parts := map[string]string{}
	for _, part := range strings.Split(test, "\n;--- ")[1:] {
		name, text, _ := strings.Cut(part, "\n")
		parts[name] = text + "\n"
	}
	return parts
}
