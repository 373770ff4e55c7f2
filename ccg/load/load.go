// Package load reads any mix of the files that a MemProf user has. It
// recognizes each by its content, hands it to the package for its format, and
// combines the results into one program or one profile.
//
// Every error for bad input is, or wraps, a *fault.Error.
package load

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/load/extract"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/profile"
)

// File is one input. Data is read in large pieces, and only during [Set.Add].
type File struct {
	Name string
	Size int64
	Data io.ReaderAt
	// InFolder says that the user gave the file's folder, not the file. If its
	// format is unknown, it is skipped with a note instead of being an error.
	InFolder bool
}

// Options apply to reading and to resolving.
type Options struct {
	// Progress may be nil. It is called on the caller's goroutine, and total is 0 if unknown.
	Progress func(step string, done, total int64)
	// CallText keeps the text of each call in IR.
	CallText bool
}

func (o Options) report(step string, done, total int64) {
	if o.Progress != nil {
		o.Progress(step, done, total)
	}
}

// Inputs is what a set of files amounts to. At least one of Program and Profile is set.
type Inputs struct {
	Files []FileInfo
	// Program comes from IR or summaries with MemProf data.
	Program *ccg.Program
	Profile *profile.Profile
	// Symbols names the functions of Profile, as far as the files could.
	Symbols profile.Symbols
	// CallText is indexed by ccg.CallID. It is nil unless it was asked for and the input has it.
	CallText []string
	// Notes are sentences for the user.
	Notes []string
}

// Extract writes the inputs as one compact file that [Set.Add] reads. It holds
// no code, no debug info and no folder's name.
func (in *Inputs) Extract(w io.Writer) error {
	return extract.Write(w, &extract.Data{Files: in.Files, Program: in.Program, Profile: in.Profile, Symbols: in.Symbols, Notes: in.Notes})
}

// FileInfo has the Name, without folders, the Format and the Size of a file that was read.
type FileInfo = extract.File

// Waiting is the error of a [Set] that is good so far, but needs another file.
type Waiting struct {
	Fault *fault.Error
}

func (w *Waiting) Error() string { return w.Fault.Error() }

func (w *Waiting) Unwrap() error { return w.Fault }

// Set is what has been read. The zero value is empty. A Set never changes, so
// one can be kept to fall back on.
type Set struct {
	parts []*part
	// skipped and repeated name the files that added nothing.
	skipped, repeated []string
}

// part is one file that was read.
type part struct {
	FileInfo
	// path is the name as the user gave it, for errors.
	path string
	// plainSize is the uncompressed size of a binary file, and 0 for text.
	plainSize int64
	content
}

// repeats compares what was read rather than the bytes. That costs nothing for
// a lone large file, and sees through compression and line ends.
func (p *part) repeats(other *part) bool {
	return p.plainSize == other.plainSize && p.Format == other.Format && reflect.DeepEqual(&p.content, &other.content)
}

// Add returns a Set with the files read in. Whether they belong with the
// others is for [Set.Resolve] to say. On an error it returns s.
func (s Set) Add(files []File, o Options) (Set, error) {
	next := Set{slices.Clone(s.parts), slices.Clone(s.skipped), slices.Clone(s.repeated)}
	var done, total int64
	for _, file := range files {
		total += file.Size
	}
	known := 0
	for _, file := range files {
		name := baseName(file.Name)
		progress := func(offset int64) { o.report("Reading "+name, done+offset, total) }
		progress(0)
		p, err := readFile(file, o, progress)
		var unknown *unknownFormat
		switch {
		case errors.As(err, &unknown) && file.InFolder:
			next.skipped = append(next.skipped, name)
		case err != nil:
			return s, inFile(file.Name, err)
		case slices.ContainsFunc(next.parts, p.repeats):
			next.repeated = append(next.repeated, name)
			known++
		default:
			next.parts = append(next.parts, p)
			known++
		}
		done += file.Size
	}
	if known == 0 && len(files) > 0 {
		return s, &fault.Error{
			Problem: "nothing in the folder is in a known format: " + listed(next.skipped[len(s.skipped):]),
			Next:    nextKnownFormats,
		}
	}
	return next, nil
}

// inFile returns err as a fault of the named file.
func inFile(name string, err error) *fault.Error {
	var f *fault.Error
	if !errors.As(err, &f) {
		return &fault.Error{File: name, Problem: "cannot be read: " + withoutPath(err).Error(), Next: "Check the file and give it again."}
	}
	named := *f
	if named.File == "" {
		named.File = name
	}
	return &named
}

// baseName drops the folders of a path from any system.
func baseName(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }

// listed joins the first few names.
func listed(names []string) string {
	const most = 3
	switch n := len(names); {
	case n > most+1:
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), n-most)
	case n > 1:
		return strings.Join(names[:n-1], ", ") + " and " + names[n-1]
	}
	return strings.Join(names, "")
}
