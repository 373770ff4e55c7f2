// Package lazy postpones the initialization of go-graphviz until something is drawn.
//
// That initialization compiles Graphviz from WASM, which would cost every
// command most of a second, and it keeps the machine code in a temporary folder
// that other users can write. The library has no switch for either. So this
// package marks the library's init tasks as done, and runs them later itself.
//
// Those tasks are the linker's secret, so postponed.go is built only by the Go
// releases that it was tested with. Under others, or with the build tag "eager",
// the library initializes itself at start-up, and only its folder is changed.
//
// The package gets there first because Go initializes packages in the order of
// their paths once their imports are ready, and the library needs all that this does.
package lazy

import "os"

// useOwnCache makes the user's cache folder the temporary one. If there is none, nothing is cached.
func useOwnCache() (restore func()) {
	folder, err := os.UserCacheDir()
	if err != nil || os.MkdirAll(folder, 0o700) != nil {
		folder = os.DevNull
	}
	temporary := os.Getenv("TMPDIR")
	_ = os.Setenv("TMPDIR", folder)
	return func() { _ = os.Setenv("TMPDIR", temporary) }
}
