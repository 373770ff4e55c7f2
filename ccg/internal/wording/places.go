package wording

import (
	"fmt"
	"strings"

	"ccgview/ccg"
)

// FullPlace is "src/a.cpp:12:7", or as much of it as is known. A line that
// counts from the function's first is "+3", and one without a file is "line 12".
func FullPlace(at ccg.Location) string {
	line := LineSuffix(at.Line, at.Relative)
	if line == "" {
		return at.File
	}
	if at.Column != 0 {
		line += fmt.Sprint(":", at.Column)
	}
	if at.File == "" {
		return "line " + line[1:]
	}
	return at.File + line
}

// Place is FullPlace without folders. It keeps the column only beside a
// relative line, which is too little to find a call by.
func Place(at ccg.Location) string {
	at.File = FileName(at.File)
	if !at.Relative {
		at.Column = 0
	}
	return FullPlace(at)
}

// LineSuffix is what follows a file's or a function's name: ":12", ":+3" or nothing.
func LineSuffix(line uint32, relative bool) string {
	switch {
	case relative:
		return fmt.Sprint(":+", line)
	case line > 0:
		return fmt.Sprint(":", line)
	}
	return ""
}

// FileName is the last name of a path from any system.
func FileName(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }
