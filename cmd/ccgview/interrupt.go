package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// untilInterrupted makes the signals that would end the process end a context instead.
func untilInterrupted(parent context.Context) (context.Context, context.CancelFunc) {
	signals := []os.Signal{syscall.SIGTERM}
	// Asking for a signal would undo nohup.
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGHUP} {
		if !signal.Ignored(s) {
			signals = append(signals, s)
		}
	}
	return signal.NotifyContext(parent, signals...)
}
