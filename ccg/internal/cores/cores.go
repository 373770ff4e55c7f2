// Package cores shares work out among a few processor cores.
package cores

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Share gives each of a few cores its part of the numbers below count, and waits for all.
func Share(count int, work func(from, to int)) {
	Gather(count, func(from, to int) (none struct{}) {
		work(from, to)
		return none
	})
}

// Deal is [Share] for work that is uneven: a core takes the next batch whenever it is free.
// Each calls start once, for a worker with buffers of its own.
func Deal(count int, start func() (work func(from, to int))) {
	const batches, least = 64, 64
	size := max(count/batches, least)
	var dealt atomic.Int64
	Share(count, func(int, int) {
		var work func(from, to int)
		for to := int(dealt.Add(int64(size))); to-size < count; to = int(dealt.Add(int64(size))) {
			if work == nil {
				work = start()
			}
			work(to-size, min(to, count))
			LetCollect()
		}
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

// Both runs two jobs side by side, and waits for them.
func Both(first, second func()) {
	var beside sync.WaitGroup
	beside.Go(second)
	first()
	beside.Wait()
}

// LetCollect is for a long loop. WebAssembly never interrupts one, so a collection
// that has begun would not end, and would slow every write of a pointer meanwhile.
func LetCollect() {
	if runtime.GOARCH == "wasm" {
		runtime.Gosched()
	}
}
