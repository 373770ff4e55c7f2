package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"ccgview/ccg/report/text"
)

// terminalOf describes a stream. It has no columns and no colour unless that is a terminal.
func terminalOf(w io.Writer) text.Terminal {
	file, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return text.Terminal{Out: w}
	}
	columns, _, err := term.GetSize(int(file.Fd()))
	if err != nil || columns < 2 {
		columns = 80
	}
	name := os.Getenv("TERM")
	return text.Terminal{Out: w, Columns: columns, Color: name != "" && name != "dumb" && os.Getenv("NO_COLOR") == ""}
}

// tell prints a message that may quote names from the input.
func tell(stderr io.Writer, message string) {
	const longestLine = 4000
	for line := range strings.SplitSeq(strings.ReplaceAll(message, "\t", "  "), "\n") {
		fmt.Fprintln(stderr, text.Printable(line, longestLine))
	}
}
