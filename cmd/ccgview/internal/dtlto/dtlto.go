// Package dtlto does the work that lld hands to the program of -fthinlto-distributor: https://llvm.org/docs/DTLTO.html.
package dtlto

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"sync"

	"ccgview/ccg/load/fault"
)

// Link is the backends of one link.
type Link struct {
	Common struct {
		// Output is the file that is being linked, and Args start the command of each job.
		Output string   `json:"linker_output"`
		Args   []string `json:"args"`
	} `json:"common"`
	Jobs []Job `json:"jobs"`
}

// Job compiles one object to machine code.
type Job struct {
	Args   []string `json:"args"`
	Inputs []string `json:"inputs"`
}

// Object is the path of the bitcode. lld has unpacked it if it was in an archive.
func (j Job) Object() string { return j.Inputs[0] }

// Index is the path of the file with the job's share of the plan.
func (j Job) Index() string { return j.Inputs[1] }

// Read reads the file that lld names last. Its errors are of type [*fault.Error].
func Read(path string) (*Link, error) {
	var link Link
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &link)
	}
	if err == nil && (len(link.Common.Args) == 0 || slices.ContainsFunc(link.Jobs, func(j Job) bool { return len(j.Inputs) < 2 })) {
		err = errors.New("it lacks a compiler, an object or an index")
	}
	if err != nil {
		return nil, &fault.Error{
			File: path, Problem: "this is no list of backends from lld: " + err.Error(),
			Next: "Let the link make this call, by building with the clang.cfg of ccgview tune --best-plan.",
		}
	}
	return &link, nil
}

// Run runs the jobs on all cores with some more flags, and copies what they print. It stops at the first that fails.
func (l *Link) Run(ctx context.Context, flags []string, messages io.Writer) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	queue := make(chan Job, len(l.Jobs))
	for _, job := range l.largestFirst() {
		queue <- job
	}
	close(queue)

	var workers sync.WaitGroup
	var printing sync.Mutex
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for job := range queue {
				printed, err := l.run(ctx, job, flags)
				printing.Lock()
				if ctx.Err() == nil {
					_, _ = messages.Write(printed) // a closed stream is no reason to fail a link
				}
				if err != nil {
					fail(fmt.Errorf("the backend for %s failed: %w", job.Object(), err))
				}
				printing.Unlock()
			}
		})
	}
	workers.Wait()
	return context.Cause(ctx)
}

// largestFirst keeps one core from starting a long job when the others are done.
func (l *Link) largestFirst() []Job {
	sizes := map[string]int64{}
	for _, job := range l.Jobs {
		if info, err := os.Stat(job.Object()); err == nil {
			sizes[job.Object()] = info.Size()
		}
	}
	bySize := func(a, b Job) int { return cmp.Compare(sizes[b.Object()], sizes[a.Object()]) }
	return slices.SortedStableFunc(slices.Values(l.Jobs), bySize)
}

// givesUp matches what a backend prints when it cannot import or has no index, and still exits with 0.
var givesUp = regexp.MustCompile(`(?m)^Error (running ThinLTO backend|loading (index|imported) file)`)

func (l *Link) run(ctx context.Context, job Job, flags []string) ([]byte, error) {
	// A member of an archive can have any name, so the language is not left to its ending.
	args := slices.Concat(l.Common.Args[1:], flags, []string{"-x", "ir"}, job.Args)
	var printed bytes.Buffer
	backend := exec.CommandContext(ctx, l.Common.Args[0], args...)
	backend.Stdout, backend.Stderr = &printed, &printed
	err := backend.Run()
	if err == nil && givesUp.Match(printed.Bytes()) {
		err = errors.New("it made no code")
	}
	return printed.Bytes(), err
}
