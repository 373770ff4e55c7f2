package engine

import (
	"io"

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
	if err != nil {
		return err
	}
	return a.WriteLLVM(w, llvm.Lines{Remarks: request.Remarks, HintedSizes: request.HintedSizes, Dump: request.Dump})
}
