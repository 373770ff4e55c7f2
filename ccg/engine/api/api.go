// Package api is the table of all that the page can ask the engine. The
// WebAssembly build serves it, and the page's types are generated from it.
package api

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"io"

	"ccgview/ccg/engine"
	"ccgview/ccg/excerpt"
	"ccgview/ccg/load"
	"ccgview/ccg/view"
)

// Requests has a line for each request.
var Requests = []Request{
	plain("settings", func(*engine.Engine) ([]view.Setting, error) { return engine.Settings(), nil }),
	withFiles("load", func(e *engine.Engine, r view.LoadRequest, files Files) (view.Loaded, error) {
		if r.Alone {
			return e.LoadAlone(files())
		}
		return e.Load(files(), r.Replace)
	}),
	with("analyse", (*engine.Engine).Analyse),
	withFiles("loadOther", func(e *engine.Engine, _ struct{}, files Files) (view.Loaded, error) {
		return e.LoadOther(load.Compared(files()), true)
	}),
	with("compare", (*engine.Engine).Compare),
	with("comparison", (*engine.Engine).Comparison),
	with("pair", (*engine.Engine).Pair),
	with("drawOld", (*engine.Engine).DrawOld),
	with("allocations", (*engine.Engine).Allocations),
	with("obstacles", (*engine.Engine).Obstacles),
	with("owners", (*engine.Engine).Owners),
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
	with("ladder", (*engine.Engine).Ladder),
	with("fixes", (*engine.Engine).Fixes),
	with("tunedArchive", (*engine.Engine).TunedArchive),
	plain("curve", (*engine.Engine).Curve),
	plain("scatter", (*engine.Engine).Scatter),
	plain("extract", func(e *engine.Engine) (string, error) { return inBase64(e.Extract) }),
	plain("extractOther", func(e *engine.Engine) (string, error) { return inBase64(e.ExtractOther) }),
	plain("summaryJson", func(e *engine.Engine) (string, error) { return asText(e.FullSummary(0)) }),
	plain("comparisonJson", func(e *engine.Engine) (string, error) { return asText(e.Comparison(0)) }),
	plain("comparisonDrawings", func(e *engine.Engine) ([]string, error) { return e.ComparisonDrawings(0) }),
	with("comparisonReport", func(e *engine.Engine, svgs []string) (string, error) { return e.ComparisonReport(0, svgs) }),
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

// inBase64 is an extract as a demo holds it.
func inBase64(extract func(io.Writer) error) (string, error) {
	var data bytes.Buffer
	err := extract(&data)
	return base64.StdEncoding.EncodeToString(data.Bytes()), err
}

// asText keeps JSON as text, because JavaScript would round 64-bit numbers.
func asText(value any, err error) (string, error) {
	if err != nil {
		return "", err
	}
	text, err := json.MarshalIndent(value, "", "  ")
	return string(text) + "\n", err
}
