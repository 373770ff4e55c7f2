package link

import "ccgview/ccg/load/summary"

// releases gives [ccg.Program.OldestLLVM] and [ccg.Program.LLVM]. A module without MemProf
// data, beside some that have it, may be a library that was built long ago and will not be again.
func releases(modules []*summary.Module) (oldest, newest int) {
	_, matched := count(modules, (*summary.Module).HasMemProf)
	for _, m := range modules {
		newest = max(newest, m.LLVM)
		if m.LLVM != 0 && (oldest == 0 || m.LLVM < oldest) && (matched == 0 || m.HasMemProf()) {
			oldest = m.LLVM
		}
	}
	return oldest, newest
}
