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
	sure("comparison", (*engine.Comparison).Changes),
	with("pair", (*engine.Comparison).Pair),
	with("drawOld", (*engine.Comparison).DrawOld),
	with("allocations", (*engine.Study).AllocationPage),
	sure("obstacles", (*engine.Study).ObstaclePage),
	sure("owners", (*engine.Study).OwnerPage),
	sure("functions", (*engine.Study).FunctionPage),
	with("contexts", (*engine.Study).ContextPage),
	sure("disagreements", (*engine.Study).DisagreementPage),
	sure("find", (*engine.Study).Find),
	with("split", (*engine.Study).Split),
	with("context", (*engine.Study).Context),
	with("function", (*engine.Study).Function),
	with("clone", (*engine.Study).Clone),
	with("whatIf", (*engine.Study).WhatIf),
	with("draw", (*engine.Study).Draw),
	with("exportDrawing", (*engine.Study).ExportDrawing),
	with("timeline", (*engine.Study).Timeline),
	with("detail", (*engine.Study).Detail),
	with("marks", (*engine.Study).Marks),
	sure("icicle", (*engine.Study).Icicle),
	with("trail", (*engine.Study).Trail),
	withFiles("excerpt", func(a *engine.Study, site view.Site, files Files) (view.Excerpt, error) {
		return a.Excerpt(site, sourcesIn(files)), nil
	}),
	withFiles("shownSources", func(a *engine.Study, _ struct{}, files Files) ([]view.SourceFile, error) {
		return a.ShownSources(sourcesIn(files)), nil
	}),
	with("ladder", ladder),
	with("fixes", (*engine.Study).ChooseFixes),
	with("tunedArchive", (*engine.Study).TunedArchive),
	plain("curve", (*engine.Study).Curve),
	plain("scatter", (*engine.Study).Scatter),
	plain("extract", func(e *engine.Engine) (string, error) { return inBase64(e.Extract) }),
	plain("extractOther", func(e *engine.Engine) (string, error) { return inBase64(e.ExtractOther) }),
	plain("summaryJson", func(a *engine.Study) (string, error) { return asText(a.FullSummary(0)) }),
	plain("comparisonJson", func(c *engine.Comparison) (string, error) { return asText(c.Changes(0), nil) }),
	plain("comparisonDrawings", func(c *engine.Comparison) ([]string, error) { return c.ReportDrawings(0) }),
	with("comparisonReport", func(c *engine.Comparison, svgs []string) (string, error) { return c.Report(0, svgs) }),
	with("reportDrawings", func(a *engine.Study, choice view.ReportChoice) ([]string, error) {
		return a.ReportDrawings(engine.ReportRequest{ReportChoice: choice})
	}),
	withFiles("report", func(a *engine.Study, r view.LaidOutReport, files Files) (string, error) {
		return a.Report(engine.ReportRequest{ReportChoice: r.ReportChoice, Sources: sourcesIn(files)}, r.SVGs)
	}),
}

// ladder has no rungs if nothing is cold.
func ladder(s *engine.Study, request view.LadderRequest) (view.Ladder, error) {
	found, err := s.Ladder(request)
	if found == nil {
		return view.Ladder{}, err
	}
	return *found, err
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
