package analysis

import (
	"io"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/report/llvm"
)

// WriteLLVM writes the analysis in LLVM's line formats.
func (a *Analysis) WriteLLVM(w io.Writer, lines llvm.Lines) error {
	if a.Pass == nil {
		predicted, err := a.source.Predict(Request{Options: a.Options}) // A build has no lines of its own.
		if err != nil {
			return err
		}
		return predicted.WriteLLVM(w, lines)
	}
	result := a.Pass.Result
	if !a.Evidence.IsPrediction {
		lines.CallText = a.source.CallText
	} else if lines.HintedSizes {
		result = a.withContextHashes()
	}
	return llvm.Write(w, result, lines)
}

// withContextHashes adds to a profile's result the hashes that only this
// output needs. They change no decision, so the graph is kept.
func (a *Analysis) withContextHashes() *ccg.Result {
	program, graph := *a.Program, *a.Pass.Graph
	program.Contexts = slices.Clone(program.Contexts)
	copy(program.Contexts, a.Measured.Model.Match(a.Options.Thresholds, true).Program.Contexts)
	graph.Program = &program
	return &ccg.Result{Graph: &graph, Plan: a.Plan, Causes: a.Pass.Causes}
}
