package cores

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// RunAhead runs jobs on all cores, in their order, for a caller that then
// runs each in turn and so gets its result. Stop waits for those that have begun.
func RunAhead[T any](jobs []func() (T, error)) (stop func()) {
	for i, job := range jobs {
		if job != nil {
			jobs[i] = sync.OnceValues(job)
		}
	}
	var next atomic.Int64
	var workers sync.WaitGroup
	if cores := min(runtime.GOMAXPROCS(0), len(jobs)); cores > 1 {
		for range cores {
			workers.Go(func() {
				for i := next.Add(1) - 1; i < int64(len(jobs)); i = next.Add(1) - 1 {
					if jobs[i] != nil {
						_, _ = jobs[i]() // the caller gets the result
					}
				}
			})
		}
	}
	return func() {
		next.Store(int64(len(jobs)))
		workers.Wait()
	}
}
