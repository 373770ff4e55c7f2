//go:build js && wasm

package main

import (
	"runtime"
	"runtime/debug"
	"time"
)

// serveForever trades memory for time while it waits for requests. In
// WebAssembly the collector has no core of its own, so every cycle delays an answer.
func serveForever() {
	// What follows starts a collection, which the first answer need not wait for.
	time.Sleep(time.Millisecond)
	debug.SetGCPercent(300)
	// The collector works hard again well before the address space ends at 4 GiB.
	debug.SetMemoryLimit(3 << 30)
	// This is never touched. It only puts off the first cycles, which would free next to nothing.
	ballast := make([]byte, 64<<20)
	defer runtime.KeepAlive(ballast)
	select {}
}
