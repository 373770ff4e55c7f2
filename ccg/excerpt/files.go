// Package excerpt finds the source files that debug info names, and cuts out the lines around calls.
package excerpt

import (
	"bytes"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"ccgview/ccg/internal/wording"
)

// maxFileSize is about twice that of the largest amalgamations.
const maxFileSize = 20 << 20

// web/src/state/sources.ts has the same list.
var extensions = strings.Fields(".c .cc .cp .cpp .cxx .c++ .cppm .ixx .cu .cuh .mm .h .hh .hpp .hxx .h++ .inc .inl .ipp .tcc .tpp .def")

// IsSource reports whether a file has the name of a C or C++ source or header.
func IsSource(name string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(wording.FileName(name))))
}

// File is a source that the user gave.
type File struct {
	Name string
	Size int64
	Data io.ReaderAt
}

// Files are the places to look for sources.
type Files struct {
	// Given are matched with a path by the longest common suffix.
	Given []File
	// OnDisk also looks at the path itself.
	OnDisk bool
}

// text is the lines of a file.
type text struct {
	name  string
	lines []string
}

// find returns the files that a path may mean. A profile can name any path, so only sources are ever read.
func (f *Files) find(wanted string) []text {
	if !IsSource(wanted) {
		return nil
	}
	given := f.closest(wanted)
	// A relative path is no surer in the working directory than in a folder that was given.
	if f.OnDisk && (len(given) == 0 || filepath.IsAbs(wanted)) {
		if found, ok := readFromDisk(wanted); ok {
			return []text{found}
		}
	}
	var texts []text
	for _, file := range given {
		if found, ok := read(file); ok {
			texts = append(texts, found)
		}
	}
	return texts
}

func (f *Files) closest(wanted string) (best []File) {
	name, names, longest := wording.FileName(wanted), namesOf(wanted), 1
	for _, file := range f.Given {
		if !strings.HasSuffix(file.Name, name) {
			continue
		}
		common, others := 0, namesOf(file.Name)
		for common < min(len(names), len(others)) && names[common] == others[common] {
			common++
		}
		if common > longest {
			best, longest = nil, common
		}
		if common == longest {
			best = append(best, file)
		}
	}
	return best
}

// namesOf lists the parts of a path from any system, the last one first.
func namesOf(file string) []string {
	names := strings.Split(path.Clean(strings.ReplaceAll(file, `\`, "/")), "/")
	slices.Reverse(names)
	return names
}

func readFromDisk(name string) (text, bool) {
	// On Windows, merely looking at such a path contacts the host that it names.
	if len(filepath.VolumeName(name)) > len("C:") {
		return text{}, false
	}
	// A link with the name of a source may lead anywhere.
	target, err := filepath.EvalSymlinks(name)
	if err != nil || !IsSource(target) {
		return text{}, false
	}
	// Opening a pipe would wait for ever.
	info, err := os.Stat(target)
	if err != nil || !info.Mode().IsRegular() {
		return text{}, false
	}
	file, err := os.Open(target)
	if err != nil {
		return text{}, false
	}
	defer file.Close()
	return read(File{name, info.Size(), file})
}

func read(file File) (text, bool) {
	if file.Size > maxFileSize {
		return text{}, false
	}
	data := make([]byte, file.Size)
	if n, _ := file.Data.ReadAt(data, 0); n < len(data) || bytes.IndexByte(data, 0) >= 0 {
		return text{}, false
	}
	return text{file.Name, strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), "\n")}, true
}
