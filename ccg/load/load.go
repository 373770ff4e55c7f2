// Package load reads any mix of the files that a MemProf user has. It
// recognizes each by its content, hands it to the package for its format, and
// combines the results into one program or one profile.
//
// Every error for bad input is, or wraps, a *fault.Error.
package load

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/built"
	"ccgview/ccg/load/extract"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/load/link"
	"ccgview/ccg/load/summary"
	"ccgview/ccg/profile"
)

// File is one input. Data is read in large pieces, during [Set.Add],
// and again by [Set.Resolve] and [Inputs.WholeProfile].
type File struct {
	Name string
	Size int64
	Data io.ReaderAt
	// InFolder says that the user gave the file's folder, not the file. If its
	// format is unknown, it is skipped with a note instead of being an error.
	InFolder bool
	// Built says that the file is the optimized program, or has its plan, even if it shows no sign of that.
	Built bool
	// Compared says that only one side of a comparison has the file.
	Compared bool
	// near finds a file that this one names, such as a member of a thin archive.
	near func(path string) (File, bool)
}

// Options apply to reading and to resolving.
type Options struct {
	// Progress may be nil. It is called on the caller's goroutine, and total is 0 if unknown.
	Progress func(step string, done, total int64)
	// CallText keeps the text of each call in IR.
	CallText bool
	// ImportLimit is the link's -import-instr-limit, or 0 for LLVM's default.
	ImportLimit uint32
	// OnlySpliced leaves Inputs.Profile nil. For a raw profile, that takes as long to make as all the rest.
	OnlySpliced bool
}

func (o Options) report(step string, done, total int64) {
	if o.Progress != nil {
		o.Progress(step, done, total)
	}
}

// Inputs is what a set of files amounts to. At least one of Program and Spliced is set.
type Inputs struct {
	Files []FileInfo
	// Program comes from IR or summaries with MemProf data.
	Program *ccg.Program
	// Objects are the ThinLTO objects that the program was linked from.
	Objects []summary.Object
	// Spliced and Profile are two forms of the same contexts.
	Spliced *profile.Spliced
	Profile *profile.Profile
	// Build is what the profile runs through of the finished program, or nil.
	Build *built.Program
	// Plan is the one that a link has made for Program, or nil.
	Plan *built.Listed
	// Symbols names the functions of the profile, as far as the files could.
	Symbols profile.Symbols
	// CallText is indexed by ccg.CallID. It is nil unless it was asked for and the input has it.
	CallText []string
	// Notes are sentences for the user. QuietNotes are those that need no attention.
	Notes, QuietNotes []string
	// IdleBuild lists the code and the programs that were given, if the profile is analysed alone all the same.
	IdleBuild string
	// Flags are the options in the response files of the build, for [flags.Value].
	Flags []string

	outlook func() *link.Outlook
	// profiles are the files that Spliced was read from.
	profiles partList
}

// Joinable reports whether measured stacks can be followed through the program. A
// summary without its function bodies does not say where its allocations are.
func (in *Inputs) Joinable() bool {
	p := in.Program
	return p != nil && !slices.ContainsFunc(p.Contexts, func(c ccg.Context) bool { return len(p.Calls[c.Alloc].Stack) == 0 })
}

// Outlook is nil unless the program was linked from objects, with a profile.
func (in *Inputs) Outlook() *link.Outlook {
	if in.outlook == nil {
		return nil
	}
	return in.outlook()
}

// Extract writes the inputs as one compact file that [Set.Add] reads. It holds
// no code, no debug info and no folder's name.
func (in *Inputs) Extract(w io.Writer) error {
	data := &extract.Data{
		Files: in.Files, Program: in.Program, Build: in.Build, Plan: in.Plan, Profile: in.Profile,
		Symbols: in.Symbols, Notes: in.Notes, QuietNotes: in.QuietNotes,
	}
	data.Flags, data.Outlook = in.Flags, in.Outlook()
	if data.Profile == nil && in.Spliced != nil {
		data.Profile = in.Spliced.Profile()
		if err := data.Profile.Validate(); err != nil {
			return err
		}
	}
	dropFolders(data)
	return extract.Write(w, data)
}

// FileInfo has the Name, without folders, the Format and the Size of a file that was read.
type FileInfo = extract.File

// Waiting is the error of a [Set] that is good so far, but needs another file.
type Waiting struct {
	Fault *fault.Error
}

func (w *Waiting) Error() string { return w.Fault.Error() }

func (w *Waiting) Unwrap() error { return w.Fault }

// inFile returns err as a fault of the named file.
func inFile(name string, err error) *fault.Error {
	if f, isFault := errors.AsType[*fault.Error](err); isFault {
		named := *f
		named.File = cmp.Or(f.File, name)
		return &named
	}
	// An error of the system would repeat the path.
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return &fault.Error{File: name, Problem: "cannot be read: " + err.Error(), Next: "Check the file and give it again."}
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
