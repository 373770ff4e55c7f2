package link

import (
	"slices"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/internal/cores"
	"ccgview/ccg/load/code"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/load/summary"
	"ccgview/ccg/profile"
)

// contents is what the link keeps of a module beyond its outline. It shares no string with the module's code.
type contents struct {
	hasCode    bool
	sourceFile string
	fileNames  map[string]string
	// names has the measured functions that the module knows.
	names profile.Symbols
	// bodies has an entry for each definition that is needed.
	bodies map[*summary.Definition]*body
	// ofSummary and ofCode have the two tables of stack ids, and firstUses the order of the summary's frames.
	ofSummary, ofCode []uint64
	firstUses         []ccg.Frame
}

// body is what the link keeps of a function. Without code, it has only the calls that the summary lists.
type body struct {
	file           string
	line, bodyLine uint32
	copying        ccg.Copying
	attributes     code.Attributes
	branches       uint32
	// position is that in its module.
	position ccg.FuncID
	// callees has an entry for each call instruction that was read.
	callees []summary.SymbolID
	// calls are handed over to the program, which takes the function for its own sake if it isWanted.
	calls    []call
	isWanted bool
}

// release lets go of all that the outlook does not need.
func (c *contents) release() {
	*c = contents{sourceFile: c.sourceFile, hasCode: c.hasCode, names: c.names, bodies: c.bodies}
	for _, b := range c.bodies {
		b.calls = nil
	}
}

// bodyOf is empty for a function that is not needed.
func (l *linker) bodyOf(d definition) *body {
	if b := l.contents[d.module].bodies[d.Definition]; b != nil {
		return b
	}
	return &body{}
}

// findNeeded picks the definitions whose bodies are read: those of the modules with MemProf data, the measured ones, and
// all that they call, since that decides what a backend inlines. No other call is known to the pass, or is on a stack.
func (l *linker) findNeeded() (definitionSet, error) {
	isNeeded, err := eachModule(l.modules, l.Progress, l.isNeededWhole)
	if err != nil {
		return nil, err
	}
	var roots []definition
	for _, d := range l.prevailing {
		if isNeeded[d.module] || l.Measured.Has(d.symbol().Name) {
			roots = append(roots, d)
		}
		// The pass takes the first of the static functions with one GUID for them all, whichever is called.
		if first := l.byGUID[d.symbol().GUID]; first != d {
			roots = append(roots, first)
		}
	}
	return l.closure(roots, false), nil
}

// isNeededWhole has to look into an outline if there is no profile, since a summary does not list the stacks of indirect calls.
func (l *linker) isNeededWhole(m *summary.Module) (bool, error) {
	if m.ReadWhole == nil || m.HasMemProf() {
		return true, nil
	}
	if l.Measured != nil || !slices.ContainsFunc(m.Definitions, func(d summary.Definition) bool { return d.CallsIndirectly }) {
		return false, nil
	}
	whole, err := m.Whole(func(d *summary.Definition) bool { return d.CallsIndirectly })
	return err == nil && whole.HasMemProf(), err
}

// readContents goes through all modules, since those that are left out can still name functions.
func (l *linker) readContents(modules []*summary.Module) error {
	needed, err := l.findNeeded()
	if err != nil {
		return err
	}
	l.contents, err = eachModule(modules, l.Progress, func(m *summary.Module) (*contents, error) { return l.contentsOf(m, needed) })
	return err
}

// eachModule reads something of each module, on all cores.
func eachModule[T any](
	modules []*summary.Module, progress func(done, total int), read func(*summary.Module) (T, error),
) (map[*summary.Module]T, error) {
	jobs := make([]func() (T, error), len(modules))
	for i, m := range modules {
		jobs[i] = func() (T, error) { return read(m) }
	}
	defer cores.RunAhead(jobs)()
	results := map[*summary.Module]T{}
	for i, m := range modules {
		if progress != nil {
			progress(i, len(modules))
		}
		result, err := jobs[i]()
		if err != nil {
			return nil, fault.In(m.Path, err)
		}
		results[m] = result
	}
	return results, nil
}

// contentsOf changes nothing in the linker, and so runs on any core.
func (l *linker) contentsOf(m *summary.Module, needed definitionSet) (*contents, error) {
	isWanted := func(d *summary.Definition) bool {
		// Any copy of a function may be imported, and its profiled targets then have to be told from its direct calls.
		isTarget := func(edge summary.Edge) bool { return l.isPromoted(definition{d, m}, edge) }
		return d.Form == summary.Function && (needed[d] || slices.ContainsFunc(d.Edges, isTarget))
	}
	isIdle := l.Measured == nil && !m.HasMemProf()
	for d := range definitionsOf(m) {
		isIdle = isIdle && !isWanted(d.Definition)
	}
	// Not reading such an object again saves a fifth of the time for a large build without its profile.
	if isIdle && m.ReadWhole != nil {
		return &contents{}, nil
	}
	whole, err := m.Whole(isWanted)
	if err != nil {
		return nil, err
	}
	own, err := newModuleCode(whole, l.Measured)
	if err != nil {
		return nil, err
	}
	c := &contents{
		hasCode: whole.Code != nil, sourceFile: own.SourceFile,
		fileNames: map[string]string{}, names: whole.Names(l.Measured),
		bodies:    map[*summary.Definition]*body{},
		ofSummary: whole.StackIDs, ofCode: own.Program.StackIDs, firstUses: firstUses(whole),
	}
	for guid, symbol := range c.names {
		c.names[guid] = profile.Symbol{Name: l.intern(symbol.Name), File: l.intern(symbol.File), Line: symbol.Line}
	}
	for path, name := range own.Program.FileNames {
		c.fileNames[l.intern(path)] = l.intern(name)
	}
	for i := range m.Definitions {
		if d := &m.Definitions[i]; isWanted(d) {
			c.bodies[d] = l.newBody(definition{&whole.Definitions[i], whole}, own, needed[d])
		}
	}
	return c, nil
}

func (l *linker) newBody(d definition, own *moduleCode, withCalls bool) *body {
	b := &body{position: own.functionOf[d.Symbol], attributes: code.NamedForPGO}
	var instructions []instruction
	if b.position != ccg.NoFunc {
		f, global := &own.Program.Functions[b.position], &own.Globals[b.position]
		b.file, b.line, b.bodyLine, b.copying = l.intern(f.File), f.Line, f.BodyLine, f.Copying
		b.attributes, b.branches = global.Attributes, global.Branches
		instructions = own.calls.Of(int(b.position))
	}
	for _, in := range instructions {
		b.callees = append(b.callees, own.callee(in.Call))
	}
	if !withCalls {
		return b
	}
	b.isWanted = slices.ContainsFunc(instructions, own.isWanted)
	if l.isThin() {
		b.calls = l.thinCalls(d, own, instructions)
	} else {
		b.calls = mergedCalls(own, instructions)
	}
	for i := range b.calls {
		source := slices.Clone(b.calls[i].Source)
		for j := range source {
			source[j].Function, source[j].File = l.intern(source[j].Function), l.intern(source[j].File)
		}
		b.calls[i].Source = source
	}
	return b
}

// intern returns a copy of a name that other modules share, which saves about 6% of the memory of a summary of objects.
func (l *linker) intern(name string) string {
	shared, isKnown := l.strings.Load(name)
	if !isKnown {
		name = strings.Clone(name)
		shared, _ = l.strings.LoadOrStore(name, name)
	}
	return shared.(string)
}
