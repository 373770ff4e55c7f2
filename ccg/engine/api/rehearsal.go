package api

import (
	_ "embed"
	"fmt"
	"iter"
	"strings"

	"ccgview/ccg/engine"
	"ccgview/ccg/load"
)

//go:embed rehearsal.ll
var rehearsed string

// firstRequests are what the page asks before it shows a result.
var firstRequests = [...]struct{ name, params string }{
	{"load", `{"replace":true}`},
	{"analyse", `{"options":{}}`},
	{"allocations", `{"limit":1}`},
	{"draw", `{"stage":"before","allocation":0,"width":500,"height":400}`},
	{"draw", `{"stage":"after","allocation":0,"width":500,"height":400}`},
	{"split", `0`},
}

// Rehearsal asks an engine of its own about a tiny program, and yields after each answer. A browser
// compiles each function at its first call, which would otherwise delay the user's first result.
func Rehearsal() iter.Seq[error] {
	return func(yield func(error) bool) {
		e := engine.New(nil)
		files := []load.File{{Name: "rehearsal.ll", Size: int64(len(rehearsed)), Data: strings.NewReader(rehearsed)}}
		for _, r := range firstRequests {
			_, err := Serve(e, r.name, []byte(r.params), func() []load.File { return files })
			if err != nil {
				err = fmt.Errorf("%s: %w", r.name, err)
			}
			if !yield(err) {
				return
			}
		}
	}
}
