package load

import (
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"ccgview/ccg/load/archive"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/load/summary"
)

// openMember returns the content of a member. That of a thin archive is a file of its own.
func openMember(member archive.Member, data io.ReaderAt, file File) (*io.SectionReader, error) {
	if !member.Thin {
		return io.NewSectionReader(data, member.Offset, member.Size), nil
	}
	if own, found := file.near(member.Name); found {
		return io.NewSectionReader(own.Data, 0, own.Size), nil
	}
	return nil, &fault.Error{
		Problem: fmt.Sprintf("this thin archive holds only the paths of its objects, and %.200q is missing", member.Name),
		Next:    "Give the archive in its build folder, or give its objects.",
	}
}

// among finds what a file names. The page has no disk, and a build may have
// moved, so it also looks among those given: by path, or by a name that only one has.
func among(files []File, from File) func(string) (File, bool) {
	slashed := func(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }
	return func(name string) (File, bool) {
		if from.near != nil {
			if file, found := from.near(name); found {
				return file, true
			}
		}
		exact := path.Join(path.Dir(slashed(from.Name)), slashed(name))
		var namesakes []File
		for _, file := range files {
			if baseName(file.Name) != baseName(name) {
				continue
			}
			namesakes = append(namesakes, file)
			if slashed(file.Name) == exact {
				return file, true
			}
		}
		if len(namesakes) != 1 {
			return File{}, false
		}
		return namesakes[0], true
	}
}

// withoutCopiedMembers leaves out the members of archives that were also read as objects, as in any build folder.
func (parts partList) withoutCopiedMembers() partList {
	objects := map[string][]*summary.Module{}
	for _, p := range parts {
		if len(p.summaries) == 1 && !p.summaries[0].Lazy {
			objects[p.Name] = append(objects[p.Name], p.summaries[0])
		}
	}
	isCopy := func(member *summary.Module) bool {
		return member.Lazy && slices.ContainsFunc(objects[baseName(member.Path)], member.Equal)
	}
	parts = slices.Clone(parts)
	for i, p := range parts {
		if len(p.summaries) > 0 && p.summaries[0].Lazy {
			parts[i] = new(*p)
			parts[i].summaries = slices.DeleteFunc(slices.Clone(p.summaries), isCopy)
		}
	}
	return parts
}
