// Package lazy postpones the initialization of go-graphviz until something is drawn.
//
// That initialization compiles Graphviz from WASM, which would cost every
// command most of a second, and it keeps the machine code in a temporary folder
// that other users can write. The library has no switch for either. So this
// package marks the library's init tasks as done, and runs them later itself.
//
// It gets there first because Go initializes packages in the order of their
// paths once their imports are ready, and the library needs all that this does.
package lazy

import (
	"os"
	"sync"
	"unsafe"
)

// initTask mirrors the runtime's type of that name, which the linker lays out.
// The addresses of its functions follow it.
type initTask struct {
	state, functions uint32
}

const taskDone = 2

//go:linkname wasmTask github.com/goccy/go-graphviz/internal/wasm..inittask
var wasmTask initTask

//go:linkname cgraphTask github.com/goccy/go-graphviz/cgraph..inittask
var cgraphTask initTask

//go:linkname gvcTask github.com/goccy/go-graphviz/gvc..inittask
var gvcTask initTask

//go:linkname rootTask github.com/goccy/go-graphviz..inittask
var rootTask initTask

var postponed []*initTask

func init() {
	for _, task := range []*initTask{&wasmTask, &cgraphTask, &gvcTask, &rootTask} {
		if task.state == 0 {
			task.state = taskDone
			postponed = append(postponed, task)
		}
	}
}

// Init initializes go-graphviz, once. It must be called before any use of the library.
var Init = sync.OnceFunc(func() {
	defer os.Setenv("TMPDIR", os.Getenv("TMPDIR"))
	_ = os.Setenv("TMPDIR", cacheFolder())

	for _, task := range postponed {
		addresses := unsafe.Slice((*uintptr)(unsafe.Add(unsafe.Pointer(task), unsafe.Sizeof(*task))), task.functions)
		for i := range addresses {
			// A func value is a pointer to the address of its code.
			code := &addresses[i]
			(*(*func())(unsafe.Pointer(&code)))()
		}
	}
})

// cacheFolder is the user's own. Without one, nothing is cached.
func cacheFolder() string {
	folder, err := os.UserCacheDir()
	if err != nil || os.MkdirAll(folder, 0o700) != nil {
		return os.DevNull
	}
	return folder
}
