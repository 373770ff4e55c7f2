// Package ccg decides which functions LLVM 22's MemProf pass clones so that
// cold allocation contexts get a hint of their own. It does no I/O.
//
// A [Program] lists functions, their calls, and the contexts that lead to each
// allocation. [Run] takes it through the stages of the pass, and returns the
// final [Graph] and the [Plan]: the function clones, the redirected calls and
// the hints. An [Observer] sees the graph after each [Stage] and each [Move].
//
// The pass is MemProfContextDisambiguation.cpp in LLVM. The comment of each main
// function here names its counterpart there, so a name from LLVM's diff can be searched for.
//
// Package ccgview/ccg/load reads a Program from files, ccgview/ccg/profile
// predicts one from a profile, and ccgview/ccg/explain follows each context
// through the Plan.
package ccg
