package api

import (
	"cmp"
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
	return json.Marshal(answer)
}

// subjectOf returns what a request is put to: the engine itself, its latest analysis, or its comparison.
func subjectOf[Subject any](e *engine.Engine) (subject Subject, err error) {
	switch wanted := any(&subject).(type) {
	case **engine.Engine:
		*wanted = e
	case **engine.Study:
		*wanted, err = e.Latest()
	case **engine.Comparison:
		*wanted, err = e.Compared()
	}
	return subject, err
}

func plain[Subject, Answer any](name string, method func(Subject) (Answer, error)) Request {
	return with(name, func(s Subject, _ struct{}) (Answer, error) { return method(s) })
}

// sure is for a method that cannot fail.
func sure[Subject, Params, Answer any](name string, method func(Subject, Params) Answer) Request {
	return with(name, func(s Subject, params Params) (Answer, error) { return method(s, params), nil })
}

func with[Subject, Params, Answer any](name string, method func(Subject, Params) (Answer, error)) Request {
	return withFiles(name, func(s Subject, params Params, _ Files) (Answer, error) { return method(s, params) })
}

func withFiles[Subject, Params, Answer any](name string, method func(Subject, Params, Files) (Answer, error)) Request {
	serve := func(e *engine.Engine, text []byte, files Files) (any, error) {
		var params Params
		subject, err := subjectOf[Subject](e)
		if err := cmp.Or(json.Unmarshal(text, &params), err); err != nil {
			return nil, err
		}
		return method(subject, params, files)
	}
	return Request{name, reflect.TypeFor[Params](), reflect.TypeFor[Answer](), serve}
}
