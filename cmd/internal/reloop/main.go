// Reloop speeds up a WebAssembly module that Go built, and rewrites it in place.
//
//	reloop FILE.wasm
//
// Go must be able to resume a function after any call, so it compiles every
// jump, even that of an if or a loop, to a trip through one switch at the top
// of the function. Browsers cannot optimize across that. Reloop turns the jumps
// into real branches and loops, and keeps a switch only for resuming.
//
// Where a function can be resumed is the compiler's secret, and a mistake would
// show only when the code runs. So a module from a Go release that reloop was
// not tested with is left as it is.
package main

import (
	"log"
	"os"
	"path/filepath"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: reloop FILE.wasm")
	}
	if err := rewriteFile(os.Args[1]); err != nil {
		log.Fatalf("reloop: %s: %v", os.Args[1], err)
	}
}

func rewriteFile(path string) error {
	module, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if !fromTestedRelease(module) {
		log.Printf("reloop: %s is left as it is, and slower: reloop is tested with only %v", filepath.Base(path), testedReleases)
		return nil
	}
	if module, err = rewriteModule(module); err != nil {
		return err
	}
	return os.WriteFile(path, module, 0o644)
}
