package main

import (
	"errors"
	"fmt"
)

const joinRow = "join"

// joinedJob is cppcheck's profile with its call graph. It gives no thresholds, so they have to be found.
func joinedJob(in inputs) (job, error) {
	profile, profileErr := in.unpacked("cppcheck.memprofdata")
	code, codeErr := in.unpacked("cppcheck.calls.ll")
	return job{files: []string{profile, code}}, errors.Join(profileErr, codeErr)
}

// join sets the joined analysis against those of its two inputs alone.
func (b bench) join() error {
	if !b.wants(joinRow) {
		return nil
	}
	both, bothErr := joinedJob(b.inputs)
	profile, profileErr := indexedJob(b.inputs)
	if err := errors.Join(bothErr, profileErr); err != nil {
		return fmt.Errorf("%s: %w", joinRow, err)
	}
	costs, err := medians(b.runs, job{}, nativeOf(profile), nativeOf(job{files: both.files[1:]}), nativeOf(both))
	if err != nil {
		return fmt.Errorf("%s: %w", joinRow, err)
	}
	t := table{labels: 1, header: []string{"`ccgview summary` on cppcheck, in turns", "Wall", "CPU", "Peak memory"}}
	for i, title := range []string{"The profile", "The call graph", "Both, joined"} {
		t.add(append([]string{title}, costs[i].cells()...)...)
	}
	first, second, joined := costs[0], costs[1], costs[2]
	t.add("Joined, by the sum of the two", fineRatio(joined.wall, first.wall+second.wall),
		fineRatio(joined.cpu, first.cpu+second.cpu), fineRatio(joined.peakBytes, first.peakBytes+second.peakBytes))
	return nil
}

func fineRatio[N ~int64](a, b N) string { return fmt.Sprintf("%.2f×", float64(a)/float64(b)) }
