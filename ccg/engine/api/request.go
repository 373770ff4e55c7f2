package api

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"ccgview/ccg/engine"
	"ccgview/ccg/load"
)

// Request is one thing that can be asked.
type Request struct {
	Name string
	// Params is struct{} for a request that takes none.
	Params, Answer reflect.Type

	serve func(e *engine.Engine, params []byte, files Files) (any, error)
}

// Files returns those that came with a request. Only a request that takes files calls it.
type Files func() []load.File

// Serve answers a request by its name. Parameters and answer are JSON.
func Serve(e *engine.Engine, name string, params []byte, files Files) ([]byte, error) {
	at := slices.IndexFunc(Requests, func(r Request) bool { return r.Name == name })
	if at < 0 {
		return nil, fmt.Errorf("there is no request %q", name)
	}
	answer, err := Requests[at].serve(e, params, files)
	if err != nil {
		return nil, err
	}
	// The page reads null as an empty list, so an absent answer has no text at all.
	if value := reflect.ValueOf(answer); value.Kind() == reflect.Pointer && value.IsNil() {
		return nil, nil
	}
	return json.Marshal(answer)
}

func plain[Answer any](name string, method func(*engine.Engine) (Answer, error)) Request {
	return with(name, func(e *engine.Engine, _ struct{}) (Answer, error) { return method(e) })
}

func with[Params, Answer any](name string, method func(*engine.Engine, Params) (Answer, error)) Request {
	return withFiles(name, func(e *engine.Engine, params Params, _ Files) (Answer, error) { return method(e, params) })
}

func withFiles[Params, Answer any](name string, method func(*engine.Engine, Params, Files) (Answer, error)) Request {
	serve := func(e *engine.Engine, text []byte, files Files) (any, error) {
		var params Params
		if err := json.Unmarshal(text, &params); err != nil {
			return nil, err
		}
		return method(e, params, files)
	}
	return Request{name, reflect.TypeFor[Params](), reflect.TypeFor[Answer](), serve}
}
