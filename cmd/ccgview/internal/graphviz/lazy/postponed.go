//go:build gc && !go1.27 && !eager

package lazy

import (
	"sync"
	"unsafe"
)

// Postponed says whether go-graphviz waits for Init. That takes a small summary from 28 ms of CPU time to 7.
const Postponed = true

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
	defer useOwnCache()()

	for _, task := range postponed {
		addresses := unsafe.Slice((*uintptr)(unsafe.Add(unsafe.Pointer(task), unsafe.Sizeof(*task))), task.functions)
		for i := range addresses {
			// A func value is a pointer to the address of its code.
			code := &addresses[i]
			(*(*func())(unsafe.Pointer(&code)))()
		}
	}
})
