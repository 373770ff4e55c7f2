// Package sites has the former names of package contexts.
package sites

import "ccgview/ccg/contexts"

// The types that have moved.
type (
	Index = contexts.Index
	Stack = contexts.Stack
)
