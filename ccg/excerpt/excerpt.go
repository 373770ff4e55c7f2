package excerpt

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"ccgview/ccg/internal/wording"
	"ccgview/ccg/view"
)

const (
	// linesAround are shown above a call, and as many below it.
	linesAround = 3
	// longestLine cuts generated code, in bytes.
	longestLine = 400
)

// Position is where a call is in its file. A column counts bytes from 1, and is 0 if it is not known.
type Position struct{ Line, Column uint32 }

// Calls has the positions of all calls that can be shown, by the path in the debug info.
type Calls map[string][]Position

// Cut returns the lines around a call. The file's other calls tell whether it has changed.
func (f *Files) Cut(file string, at Position, calls Calls) view.Excerpt {
	name, texts := wording.FileName(file), f.find(file)
	warn := func(warning string) view.Excerpt { return view.Excerpt{Lines: []string{}, Warning: warning} }
	if len(texts) == 0 {
		return view.Excerpt{Lines: []string{}, Missing: true, Warning: name + " is not among the sources."}
	}
	t, chosen := choose(texts, at)
	if !chosen {
		return warn("Several sources are called " + name + ", and it is not clear which one is meant.")
	}
	if at.Line == 0 || int(at.Line) > len(t.lines) {
		return warn(name + " looks changed since it was compiled: it has no such line.")
	}
	excerpt := t.cut(at)
	// Among files of one name, the other calls may be in any.
	if !t.fits(at) || len(texts) == 1 && !t.fitsMost(calls[file]) {
		excerpt.Warning = name + " looks changed since it was compiled, so these may be the wrong lines."
	}
	return excerpt
}

// choose picks, of several files that match a path equally well, the one that has the call.
func choose(texts []text, at Position) (text, bool) {
	if len(texts) > 1 {
		texts = slices.DeleteFunc(slices.Clone(texts), func(t text) bool { return !t.fits(at) })
	}
	if len(texts) == 0 {
		return text{}, false
	}
	return texts[0], !slices.ContainsFunc(texts[1:], func(t text) bool { return !slices.Equal(t.around(at), texts[0].around(at)) })
}

// Shown returns a copy of each file that has only the lines around its calls, and no folder in its name.
// The other lines are empty, so it serves as a source in its turn.
func (f *Files) Shown(calls Calls) []view.SourceFile {
	copies, numbers := []view.SourceFile{}, map[string]int{}
	var kept [][]string
	for _, file := range slices.Sorted(maps.Keys(calls)) {
		texts := f.find(file)
		for _, at := range calls[file] {
			t, chosen := choose(texts, at)
			if !chosen || int(at.Line) > len(t.lines) {
				continue
			}
			number, known := numbers[t.name]
			if !known {
				number, numbers[t.name] = len(copies), len(copies)
				copies, kept = append(copies, view.SourceFile{Name: wording.FileName(file)}), append(kept, make([]string, len(t.lines)))
			}
			for i, line := range t.around(at) {
				kept[number][firstLine(at)-1+i] = line[:min(len(line), longestLine)]
			}
		}
	}
	for i, lines := range kept {
		copies[i].Text = asUTF8(strings.TrimRight(strings.Join(lines, "\n"), "\n"))
	}
	return copies
}

// asUTF8 replaces each invalid byte by one other, so that the columns stay true.
func asUTF8(s string) string {
	valid := []byte(s)
	for i, r := range s {
		if r == utf8.RuneError && !strings.HasPrefix(s[i:], string(utf8.RuneError)) {
			valid[i] = '?'
		}
	}
	return string(valid)
}

func firstLine(at Position) int { return max(1, int(at.Line)-linesAround) }

func (t text) around(at Position) []string {
	return t.lines[firstLine(at)-1 : min(int(at.Line)+linesAround, len(t.lines))]
}

// word is what a call's column points at: a name, or an operator or brace.
var word = regexp.MustCompile(`^(?:[\w:~\x{80}-\x{10ffff}]+|[-+*/<>=!&|]+|\S)`)

func (t text) cut(at Position) view.Excerpt {
	excerpt := view.Excerpt{First: uint32(firstLine(at))}
	for _, line := range t.around(at) {
		if excerpt.Lines == nil && strings.TrimSpace(line) == "" && excerpt.First < at.Line {
			excerpt.First++
			continue
		}
		excerpt.Lines = append(excerpt.Lines, readable(line))
	}
	for last := len(excerpt.Lines) - 1; int(excerpt.First)+last > int(at.Line) && strings.TrimSpace(excerpt.Lines[last]) == ""; last-- {
		excerpt.Lines = excerpt.Lines[:last]
	}
	line := t.lines[at.Line-1]
	line = line[:min(len(line), longestLine)]
	excerpt.Before = readable(line)
	if at.Column > 0 && int(at.Column) <= len(line) && t.fits(at) {
		before, rest := line[:at.Column-1], line[at.Column-1:]
		call := word.FindString(rest)
		excerpt.Before, excerpt.Call, excerpt.After = readable(before), readable(call), readable(rest[len(call):])
	}
	return excerpt
}

// readable has no tab, and nothing that would move or reorder the text around it.
func readable(line string) string {
	line = strings.TrimPrefix(line[:min(len(line), longestLine)], "\ufeff")
	return wording.Printable(strings.NewReplacer("\t", "    ", "\f", " ").Replace(line), 4*longestLine)
}

// fits reports whether a call could start at a position: not in a blank, a comment or the middle of a word.
func (t text) fits(at Position) bool {
	if at.Line == 0 || int(at.Line) > len(t.lines) {
		return false
	}
	line, column := t.lines[at.Line-1], int(at.Column)
	if code := strings.TrimSpace(line); code == "" || strings.HasPrefix(code, "//") {
		return false
	}
	// A kept line may have been cut before its column.
	if column == 0 || column > longestLine {
		return true
	}
	if column > len(line) || line[column-1] == ' ' || line[column-1] == '\t' {
		return false
	}
	return column == 1 || !isLetter(line[column-2]) || !isLetter(line[column-1])
}

func isLetter(c byte) bool {
	return c == '_' || c >= '0' && c <= '9' || c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z'
}

// fitsMost allows for a few calls that come from a file which a function includes.
func (t text) fitsMost(calls []Position) bool {
	misfits := 0
	for _, at := range calls {
		if !t.fits(at) {
			misfits++
		}
	}
	return misfits*10 <= len(calls)
}
