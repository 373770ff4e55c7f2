// Package cores shares work out among a few processor cores.
package cores

import (
	"runtime"
	"sync"
)

// Share gives each of a few cores its part of the numbers below count, and waits for all.
func Share(count int, work func(from, to int)) {
	var running sync.WaitGroup
	shares := min(runtime.GOMAXPROCS(0), 4)
	for share := range shares {
		running.Go(func() { work(share*count/shares, (share+1)*count/shares) })
	}
	running.Wait()
}
