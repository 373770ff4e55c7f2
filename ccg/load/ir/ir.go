// Package ir reads LLVM IR text, versions 19 to 23.
//
// Nearly all of a real module is of no interest, so the reader does not
// tokenize it. It cuts the text into chunks between top-level entities, and
// scans each chunk on its own, skipping whole lines where it can. The chunks
// leave their calls and their metadata behind in a draft for package code.
package ir

import (
	"io"

	"ccgview/ccg/load/code"
)

// Options say what to keep.
type Options struct {
	// CallText keeps the text of each call.
	CallText bool
}

// Read reads a module from UTF-8 text. Bad text gives a *fault.Error, and an
// error of r is returned as it is.
func Read(r io.Reader, o Options) (*code.Module, error) {
	return read(r, o, chunkSize)
}

func read(r io.Reader, o Options, chunkSize int) (*code.Module, error) {
	t := newTables()
	t.HasText = o.CallText
	if err := scanChunks(r, o, chunkSize, t.add); err != nil {
		return nil, err
	}
	if err := t.finish(); err != nil {
		return nil, err
	}
	m, err := code.Build(&t.Draft)
	if err == nil {
		m.SummaryText = t.summary.String()
	}
	return m, err
}
