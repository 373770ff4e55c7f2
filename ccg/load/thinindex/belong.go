package thinindex

import (
	"fmt"
	"slices"
	"strings"

	"ccgview/ccg/load/fault"
	"ccgview/ccg/load/summary"
)

const linkAgain = "Link these objects again with -Wl,--thinlto-index-only, and give all of them with all the indexes that this writes."

// checkBelonging wants one index for each object, and no index of any other. An
// index that was left out would keep its lists, and so call clones that are gone.
func checkBelonging(files []index, objects []summary.Object) error {
	given := map[summary.Hash]bool{}
	for _, object := range objects {
		given[object.Hash] = true
	}
	indexOf, unlinked := map[summary.Hash]string{}, map[string]bool{}
	for _, file := range files {
		if len(file.Objects) == 0 {
			if len(file.Definitions) > 0 {
				return &fault.Error{File: file.Name, Problem: "this is named like an index, but is none", Next: linkAgain}
			}
			unlinked[baseName(strings.TrimSuffix(file.Name, Suffix))] = true
			continue
		}
		for _, object := range file.Objects {
			if !given[object.Hash] {
				problem := fmt.Sprintf("this index is for %s, which is not among the objects, or has been compiled again since",
					baseName(object.Path))
				return &fault.Error{File: file.Name, Problem: problem, Next: linkAgain}
			}
		}
		if !file.HintsSupported {
			return &fault.Error{
				File: file.Name, Problem: "the link was not told that the allocator takes hints, so the backends would drop them all",
				Next: "Link with -Wl,-mllvm,-enable-memprof-context-disambiguation -Wl,-mllvm,-supports-hot-cold-new.",
			}
		}
		own := file.ownObject()
		if other, taken := indexOf[own.Hash]; taken && own.Hash != (summary.Hash{}) {
			problem := fmt.Sprintf("this is an index for %s, and so is %s", baseName(own.Path), other)
			return &fault.Error{
				File: file.Name, Problem: problem,
				Next: "Give only the indexes that the linker wrote, and keep replanned ones in a folder apart.",
			}
		}
		indexOf[own.Hash] = file.Name
	}
	for _, object := range objects {
		if indexOf[object.Hash] == "" && !unlinked[baseName(object.Path)] {
			return &fault.Error{
				File: object.Path, Problem: "none of the indexes is for this object",
				Next: linkAgain + " Leave out the objects of other programs.",
			}
		}
	}
	return nil
}

// ownObject is the one that the index is named after. From the others, code is imported.
func (x *index) ownObject() summary.Object {
	name := strings.TrimSuffix(x.Name, Suffix)
	likeness := func(object summary.Object) (n int) {
		for n < min(len(name), len(object.Path)) && name[len(name)-1-n] == object.Path[len(object.Path)-1-n] {
			n++
		}
		// Of a.o and data.o, both end like the name a.o.
		n *= 2
		if baseName(name) == baseName(object.Path) {
			n++
		}
		return n
	}
	return slices.MaxFunc(x.Objects, func(a, b summary.Object) int { return likeness(a) - likeness(b) })
}

func baseName(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }
