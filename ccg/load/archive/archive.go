// Package archive lists the members of a static library, with the names of
// GNU, BSD and Windows archivers.
package archive

import (
	"bytes"
	"io"
	"strconv"
	"strings"

	"ccgview/ccg/load/fault"
)

const (
	magic     = "!<arch>\n"
	thinMagic = "!<thin>\n"

	// A member's header has its name first and its size near the end.
	headerSize = 60
	nameEnd    = 16
	sizeStart  = 48
	sizeEnd    = 58
	headerEnd  = "`\n"

	// A BSD name of this form gives the length of the name that starts the data.
	bsdLongName = "#1/"
	// A GNU member of this name holds the long names of the others.
	gnuNameTable = "//"

	maxNameLength = 4096
)

// Member is one file in an archive.
type Member struct {
	Name         string
	Offset, Size int64
	// Thin says that the archive has no content for it. Name is then a path from the archive's folder.
	Thin bool
}

// Sniff reports whether a file that starts with head is an archive.
func Sniff(head []byte) bool {
	return bytes.HasPrefix(head, []byte(magic)) || bytes.HasPrefix(head, []byte(thinMagic))
}

// Members lists an archive's files, without its own tables. Its errors are of
// type [*fault.Error].
func Members(r io.ReaderAt, size int64) ([]Member, error) {
	a := reader{data: r, size: size}
	signature, err := a.text(0, int64(len(magic)))
	if err != nil {
		return nil, err
	}
	a.thin = signature == thinMagic
	var members []Member
	for offset := int64(len(magic)); offset < size; {
		member, err := a.member(offset)
		if err != nil {
			return nil, err
		}
		if !isTable(member.Name) {
			members = append(members, member)
		}
		offset = member.Offset + member.Size
		offset += offset % 2
	}
	return members, nil
}

// isTable reports whether a member is a table of symbols or of names.
func isTable(name string) bool {
	switch name {
	case "", "/", "/SYM64", "/<ECSYMBOLS>":
		return true
	default:
		return strings.HasPrefix(name, "__.SYMDEF")
	}
}

type reader struct {
	data      io.ReaderAt
	size      int64
	longNames string
	thin      bool
}

func damaged(offset int64, problem string) error {
	return fault.AtByte(offset, "the archive is cut short or damaged: "+problem, "Copy or build the archive again.")
}

func (a *reader) text(offset, length int64) (string, error) {
	if length > a.size-offset {
		return "", damaged(offset, "it ends inside a header")
	}
	buffer := make([]byte, length)
	if n, err := a.data.ReadAt(buffer, offset); n < len(buffer) {
		return "", damaged(offset, err.Error())
	}
	return string(buffer), nil
}

// number reads a decimal field that must not exceed limit.
func number(field string, limit int64) (int64, bool) {
	n, err := strconv.ParseInt(strings.TrimSpace(field), 10, 64)
	return n, err == nil && 0 <= n && n <= limit
}

func (a *reader) member(offset int64) (Member, error) {
	header, err := a.text(offset, headerSize)
	if err != nil {
		return Member{}, err
	}
	if !strings.HasSuffix(header, headerEnd) {
		return Member{}, damaged(offset, "no member starts here")
	}
	m := Member{Name: strings.TrimRight(header[:nameEnd], " "), Offset: offset + headerSize}
	var ok bool
	if a.thin && !isTable(strings.TrimSuffix(m.Name, "/")) {
		// GNU ar leaves the end of the short name behind a number.
		m.Name, m.Thin = strings.TrimRight(m.Name, " /"), true
		if strings.Contains(m.Name, ":") {
			return Member{}, &fault.Error{
				Problem: "this thin archive refers to the members of another archive",
				Next:    "Give that archive and the objects.",
			}
		}
	} else if m.Size, ok = number(header[sizeStart:sizeEnd], a.size-m.Offset); !ok {
		return Member{}, damaged(offset, "a member is longer than the rest of the file")
	}
	switch {
	case m.Name == gnuNameTable:
		a.longNames, err = a.text(m.Offset, m.Size)
	case strings.HasPrefix(m.Name, bsdLongName):
		length, ok := number(m.Name[len(bsdLongName):], min(m.Size, maxNameLength))
		if !ok {
			return Member{}, damaged(offset, "a member's name is longer than the member")
		}
		m.Name, err = a.text(m.Offset, length)
		m.Name = strings.TrimRight(m.Name, "\x00")
		m.Offset, m.Size = m.Offset+length, m.Size-length
	case len(m.Name) > 1 && m.Name[0] == '/' && '0' <= m.Name[1] && m.Name[1] <= '9':
		if m.Name, ok = a.longName(m.Name[1:]); !ok {
			return Member{}, damaged(offset, "a member's name is not in the table of names")
		}
	}
	m.Name = strings.TrimSuffix(m.Name, "/")
	return m, err
}

// longName finds the name at a decimal position in the table of names.
func (a *reader) longName(position string) (string, bool) {
	start, ok := number(position, int64(len(a.longNames)))
	if !ok {
		return "", false
	}
	rest := a.longNames[start:]
	end := strings.IndexAny(rest[:min(len(rest), maxNameLength)], "\n\x00")
	return rest[:max(0, end)], end >= 0
}
