//go:build js && wasm

package main

import "runtime/debug"

// tuneCollector trades memory for time. In WebAssembly the collector has no
// core of its own, so every cycle delays the answer. The limit makes it work
// hard again well before the address space ends at 4 GiB.
func tuneCollector() {
	debug.SetGCPercent(300)
	debug.SetMemoryLimit(3 << 30)
}
