package audit

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/built"
	"ccgview/ccg/internal/group"
	"ccgview/ccg/profile"
)

// notProfiled stands for a frame of the build that no stack has.
const notProfiled = ^ccg.Frame(0)

// reading is a call of the build, taken for some frames of a stack.
type reading struct {
	*built.Call
	holder int32
	// frames are the profile's, and copies has the copy of each one's function.
	frames []ccg.Frame
	copies []int32
	// moved says that the call's lines are not those of the frames.
	moved bool
}

// site repeats what is asked of a reading for every copy of its function on every stack.
// Sites lie side by side, and readings do not, which takes an eighth off an audit.
type site struct {
	*reading
	holder, callee int32
	// calleeGUID is that of the callee's first name, or 0.
	calleeGUID uint64
	// length counts the frames, and inner is the last but one.
	length int32
	inner  ccg.Frame
}

// index relates a build to the frames of a profile.
type index struct {
	build     *built.Program
	model     *profile.Model
	symbols   profile.Symbols
	functions map[uint64]*functionFacts
	frames    []frameFacts // by the model's frame
	// own has each function's calls, read as their debug info says.
	own [][]reading
	// profiled are those with only profiled frames, in the order of their functions. Exact has them by the outermost.
	profiled []*reading
	exact    group.Table[site]
	// originals has, by function, whether a pointer can lead there. None leads to a clone.
	originals []bool
}

type frameFacts struct {
	profile.Frame
	function *functionFacts
	// inlined says that some call has the frame within another.
	inlined bool
	// allocates joins the calls of operator new that are written at the frame.
	allocates end
}

// functionFacts is what the build has of a function of the profile.
type functionFacts struct {
	// bodies are its copies that have code of their own.
	bodies  []int32
	inlined bool
}

// isOutside reports whether the build has no trace of the function, as if a library held it.
func (f *functionFacts) isOutside() bool { return len(f.bodies) == 0 && !f.inlined }

// endsCall reports whether a call of the build can only end with the frame, and never go on above it.
func (f *frameFacts) endsCall() bool { return !f.inlined && len(f.function.bodies) > 0 }

func newIndex(build *built.Program, model *profile.Model) *index {
	x := &index{build: build, model: model, own: make([][]reading, len(build.Functions)), originals: make([]bool, len(build.Functions))}
	places := model.Frames().Places()
	frameAt, functions := make(map[profile.Frame]ccg.Frame, len(places)), map[uint64]*functionFacts{}
	x.functions = functions
	x.frames = make([]frameFacts, len(places))
	for frame, place := range places {
		frameAt[place] = ccg.Frame(frame)
		if functions[place.Function] == nil {
			functions[place.Function] = &functionFacts{}
		}
		x.frames[frame] = frameFacts{Frame: place, function: functions[place.Function]}
	}
	for id := range int32(len(build.Functions)) {
		for _, name := range build.Functions[id].Names {
			x.originals[id] = x.originals[id] || name.Copy == 0
			if f := functions[name.Function]; f != nil && !slices.Contains(f.bodies, id) {
				f.bodies = append(f.bodies, id)
			}
		}
		x.readCalls(id, frameAt)
	}
	x.exact = group.By(len(places), func(yield func(int, site) bool) {
		for _, r := range x.profiled {
			last := len(r.frames) - 1
			yield(int(r.frames[last]), site{r, r.holder, r.Callee, x.calleeOf(r).Function, int32(last + 1), r.frames[max(0, last-1)]})
		}
	})
	return x
}

func (x *index) readCalls(id int32, frameAt map[profile.Frame]ccg.Frame) {
	calls := x.build.Functions[id].Calls
	x.own[id] = make([]reading, len(calls))
	for i := range calls {
		r, length := &x.own[id][i], len(calls[i].Frames)
		*r = reading{Call: &calls[i], holder: id, frames: make([]ccg.Frame, length), copies: make([]int32, length)}
		for depth := range r.Frames {
			own, isInner := &r.Frames[depth], depth+1 < length
			frame, profiled := frameAt[own.Place()]
			r.frames[depth], r.copies[depth] = notProfiled, own.Copy
			if profiled {
				r.frames[depth] = frame
				x.frames[frame].inlined = x.frames[frame].inlined || isInner
				x.frames[frame].function.inlined = x.frames[frame].function.inlined || isInner
			} else if f := x.functions[own.Function]; f != nil && isInner {
				f.inlined = true
			}
		}
		if !slices.Contains(r.frames, notProfiled) {
			x.profiled = append(x.profiled, r)
		}
		if leaf := r.frames[0]; leaf != notProfiled && r.Flags&ccg.New != 0 {
			x.frames[leaf].allocates = x.frames[leaf].allocates.or(endAt(r), Doubt{Alike, leaf})
		}
	}
}

// nameAs returns the copy of a function of the source that a function of the build is.
func (x *index) nameAs(function int32, guid uint64) (built.Name, bool) {
	for _, name := range x.build.Functions[function].Names {
		if name.Function == guid {
			return name, true
		}
	}
	return built.Name{}, false
}
