// Package cores shares work out among a few processor cores.
package cores

import (
	"runtime"
	"sync"
)

// Share gives each of a few cores its part of the numbers below count, and waits for all.
func Share(count int, work func(from, to int)) {
	Gather(count, func(from, to int) (none struct{}) {
		work(from, to)
		return none
	})
}

// Gather is [Share] for work with a result. Those come in the order of the parts.
func Gather[Result any](count int, work func(from, to int) Result) []Result {
	var running sync.WaitGroup
	results := make([]Result, min(runtime.GOMAXPROCS(0), 4))
	for share := range results {
		running.Go(func() { results[share] = work(share*count/len(results), (share+1)*count/len(results)) })
	}
	running.Wait()
	return results
}
