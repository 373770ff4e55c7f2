// Package fault is the error that every reader returns for bad input.
package fault

import (
	"errors"
	"fmt"
	"strings"
)

// Error says what is wrong with which file, where, and what to do about it.
type Error struct {
	// File is filled in by package load; a reader leaves it empty.
	File string `json:"file,omitempty"`
	// Place is "line 12" or "byte 4096", or empty if the whole file is meant.
	Place string `json:"place,omitempty"`
	// Problem is a clause in lower case, without a full stop.
	Problem string `json:"problem"`
	// Next is a sentence that tells the user what to do.
	Next string `json:"next,omitempty"`
}

func (e *Error) Error() string {
	var parts []string
	for _, part := range []string{e.File, e.Place, e.Problem} {
		if part != "" {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, ": ") + ". " + e.Next
}

// AtLine is a fault in a text file.
func AtLine(line int, problem, next string) *Error {
	return &Error{Place: fmt.Sprintf("line %d", line), Problem: problem, Next: next}
}

// AtByte is a fault in a binary file.
func AtByte(offset int64, problem, next string) *Error {
	return &Error{Place: fmt.Sprintf("byte %d", offset), Problem: problem, Next: next}
}

// In names the file of a fault that a reader has returned. It leaves any other error as it is.
func In(file string, err error) error {
	if problem, is := errors.AsType[*Error](err); is {
		problem.File = file
	}
	return err
}
