package engine

import (
	"io"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/report/llvm"
)

// LLVMRequest chooses among the outputs of LLVM's pass.
type LLVMRequest struct {
	Remarks, HintedSizes bool
	// Dump shows the instructions of IR only if [Engine.CallText] was set while it was loaded.
	Dump bool
}

// WriteLLVM writes the latest analysis in LLVM's line formats.
func (e *Engine) WriteLLVM(w io.Writer, request LLVMRequest) error {
	a, err := e.analysed()
	if err == nil && a.pass == nil {
		a, err = e.predict(a.options, a.options.values()) // A build has no lines of its own.
	}
	if err != nil {
		return err
	}
	result := a.pass.Result
	lines := llvm.Lines{Remarks: request.Remarks, HintedSizes: request.HintedSizes, Dump: request.Dump}
	if !a.isPrediction() {
		lines.CallText = a.source.CallText
	} else if request.HintedSizes {
		result = a.withContextHashes()
	}
	return llvm.Write(w, result, lines)
}

// withContextHashes adds to a profile's result the hashes that only this
// output needs. They change no decision, so the graph is kept.
func (a *analysis) withContextHashes() *ccg.Result {
	program, graph := *a.program, *a.pass.Graph
	program.Contexts = slices.Clone(program.Contexts)
	copy(program.Contexts, a.measured.Model.Match(a.options.Thresholds, true).Program.Contexts)
	graph.Program = &program
	return &ccg.Result{Graph: &graph, Plan: a.Plan, Causes: a.pass.Causes}
}
