// Package api is the table of all that the page can ask the engine. The
// WebAssembly build serves it, and the page's types are generated from it.
package api

import (
	"bytes"
	"encoding/base64"
	"encoding/json"

	"ccgview/ccg/engine"
	"ccgview/ccg/excerpt"
	"ccgview/ccg/view"
)

// Requests has a line for each request.
var Requests = []Request{
	plain("settings", func(*engine.Engine) ([]view.Setting, error) { return engine.Settings(), nil }),
	withFiles("load", func(e *engine.Engine, r view.LoadRequest, files Files) (view.Loaded, error) {
		return e.Load(files(), r.Replace)
	}),
	with("analyse", (*engine.Engine).Analyse),
	with("allocations", (*engine.Engine).Allocations),
	with("obstacles", (*engine.Engine).Obstacles),
	with("functions", (*engine.Engine).Functions),
	with("contexts", (*engine.Engine).Contexts),
	with("disagreements", (*engine.Engine).Disagreements),
	with("find", (*engine.Engine).Find),
	with("split", (*engine.Engine).Split),
	with("context", (*engine.Engine).Context),
	with("function", (*engine.Engine).Function),
	with("clone", (*engine.Engine).Clone),
	with("whatIf", (*engine.Engine).WhatIf),
	with("draw", (*engine.Engine).Draw),
	with("exportDrawing", (*engine.Engine).ExportDrawing),
	with("timeline", (*engine.Engine).Timeline),
	with("detail", (*engine.Engine).Detail),
	with("marks", (*engine.Engine).Marks),
	with("icicle", (*engine.Engine).Icicle),
	with("trail", (*engine.Engine).Trail),
	withFiles("excerpt", func(e *engine.Engine, site view.Site, files Files) (view.Excerpt, error) {
		return e.Excerpt(site, sourcesIn(files))
	}),
	withFiles("shownSources", func(e *engine.Engine, _ struct{}, files Files) ([]view.SourceFile, error) {
		return e.ShownSources(sourcesIn(files))
	}),
	plain("plans", (*engine.Engine).Plans),
	plain("scatter", (*engine.Engine).Scatter),
	plain("extract", extract),
	plain("summaryJson", summaryJSON),
	with("reportDrawings", func(e *engine.Engine, choice view.ReportChoice) ([]string, error) {
		return e.ReportDrawings(engine.ReportRequest{ReportChoice: choice})
	}),
	withFiles("report", func(e *engine.Engine, r view.LaidOutReport, files Files) (string, error) {
		return e.Report(engine.ReportRequest{ReportChoice: r.ReportChoice, Sources: sourcesIn(files)}, r.SVGs)
	}),
}

// sourcesIn are those that came with a request. The engine keeps none, so no other request can leak them.
func sourcesIn(files Files) *excerpt.Files {
	sources, _ := engine.SourcesAmong(files())
	return &excerpt.Files{Given: sources}
}

// extract is in base64, as a demo holds it.
func extract(e *engine.Engine) (string, error) {
	var data bytes.Buffer
	err := e.Extract(&data)
	return base64.StdEncoding.EncodeToString(data.Bytes()), err
}

// summaryJSON stays text, because JavaScript would round 64-bit numbers.
func summaryJSON(e *engine.Engine) (string, error) {
	summary, err := e.Summary(0)
	if err != nil {
		return "", err
	}
	text, err := json.MarshalIndent(summary, "", "  ")
	return string(text) + "\n", err
}
