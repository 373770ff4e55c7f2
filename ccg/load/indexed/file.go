package indexed

import (
	"iter"

	"ccgview/ccg/load/wire"
	"ccgview/ccg/profile"
)

// File is all of an indexed profile, to be edited and written. [Read] keeps
// only what an analysis needs. The zero value is empty.
type File struct {
	// before and after are the container around the MemProf part, with any PGO counters.
	before, after []byte
	// afterStart is where after stood in the file that it is from.
	afterStart uint64
	// summary and dataAccess are as version 4 stores them, or nil.
	summary, dataAccess []byte

	schema     wire.Schema
	stacks     profile.Builder
	records    []*record
	byFunction map[uint64]*record
}

// record is all that the compiler sees while it matches one function.
type record struct {
	function    uint64
	allocations []allocation
	calls       []callSite
}

type allocation struct {
	stack int32
	// block has the counters, as the file's schema lays them out.
	block string
}

// callSite is a real frame after those that were inlined into it.
type callSite struct {
	stack   int32
	callees []uint64
}

func (f *File) recordOf(function uint64) *record {
	r := f.byFunction[function]
	if r == nil {
		if f.byFunction == nil {
			f.byFunction = map[uint64]*record{}
		}
		r = &record{function: function}
		f.byFunction[function], f.records = r, append(f.records, r)
	}
	return r
}

// frames yields a stack, innermost first.
func (f *File) frames(stack int32) iter.Seq[profile.Frame] {
	tree := f.stacks.Draft()
	return func(yield func(profile.Frame) bool) {
		for at := stack; at != profile.NoNode && yield(tree.Frames[tree.Nodes[at].Frame]); {
			at = tree.Nodes[at].Caller
		}
	}
}

func (f *File) stackOf(frames []profile.Frame) int32 {
	indexes := make([]uint32, len(frames))
	for i, frame := range frames {
		indexes[i] = f.stacks.Frame(frame)
	}
	return f.stacks.Stack(indexes)
}

// widen makes room in every block for the fields of another schema.
func (f *File) widen(other *wire.Schema) {
	before := f.schema
	for _, field := range other.Fields() {
		f.schema.Add(field)
	}
	for _, r := range f.records {
		for i := 0; before != f.schema && i < len(r.allocations); i++ {
			r.allocations[i].block = string(f.schema.Convert(&before, []byte(r.allocations[i].block)))
		}
	}
}

// AddMissing adds the contexts that the file lacks, and lists them as llvm-profdata
// does: each allocation and call under every function that it has a frame of.
func (f *File) AddMissing(p *profile.Profile) {
	f.widen(wire.CountersSchema())
	had, sites := map[profile.Context]bool{}, map[[2]uint64]bool{}
	for _, r := range f.records {
		for _, a := range r.allocations {
			had[profile.Context{Stack: a.stack, Counters: f.schema.Counters([]byte(a.block)).Deciding()}] = true
		}
		for _, c := range r.calls {
			sites[[2]uint64{r.function, uint64(c.stack)}] = true
		}
	}
	own := f.stacks.Adopt(p)
	seen := make([]bool, len(p.Nodes))
	var call []profile.Frame
	for _, c := range p.Contexts {
		if had[profile.Context{Stack: own[c.Stack], Counters: c.Deciding()}] {
			continue
		}
		entry := allocation{own[c.Stack], string(f.schema.With(make([]byte, f.schema.Size()), c.Counters))}
		for at, allocates := c.Stack, true; at != profile.NoNode && (allocates || !seen[at]); allocates = false {
			seen[at] = seen[at] || !allocates
			for call = call[:0]; at != profile.NoNode && (len(call) == 0 || call[len(call)-1].Inline); at = p.Nodes[at].Caller {
				call = append(call, p.Frames[p.Nodes[at].Frame])
			}
			for i, frame := range call {
				r := f.recordOf(frame.Function)
				if allocates {
					r.allocations = append(r.allocations, entry)
				}
				if i > 0 || !allocates {
					if key := [2]uint64{frame.Function, uint64(f.stackOf(call))}; !sites[key] {
						sites[key], r.calls = true, append(r.calls, callSite{stack: int32(key[1])})
					}
				}
			}
		}
	}
}
