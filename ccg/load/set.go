package load

import (
	"fmt"
	"io"
	"reflect"
	"slices"

	"ccgview/ccg/internal/cores"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/load/summary"
)

// Set is what has been read. The zero value is empty. A Set never changes, so
// one can be kept to fall back on.
type Set struct {
	parts partList
	// skipped and repeated name the files that added nothing.
	skipped  []skippedFile
	repeated []string
}

// smallFile is the size up to which a file is read without showing its progress, and so on any core.
const smallFile = 32 << 20

// NothingKnown is the problem with folders that hold no input.
const NothingKnown = "nothing in the folder is in a known format"

// Add returns a Set with the files read in. Whether they belong with the
// others is for [Set.Resolve] to say. On an error it returns s.
func (s Set) Add(files []File, o Options) (Set, error) {
	files = slices.DeleteFunc(slices.Clone(files), func(f File) bool { return f.InFolder && buildProbe.MatchString(f.Name) })
	files = withFlagFiles(files)
	var done, total int64
	for _, file := range files {
		total += file.Size
	}
	jobs := make([]func() (*part, error), len(files))
	read := func(file File, progress func(offset int64)) (*part, error) {
		file.near = among(files, file)
		return readFile(file, o, progress)
	}
	for i, file := range files {
		if len(files) > 1 && file.Size <= smallFile {
			jobs[i] = func() (*part, error) { return read(file, func(int64) {}) }
		}
	}
	defer cores.RunAhead(jobs)()
	var added Set
	for i, file := range files {
		name := baseName(file.Name)
		step := "Reading " + name
		if len(files) > 1 {
			step += fmt.Sprintf(" (file %d of %d)", i+1, len(files))
		}
		progress := func(offset int64) { o.report(step, done+offset, total) }
		progress(0)
		job := jobs[i]
		if job == nil {
			job = func() (*part, error) { return read(file, progress) }
		}
		p, err := job()
		switch why, isNoInput := whySkipped(file, err); {
		case isNoInput && file.InFolder:
			added.skipped = append(added.skipped, skippedFile{name, why})
		case err != nil:
			return s, inFile(file.Name, err)
		default:
			added.parts = append(added.parts, p)
		}
		done += file.Size
	}
	if len(added.parts) == 0 && len(files) > 0 {
		var names []string
		for _, file := range added.skipped {
			names = append(names, file.name)
		}
		return s, &fault.Error{
			File:    listed(names),
			Problem: NothingKnown,
			Next:    nextKnownFormats,
		}
	}
	return s.Join(added.withOwnLibraries(o)), nil
}

// Join returns a Set with the files of both, as if the other's had been added.
func (s Set) Join(other Set) Set {
	joined := Set{slices.Clone(s.parts), slices.Concat(s.skipped, other.skipped), slices.Concat(s.repeated, other.repeated)}
	alike := map[uint64]partList{}
	for _, p := range s.parts {
		key := p.fingerprint()
		alike[key] = append(alike[key], p)
	}
	for _, p := range other.parts {
		switch key := p.fingerprint(); {
		case !slices.ContainsFunc(alike[key], p.repeats):
			joined.parts = append(joined.parts, p)
			alike[key] = append(alike[key], p)
		case p.inFolder && p.Format == "names":
			// Many a text file passes for a list of names, and a second list changes nothing.
		default:
			joined.repeated = append(joined.repeated, p.Name)
		}
	}
	return joined
}

// Listing lists what was read. An extract stands for the files that it was made from.
func (s Set) Listing() []FileInfo {
	files := make([]FileInfo, 0, len(s.parts))
	for _, p := range s.parts {
		if p.extract != nil {
			files = append(files, p.extract.Files...)
		} else {
			files = append(files, p.FileInfo)
		}
	}
	return files
}

// OnlyNames reports whether the files can do no more than name a profile.
func (s Set) OnlyNames() bool {
	return !slices.ContainsFunc(s.parts, func(p *part) bool { return p.isProfile() || (p.isMatched() && !p.isCloned()) })
}

// TakesNames reports whether the files have a use for names: whether there is a
// profile or a combined index among them.
func (s Set) TakesNames() bool {
	isCombined := func(m *summary.Module) bool { return m.Combined }
	return slices.ContainsFunc(s.parts, func(p *part) bool { return p.isProfile() || slices.ContainsFunc(p.summaries, isCombined) })
}

// part is one file that was read.
type part struct {
	FileInfo
	// path is the name as the user gave it, for errors.
	path                      string
	inFolder, built, compared bool
	data                      io.ReaderAt
	// near is nil unless the file is on a disk.
	near func(path string) (File, bool)
	// plainSize is the uncompressed size of a file that was read whole, and else 0.
	plainSize int64
	content
}

// fingerprint is the same for files that repeat each other. It spares comparing each of thousands of objects with all others.
func (p *part) fingerprint() uint64 {
	sum := uint64(p.plainSize)
	for _, m := range p.summaries {
		for _, symbol := range m.Symbols {
			sum += symbol.GUID
		}
	}
	return sum
}

// repeats compares what was read rather than the bytes. That costs nothing for
// a lone large file, and sees through compression and line ends.
func (p *part) repeats(other *part) bool {
	mayBeSame := !savedTemp.MatchString(p.Name) && p.plainSize == other.plainSize && p.Format == other.Format
	return mayBeSame && slices.EqualFunc(p.summaries, other.summaries, (*summary.Module).Equal) &&
		reflect.DeepEqual(p.comparable(), other.comparable())
}

func (c content) comparable() *content {
	c.module, c.summaries = c.module.Built(), nil
	return &c
}

func (p *part) isProfile() bool { return p.profile != nil || p.raw != nil }

// isBinary reports whether the file is ELF, and more than debug info that was split off another.
func (p *part) isBinary() bool { return p.binary != nil && !p.binary.OnlySplitUnits() }

func (p *part) isCode() bool { return p.module != nil || p.summaries != nil }

// isMatched reports whether the file is code with MemProf data, or was made from such code.
func (p *part) isMatched() bool {
	return p.extract != nil && p.extract.Program != nil || p.module != nil && p.module.HasMemProf() ||
		slices.ContainsFunc(p.summaries, (*summary.Module).HasMemProf)
}

// partList is some of the files of a Set.
type partList []*part

func (parts partList) those(test func(*part) bool) partList {
	return slices.DeleteFunc(slices.Clone(parts), func(p *part) bool { return !test(p) })
}

// String lists the files for a sentence.
func (parts partList) String() string { return parts.list(func(p *part) string { return p.Name }) }

// paths lists the files as the subject of an error.
func (parts partList) paths() string { return parts.list(func(p *part) string { return p.path }) }

func (parts partList) list(name func(*part) string) string {
	names := make([]string, len(parts))
	for i, p := range parts {
		names[i] = name(p)
	}
	return listed(names)
}
