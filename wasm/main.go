//go:build js && wasm

// Wasm is the engine as the page's worker runs it. It defines one JavaScript
// function, ccgviewRequest, and expects ccgviewHost from
// web/src/workers/engine.worker.ts.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"syscall/js"
	"time"

	"ccgview/ccg/engine"
	"ccgview/ccg/engine/api"
	"ccgview/ccg/load"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/view"
)

var host = js.Global().Get("ccgviewHost")

func main() {
	e := engine.New(func(p view.Progress) {
		host.Call("progress", p.Step, p.Done, p.Total)
		paceCollector()
	})
	js.Global().Set("ccgviewRequest", js.FuncOf(func(_ js.Value, args []js.Value) any {
		name, params, files := args[0].String(), args[1].String(), args[2]
		hasWork = hasWork || name != "settings"
		// A request may wait for a file, which the browser can deliver only once this call has returned.
		// A panic is not recovered from: the engine's state would be in doubt, and the page replaces a worker that exits.
		go func() {
			answer, err := api.Serve(e, name, []byte(params), func() []load.File { return inputFiles(files) })
			host.Call("answer", reply(answer, err))
			paceCollector()
		}()
		return nil
	}))
	go rehearse()
	serveForever()
}

// hasWork says that the page has asked for more than it needs to start.
var hasWork bool

// rehearse uses the time in which the user chooses files. It pauses to let their request in, and then ends.
func rehearse() {
	isIdle := func() bool {
		time.Sleep(time.Millisecond)
		return !hasWork
	}
	if !isIdle() {
		return
	}
	for err := range api.Rehearsal() {
		if err != nil || !isIdle() {
			return
		}
	}
}

// reply is a Reply of web/src/workers/protocol.ts.
func reply(answer []byte, err error) string {
	if err == nil {
		return fmt.Sprintf(`{"value":%s}`, answer)
	}
	var explained *fault.Error
	if !errors.As(err, &explained) {
		explained = &fault.Error{Problem: err.Error()}
	}
	text, _ := json.Marshal(explained) // A struct of strings always encodes.
	return fmt.Sprintf(`{"error":%s}`, text)
}
