// Package thinindex relates the indexes of a distributed ThinLTO link, one
// X.thinlto.bc for each object, to the program of those objects. It reads the
// plan that their clone and hint lists spell out, and writes another in its place.
package thinindex

import (
	"bytes"
	"fmt"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/load/bitcode"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/load/summary"
)

// Suffix is what a linker adds to the name of an object to name its index.
const Suffix = ".thinlto.bc"

// File is one index.
type File struct {
	Name string
	Data []byte
}

// Indexes are those of one link.
type Indexes struct {
	program *ccg.Program
	files   []index
	// recorded is true for the calls that every backend which holds them finds a list for.
	recorded []bool
}

type index struct {
	File
	*summary.Module
	records []record
}

// record is a list, and what it is about.
type record struct {
	summary.Site
	// function is NoFunc, and call NoCall, if the program cannot tell which is meant.
	function ccg.FuncID
	call     ccg.CallID
}

// Read reads the indexes, which must be all those of the objects that the program
// was linked from. Its errors are of type [*fault.Error].
func Read(files []File, objects []summary.Object, program *ccg.Program) (*Indexes, error) {
	x := &Indexes{program: program}
	for _, file := range files {
		module := &summary.Module{}
		// For an object that is not linked, a linker may leave an empty file.
		if len(file.Data) > 0 {
			var err error
			if module, err = bitcode.Read(bytes.NewReader(file.Data), int64(len(file.Data))); err != nil {
				return nil, fault.In(file.Name, err)
			}
		}
		x.files = append(x.files, index{File: file, Module: module})
	}
	if err := checkBelonging(x.files, objects); err != nil {
		return nil, err
	}
	if err := x.findCalls(objects); err != nil {
		return nil, err
	}
	return x, nil
}

// Recorded reports whether the indexes can give a call a target, or an allocation a hint.
func (x *Indexes) Recorded(call ccg.CallID) bool { return x.recorded[call] }

// Plan returns what the backends make of the lists.
func (x *Indexes) Plan() (*ccg.Plan, error) {
	copies := make([]int, len(x.program.Functions))
	for _, file := range x.files {
		for _, r := range file.records {
			if r.call != ccg.NoCall {
				copies[r.function] = max(copies[r.function], len(r.List))
			}
		}
	}
	var clones []ccg.FunctionCopy
	for f, count := range copies {
		for number := 1; number < count; number++ {
			clones = append(clones, ccg.FunctionCopy{Func: ccg.FuncID(f), Copy: int32(number)})
		}
	}
	plan := ccg.NewPlanBuilder(x.program, clones)
	for _, file := range x.files {
		for _, r := range file.records {
			for number := 0; number < len(r.List) && r.call != ccg.NoCall; number++ {
				d := ccg.Decision{Call: r.call, Copy: int32(number), Target: r.List[number]}
				if len(r.Contexts) > 0 {
					d.Hint, d.Target = ccg.Kind(min(r.List[number], int32(ccg.Mixed))), 0
				}
				plan.Decide(d)
			}
		}
	}
	finished, err := plan.FinishAsBackend()
	if err != nil {
		return nil, &fault.Error{
			File: x.files[0].Name, Problem: fmt.Sprintf("the lists of the indexes don't agree: %v", err),
			Next: linkAgain,
		}
	}
	return finished, nil
}

// With returns the files with the lists of a plan, which may decide only what is [Indexes.Recorded].
func (x *Indexes) With(plan *ccg.Plan) ([]File, error) {
	files := make([]File, len(x.files))
	for i, file := range x.files {
		var changed []summary.Site
		for _, r := range file.records {
			if list := r.listIn(plan); !slices.Equal(list, r.List) {
				changed = append(changed, summary.Site{Record: r.Record, List: list})
			}
		}
		files[i] = file.File
		if len(changed) > 0 {
			var err error
			if files[i].Data, err = bitcode.Relist(file.Data, changed); err != nil {
				return nil, fault.In(file.Name, err)
			}
		}
	}
	return files, nil
}

// listIn has an entry for each copy of the function, since a backend takes their number from any list.
func (r *record) listIn(plan *ccg.Plan) []int32 {
	if r.function == ccg.NoFunc {
		return []int32{0}
	}
	list := make([]int32, plan.Copies(r.function))
	for number := 0; number < len(list) && r.call != ccg.NoCall; number++ {
		d := plan.Decision(r.call, int32(number))
		list[number] = d.Target + int32(d.Hint)
	}
	return list
}

// HasLists reports whether the index may have a say in any clone or hint.
func (f File) HasLists() bool {
	module, err := bitcode.Read(bytes.NewReader(f.Data), int64(len(f.Data)))
	return err != nil || module.HasMemProf()
}
