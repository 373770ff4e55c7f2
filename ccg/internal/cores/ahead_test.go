package cores

import (
	"runtime"
	"sync/atomic"
	"testing"
)

func TestRunAheadRunsEachJobOnce(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	var runs atomic.Int32
	jobs := make([]func() (int, error), 100)
	for i := 1; i < len(jobs); i++ { // the first stands for a large file, which the caller reads
		jobs[i] = func() (int, error) { runs.Add(1); return i, nil }
	}
	stop := RunAhead(jobs)
	for i := 1; i < len(jobs); i++ {
		if got, _ := jobs[i](); got != i {
			t.Errorf("job %d gave %d", i, got)
		}
	}
	stop()
	if runs.Load() != 99 {
		t.Errorf("99 jobs ran %d times", runs.Load())
	}
}
