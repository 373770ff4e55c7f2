// Package parity holds the tests that compare ccgview with LLVM's own tools.
// They have the build tag parity; "make parity" builds bin/ccgview and runs them.
// docs/agreement.md has their margins and figures.
//
// The files commands, files, independent, lines, runlines and shop hold what
// the comparisons in the others share.
package parity
