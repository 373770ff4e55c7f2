package raw

import (
	"maps"
	"path"
	"regexp"
	"slices"

	"ccgview/ccg/load/elfbin"
	"ccgview/ccg/profile"
)

// module is a program or a shared library, with the addresses in it that some stack has.
type module struct {
	*elfbin.Binary
	// codes has those of byAddress in order, once they are located.
	codes     []*code
	byAddress map[uint64]*code
	// functions has the GUIDs of those that hold a code, by their start. Their symbols may be aliases.
	functions map[uint64]uint64
	// jumps has the targets of the tail calls of the functions that were searched, by address.
	jumps map[uint64][]elfbin.Target
}

func newModule(b *elfbin.Binary) *module {
	return &module{Binary: b, byAddress: map[uint64]*code{}, functions: map[uint64]uint64{}, jumps: map[uint64][]elfbin.Target{}}
}

// code is what is at one address. That is the last byte of a call, unless it is in the allocator.
type code struct {
	module *module
	// address is where it was linked.
	address uint64
	frames  []profile.Frame
	// function is the symbol around it, which starts at start.
	function string
	start    uint64
	// runtime marks the profiler's own code.
	runtime bool

	// decoded says that there is a call to target. Its landingPad is 0 unless it is an invoke.
	decoded    bool
	target     elfbin.Target
	landingPad uint64
	unwound    bool
}

// outside stands for every address in no module.
var outside = &code{}

func (m *module) codeAt(address uint64) *code {
	if m.byAddress[address] == nil {
		m.byAddress[address] = &code{module: m, address: address}
	}
	return m.byAddress[address]
}

// locate fills in the codes, and adds their functions to symbols.
func (m *module) locate(symbols profile.Symbols) error {
	addresses, handlers := slices.Sorted(maps.Keys(m.byAddress)), m.Handlers()
	for _, address := range addresses {
		c := m.byAddress[address]
		m.codes = append(m.codes, c)
		c.function, c.start = m.FunctionAt(address)
		c.target, c.decoded = m.CallBefore(address + 1)
		if c.landingPad = handlers.LandingPad(address); c.landingPad != 0 {
			addresses = append(addresses, c.landingPad)
		}
	}
	slices.Sort(addresses)
	addresses = slices.Compact(addresses)
	places, err := m.Locate(addresses)
	if err != nil {
		return err
	}
	placeOf := func(address uint64) elfbin.Place {
		at, _ := slices.BinarySearch(addresses, address)
		return places[at]
	}
	guids := map[*profile.Symbol]uint64{}
	for _, c := range m.codes {
		place := placeOf(c.address)
		c.frames, c.runtime = convert(place, guids)
		c.runtime = c.runtime || len(c.frames) == 0 && runtimeSymbol.MatchString(c.function)
		c.unwound = c.landingPad != 0 && isHandledFurtherOut(place.Frames, placeOf(c.landingPad).Frames)
		if len(c.frames) > 0 && c.function != "" {
			m.functions[c.start] = c.frames[len(c.frames)-1].Function
		}
	}
	for symbol, guid := range guids {
		// Each unit repeats the templates that it uses, and one look is cheaper than a second hash.
		if symbols[guid] != *symbol {
			symbols.Add(*symbol)
		}
	}
	return nil
}

// isHandledFurtherOut reports whether the handler of an inlined call belongs to
// a function around it. The call was then a plain one until it was inlined.
func isHandledFurtherOut(call, handler []elfbin.Frame) bool {
	if len(call) < 2 {
		return false
	}
	return len(handler) < len(call) || handler[len(handler)-len(call)].Function.Name != call[0].Function.Name
}

// runtimeFiles hold the profiler's versions of malloc, new and the like.
var runtimeFiles = []string{"memprof_malloc_linux.cpp", "memprof_interceptors.cpp", "memprof_new_delete.cpp"}

// runtimeSymbol recognizes the profiler's code where it was built without debug info.
var runtimeSymbol = regexp.MustCompile(`InterceptorCommon|^(_Zn[wa]m|_+interceptor_|_ZN\d+__(memprof|sanitizer)|memprof_|` +
	`(m|c|re|v|pv|aligned_)alloc$|(posix_)?memalign$|reallocarray$|strn?dup$)`)

// convert makes the frames of a place, and remembers their functions in guids.
func convert(place elfbin.Place, guids map[*profile.Symbol]uint64) (frames []profile.Frame, runtime bool) {
	if slices.Contains(runtimeFiles, path.Base(place.File)) {
		return nil, true
	}
	if len(place.Frames) == 0 || place.Frames[0].Function.Name == "" {
		return nil, false
	}
	frames = make([]profile.Frame, len(place.Frames))
	for i, f := range place.Frames {
		guid, known := guids[f.Function]
		if !known {
			guid = profile.GUID(f.Function.Name)
			guids[f.Function] = guid
		}
		frames[i] = profile.Frame{Function: guid, LineOffset: f.Line - f.Function.Line, Column: f.Column}
	}
	return frames, false
}
