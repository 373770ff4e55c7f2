package recipe

import (
	_ "embed"
	"slices"
)

// Allocator is what gives a link the overloads of operator new that take a hint.
type Allocator struct {
	Name string `json:"name"`
	// About is a sentence on what the program then does, or what its link needs.
	About string `json:"about"`

	// source is compiled by each link, so it fits the project's target and C++ library.
	source    []byte
	libraries []string
}

var (
	//go:embed allocators/jemalloc.cpp
	jemallocSource []byte
	//go:embed allocators/count.cpp
	countSource []byte
)

// Allocators are those to choose from.
var Allocators = []Allocator{
	{
		Name: "jemalloc", About: "The program uses the system's jemalloc, and keeps cold memory on pages of its own.",
		source: jemallocSource, libraries: []string{"-ljemalloc"},
	},
	{Name: "tcmalloc", About: "The hints are for Google's TCMalloc, which the project has to link itself."},
	{Name: "count", About: "The program prints at exit how many bytes were hinted cold. It moves no memory.", source: countSource},
}

// NoAllocator leaves the overloads to the project.
var NoAllocator = Allocator{About: "The link needs an allocator that takes hints, and fails without one."}

// AllocatorNamed reports whether there is one of that name. The empty name is that of [NoAllocator].
func AllocatorNamed(name string) (Allocator, bool) {
	at := slices.IndexFunc(Allocators, func(a Allocator) bool { return a.Name == name })
	if at < 0 {
		return NoAllocator, name == ""
	}
	return Allocators[at], true
}

// AllocatorNames lists them all.
func AllocatorNames() (names []string) {
	for _, a := range Allocators {
		names = append(names, a.Name)
	}
	return names
}
