package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"ccgview/ccg/engine"
)

const (
	exitBadInput   = 1
	exitBadUsage   = 2
	exitGateFailed = 3
	// exitInterrupted is what a shell reports for Ctrl-C.
	exitInterrupted = 130
)

// exitError is an error with the exit status that it deserves.
type exitError struct {
	error
	status int
}

func badUsage(format string, args ...any) error {
	return &exitError{fmt.Errorf(format, args...), exitBadUsage}
}

// action makes a command's errors count as bad input unless they say otherwise.
func action(do func(cmd *cobra.Command, paths []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, paths []string) error {
		err := do(cmd, paths)
		switch _, decided := errors.AsType[*exitError](err); {
		case err == nil || decided:
			return err
		case errors.Is(err, engine.ErrBadRequest):
			return &exitError{err, exitBadUsage}
		default:
			return &exitError{err, exitBadInput}
		}
	}
}
