//go:build js && wasm

package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// In WebAssembly the collector has no core of its own, so every cycle delays an answer, and a small heap
// may grow fourfold between cycles. But memory is never given back, so a large heap gets only some room to spare.
const (
	mostGCPercent, leastGCPercent = 300, 25
	spareBytes                    = 384 << 20
)

var gcPercent int

// paceCollector sets how far the heap may grow, by what the last cycle left of it.
func paceCollector() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	percent := int(100 * spareBytes / max(1, live[0].Value.Uint64()))
	percent = min(max(percent, leastGCPercent), mostGCPercent)
	if percent != gcPercent {
		gcPercent = percent
		debug.SetGCPercent(percent)
	}
}

// serveForever sets up the collector, and waits for requests.
func serveForever() {
	// What follows starts a collection, which the first answer need not wait for.
	time.Sleep(time.Millisecond)
	paceCollector()
	// The collector works hard again well before the address space ends at 4 GiB.
	debug.SetMemoryLimit(3500 << 20)
	// This is never touched. It only puts off the first cycles, which would free next to nothing.
	ballast := make([]byte, 64<<20)
	defer runtime.KeepAlive(ballast)
	select {}
}
