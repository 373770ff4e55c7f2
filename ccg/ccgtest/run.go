package ccgtest

import "ccgview/ccg"

// Failer is the part of testing.T, and of rapid.T, that stops a test.
type Failer interface {
	Helper()
	Fatal(args ...any)
}

// Run clones a program with the verifier on, under the default options as changed by the edits.
func Run(t Failer, program *ccg.Program, edits ...func(*ccg.Options)) *ccg.Result {
	t.Helper()
	options := ccg.DefaultOptions()
	options.Verify = true
	for _, edit := range edits {
		edit(&options)
	}
	result, err := ccg.Run(program, options, ccg.Observer{})
	if err != nil {
		t.Fatal(err)
	}
	return result
}
