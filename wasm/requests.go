//go:build js && wasm

package main

import (
	"encoding/json"
	"syscall/js"

	"ccgview/ccg/engine"
)

type request struct {
	params []byte
	files  js.Value
}

type handler func(request) (any, error)

// requests is all that the page can ask. web/src/api/requests.ts mirrors it.
func requests(e *engine.Engine) map[string]handler {
	return map[string]handler{
		"settings": func(request) (any, error) { return engine.Settings(), nil },
		"load": func(r request) (any, error) {
			return with(func(p struct{ Replace bool }) (engine.Loaded, error) {
				return e.Load(inputFiles(r.files), p.Replace)
			})(r)
		},
		"analyse":        with(e.Analyse),
		"allocations":    with(e.Allocations),
		"obstacles":      with(e.Obstacles),
		"functions":      with(e.Functions),
		"contexts":       with(e.Contexts),
		"split":          with(e.Split),
		"context":        with(e.Context),
		"function":       with(e.Function),
		"whatIf":         with(e.WhatIf),
		"scatter":        func(request) (any, error) { return e.Scatter() },
		"draw":           with(e.Draw),
		"timeline":       with(e.Timeline),
		"detail":         with(e.Detail),
		"marks":          with(e.Marks),
		"reportDrawings": func(request) (any, error) { return e.ReportDrawings(engine.ReportRequest{}) },
		"report": with(func(svgs []string) (string, error) {
			return e.Report(engine.ReportRequest{}, svgs)
		}),
		// This one stays text, because JavaScript would round 64-bit numbers.
		"summaryJson": func(request) (any, error) {
			summary, err := e.Summary(0)
			if err != nil {
				return nil, err
			}
			text, err := json.MarshalIndent(summary, "", "  ")
			return string(text) + "\n", err
		},
	}
}

// with makes a handler of a method whose one parameter arrives as JSON.
func with[Params, Answer any](method func(Params) (Answer, error)) handler {
	return func(r request) (any, error) {
		var params Params
		if err := json.Unmarshal(r.params, &params); err != nil {
			return nil, err
		}
		return method(params)
	}
}
