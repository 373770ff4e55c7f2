// Package cloned reads IR from after the cloning as a build: the output of opt,
// or the files that -Wl,--save-temps leaves.
package cloned

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/backend"
	"ccgview/ccg/built"
	"ccgview/ccg/internal/allocator"
	"ccgview/ccg/load/code"
	"ccgview/ccg/profile"
)

// Is reports whether a module shows that it was cloned. The source itself can pass a hint too, so
// that proves nothing in a module that has MemProf metadata, or that is yet to be linked.
func Is(m *code.Module, isForLink bool) bool {
	return slices.ContainsFunc(m.Program.Functions, func(f ccg.Function) bool {
		_, number := built.CutClone(f.Name)
		return number > 0 || (allocator.HintArgument(f.Name) > 0 && f.External && !m.HasMemProf() && !isForLink)
	})
}

// Read adds the modules of one program to a build, and the names of their functions to symbols.
func Read(modules []*code.Module, namer *built.Namer, build *built.Program, symbols profile.Symbols) (failed int, err error) {
	r := &reader{namer: namer, build: build, symbols: symbols, globals: map[string]int32{}, named: map[string]built.Name{}}
	numbers := make([][]int32, len(modules))
	for i, m := range modules {
		numbers[i] = r.define(m)
	}
	for i, m := range modules {
		calls, err := m.FinalCalls(func(f ccg.FuncID) bool { return numbers[i][f] >= 0 })
		if err != nil {
			return i, err
		}
		for _, call := range calls {
			r.add(m, numbers[i], &call)
		}
	}
	for i := range build.Functions {
		f := &build.Functions[i]
		described := f.Names[0]
		for _, call := range f.Calls {
			if outermost := call.Frames[len(call.Frames)-1]; outermost.FunctionLine != 0 {
				described = outermost.Name
			}
		}
		namer.Settle(f, described)
	}
	return 0, nil
}

type reader struct {
	namer   *built.Namer
	build   *built.Program
	symbols profile.Symbols
	// globals has the functions that other modules can call, by each of their names.
	globals map[string]int32
	named   map[string]built.Name
}

// define returns the number in the build of each function whose body counts, and Elsewhere for the others.
func (r *reader) define(m *code.Module) []int32 {
	numbers := slices.Repeat([]int32{built.Elsewhere}, len(m.Program.Functions))
	for id, f := range m.Program.Functions {
		global := &m.Globals[id]
		isLocal := global.Linkage == "internal" || global.Linkage == "private"
		if _, taken := r.globals[f.Name]; !global.Defined || global.Linkage == "available_externally" || (taken && !isLocal) {
			continue
		}
		numbers[id] = int32(len(r.build.Functions))
		names := []built.Name{r.name(profile.Symbol{Name: f.Name, File: f.File, Line: f.Line})}
		for _, alias := range f.Aliases {
			if name, _ := r.namer.Parse(alias); r.namer.IsProfiled(name) {
				names = append(names, r.name(profile.Symbol{Name: alias}))
			}
			r.globals[alias] = numbers[id]
		}
		r.build.Functions = append(r.build.Functions, built.Function{Names: names})
		if !isLocal {
			r.globals[f.Name] = numbers[id]
		}
	}
	return numbers
}

func (r *reader) name(symbol profile.Symbol) built.Name {
	own := symbol.Name
	name, known := r.named[own]
	if !known || (symbol.Line != 0 && r.symbols[name.Function].Line == 0 && r.namer.IsProfiled(name)) {
		if name, symbol.Name = r.namer.Parse(own); r.namer.IsProfiled(name) || name.Copy > 0 {
			r.symbols.Add(symbol)
		}
		r.named[own] = name
	}
	return name
}

func (r *reader) add(m *code.Module, numbers []int32, call *code.FinalCall) {
	added := built.Call{Callee: built.Indirect, Flags: call.Flags & (ccg.Tail | ccg.Invoke), Hint: ccg.NoHint}
	if call.Callee != ccg.NoFunc {
		callee := m.Program.Functions[call.Callee].Name
		number, isGlobal := r.globals[callee]
		switch added.Callee = numbers[call.Callee]; {
		case allocator.Releases(callee):
			return
		case allocator.HintArgument(callee) > 0:
			added.Callee, added.Flags, added.Hint = built.Allocator, added.Flags|ccg.New, call.Passed
		case allocator.IsNew(callee):
			// The optimizer has yet to turn the attribute into an argument, if it can.
			added.Callee, added.Flags, added.Hint = built.Allocator, added.Flags|ccg.New, backend.Passed(&call.Call, ccg.None)
		case allocator.Allocates(callee):
			added.Callee = built.Allocator
		case added.Callee < 0 && isGlobal:
			added.Callee = number
		}
	}
	r.build.HasHints = r.build.HasHints || (added.Hint != ccg.NoHint && added.Hint != ccg.UnknownHint)
	holder := &r.build.Functions[numbers[call.Func]]
	for _, at := range call.Source {
		name := r.name(profile.Symbol{Name: at.Function, File: at.File, Line: at.FunctionLine})
		r.namer.Saw(name)
		added.Frames = append(added.Frames, built.Frame{Name: name, Line: at.Line, Column: at.Column, FunctionLine: at.FunctionLine})
	}
	if len(added.Frames) == 0 {
		added.Frames = []built.Frame{{Name: holder.Names[0]}}
	}
	holder.Calls = append(holder.Calls, added)
}
