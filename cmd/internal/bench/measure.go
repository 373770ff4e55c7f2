package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"syscall"
	"time"
)

// cost is what one run took.
type cost struct {
	wall, cpu time.Duration
	peakBytes int64
}

func costOf(cmd *exec.Cmd, wall time.Duration) cost {
	state := cmd.ProcessState
	// Linux counts in KiB.
	peak := state.SysUsage().(*syscall.Rusage).Maxrss * 1024
	return cost{wall, state.UserTime() + state.SystemTime(), peak}
}

// forgetPeak keeps what we used in generating inputs out of a command's figure: Linux starts a child's peak at its parent's.
func forgetPeak() error {
	debug.FreeOSMemory()
	return os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)
}

// toEnd measures a command that must succeed.
func toEnd(command []string) (cost, error) {
	cmd := exec.Command(command[0], command[1:]...)
	start := time.Now()
	if err := runTool(cmd); err != nil {
		return cost{}, err
	}
	return costOf(cmd, time.Since(start)), nil
}

// toFirstLine measures a command until it prints a line, and then stops it.
func toFirstLine(command []string) (cost, error) {
	cmd := exec.Command(command[0], command[1:]...)
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return cost{}, err
	}
	start := time.Now()
	if err := cmd.Start(); err != nil {
		return cost{}, err
	}
	_, readErr := bufio.NewReader(stdout).ReadString('\n')
	wall := time.Since(start)
	// Wait is expected to fail, since the process was killed.
	stopErr := errors.Join(cmd.Process.Kill(), cmd.Wait())
	if readErr != nil {
		return cost{}, fmt.Errorf("%s printed no line: %w", command[0], errors.Join(readErr, stopErr))
	}
	return costOf(cmd, wall), nil
}

func nativeCost(j job) (cost, error) { return toEnd(j.command()) }

func (j job) command() []string {
	command := append([]string{"bin/ccgview", cmp.Or(j.subcommand, "summary")}, j.files...)
	for _, option := range j.options {
		command = append(command, "--"+option)
	}
	return command
}

// measure is one way of doing a job.
type measure func(job) (cost, error)

// nativeOf measures its own job, for taking turns with others.
func nativeOf(j job) measure { return func(job) (cost, error) { return nativeCost(j) } }

// medians returns the run with the median wall time for each of the measures.
// They take turns, so that a slow spell of the machine falls on all alike.
func medians(runs int, j job, measures ...measure) ([]cost, error) {
	if err := forgetPeak(); err != nil {
		return nil, err
	}
	costs := make([][]cost, len(measures))
	for range runs {
		for i, measure := range measures {
			c, err := measure(j)
			if err != nil {
				return nil, err
			}
			costs[i] = append(costs[i], c)
		}
	}
	middle := make([]cost, len(measures))
	for i := range costs {
		slices.SortFunc(costs[i], func(a, b cost) int { return cmp.Compare(a.wall, b.wall) })
		middle[i] = costs[i][runs/2]
	}
	return middle, nil
}
