package engine

import (
	"pgregory.net/rapid"

	"ccgview/ccg"
)

// Analysed lets the tests outside the package start from a program.
func Analysed(t rapid.TB, program *ccg.Program) *Engine { return newTester(t, program).Engine }
