// Package backend states what becomes of a plan when code is generated from it. The replay
// applies these rules, the planner plans around them, and package explain names them.
//
//   - rules.go: which allocations take a hint, and which calls can be sent to a clone
//   - records.go: which calls a backend looks up at all
//   - stale.go: which calls run a copy of their callee that the plan was never applied to
//   - uncopyable.go: which functions must not be cloned
//
// Two more rules change the plan itself, and so end LLVM's pass in package ccg: the folding of
// clones, and the tail calls whose records are ignored. See [ccg.PlanBuilder.FinishAsBackend].
package backend
