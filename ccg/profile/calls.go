package profile

import (
	"cmp"
	"slices"

	"ccgview/ccg"
)

// site is a place in the machine code of a function: a frame, together with
// the frames that it is inlined through.
type site struct {
	// frame indexes Profile.Frames.
	frame uint32
	// outer is the site that this one is inlined at, or noSite.
	outer int32
	// function is the GUID of the function that holds the code.
	function uint64
	// callee is the function that was called here, if callees is 1. It stops counting at 2.
	callee    uint64
	callees   uint8
	allocates bool
	alloc     ccg.CallID
}

const noSite int32 = -1

// step is a move from a site to a frame of the function called or inlined there.
type step struct {
	from  int32
	frame ccg.Frame
}

// sites cuts stacks into the calls of one consistent binary.
type sites struct {
	model *Model
	all   []site
	// ofNode is one more than the site of each node, or 0 if that is not known yet.
	ofNode []int32
	steps  table[step]
	// targets has the site that each step leads to.
	targets []int32
}

func (s *sites) at(node int32) *site { return &s.all[s.ofNode[node]-1] }

// findSites follows each context from its outermost frame inward.
func (m *Model) findSites() *sites {
	nodes := m.profile.Nodes
	s := &sites{model: m, ofNode: make([]int32, len(nodes))}
	var path []int32
	for _, c := range m.contexts {
		path = path[:0]
		node := c.leaf
		for ; node != NoNode && s.ofNode[node] == 0; node = nodes[node].Caller {
			path = append(path, node)
		}
		at := noSite
		if node != NoNode {
			at = s.ofNode[node] - 1
		}
		for _, node := range slices.Backward(path) {
			at = s.follow(at, nodes[node].Frame)
			s.ofNode[node] = at + 1
		}
		s.all[at].allocates = true
	}
	return s
}

// follow takes a step. Contexts can disagree on whether it was inlined, when
// they come from two builds or from two copies of a loop. The graph knows only
// stack ids and could not tell them apart, so the first context decides for
// all. An outermost frame is never inlined: its stack was cut off.
func (s *sites) follow(from int32, frame uint32) int32 {
	key := step{from, s.model.frameOf[frame]}
	index, added := s.steps.index(key, pair(uint32(from), uint32(key.frame)))
	if !added {
		return s.targets[index]
	}
	s.targets = append(s.targets, int32(len(s.all)))
	f := s.model.profile.Frames[frame]
	switch {
	case from == noSite:
		s.all = append(s.all, site{frame: frame, outer: noSite, function: f.Function})
	case f.Inline:
		s.all = append(s.all, site{frame: frame, outer: from, function: s.all[from].function})
	default:
		if caller := &s.all[from]; caller.callees == 0 {
			caller.callee, caller.callees = f.Function, 1
		} else if caller.callee != f.Function {
			caller.callees = 2
		}
		target := s.follow(noSite, frame)
		s.targets[index] = target
	}
	return s.targets[index]
}

// inSourceOrder lists the sites by function, in GUID order as in a ThinLTO
// link, and within a function by line and column.
func (s *sites) inSourceOrder() []int32 {
	frames := s.model.profile.Frames
	// inner[i+1] holds the sites that are inlined at site i.
	inner := make([][]int32, len(s.all)+1)
	for i, site := range s.all {
		inner[site.outer+1] = append(inner[site.outer+1], int32(i))
	}
	order := make([]int32, 0, len(s.all)+1)
	for todo := []int32{noSite}; len(todo) > 0; {
		at := todo[len(todo)-1]
		order = append(order, at)
		slices.SortFunc(inner[at+1], func(i, j int32) int {
			a, b := frames[s.all[j].frame], frames[s.all[i].frame]
			return cmp.Or(cmp.Compare(a.Function, b.Function), cmp.Compare(a.LineOffset, b.LineOffset), cmp.Compare(a.Column, b.Column))
		})
		todo = append(todo[:len(todo)-1], inner[at+1]...)
	}
	return order[1:]
}

// buildProgram makes the functions, and a call for each site that allocates or calls.
func (m *Model) buildProgram(s *sites, names Symbols) {
	program := &m.program
	program.Origin = ccg.FromProfile
	order := s.inSourceOrder()
	functions := map[uint64]ccg.FuncID{}
	for _, i := range order {
		guid := s.all[i].function
		if _, known := functions[guid]; !known {
			functions[guid] = ccg.FuncID(len(program.Functions))
			name := names[guid]
			program.Functions = append(program.Functions, ccg.Function{Name: name.Name, GUID: guid, File: name.File, Line: name.Line})
		}
	}
	locations := make([]ccg.Location, len(m.profile.Frames))
	for i, frame := range m.profile.Frames {
		locations[i] = locate(frame, names[frame.Function])
	}
	for _, i := range order {
		site := &s.all[i]
		if !site.allocates && site.callees == 0 {
			continue
		}
		call := ccg.Call{Func: functions[site.function], Callee: ccg.NoFunc}
		for at := i; at != noSite; at = s.all[at].outer {
			call.Stack = append(call.Stack, m.frameOf[s.all[at].frame])
			call.Source = append(call.Source, locations[s.all[at].frame])
		}
		if site.allocates {
			site.alloc = ccg.CallID(len(program.Calls))
			program.Calls = append(program.Calls, call)
		}
		if site.callees == 1 {
			call.Callee = functions[site.callee]
		}
		if site.callees > 0 {
			program.Calls = append(program.Calls, call)
		}
	}
}

func locate(frame Frame, symbol Symbol) ccg.Location {
	function := ccg.Function{Name: symbol.Name, GUID: frame.Function}
	location := ccg.Location{Function: function.Symbol(), File: symbol.File, Column: frame.Column}
	// The offset is negative for code without a line, or with one above the function's first.
	if line := symbol.Line + frame.LineOffset; int32(line) >= 0 {
		location.Line, location.Relative = line, symbol.Line == 0
	}
	return location
}
