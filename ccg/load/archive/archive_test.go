package archive_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg/load/archive"
	"ccgview/ccg/load/fault/faulttest"
)

func entry(name, data string) string {
	return fmt.Sprintf("%-16s%-12d%-6d%-6d%-8d%-10d`\n%s%s", name, 0, 0, 0, 644, len(data), data, "\n"[:len(data)%2])
}

const longName = "a-name-of-more-than-sixteen-bytes.o"

// archives all hold the same two members.
var archives = map[string]string{
	"GNU": "!<arch>\n" + entry("/", "symbols") + entry("//", "unused/\n"+longName+"/\n") +
		entry("a.o/", "odd") + entry("/8", "even"),
	"BSD": "!<arch>\n" + entry("#1/12", "__.SYMDEF\x00\x00\x00symbols") +
		entry("a.o", "odd") + entry("#1/36", longName+"\x00even"),
	"Windows": "!<arch>\n" + entry("/", "first") + entry("/", "second") + entry("//", longName+"\x00") +
		entry("a.o/", "odd") + entry("/0", "even"),
}

func members(data string) ([]archive.Member, error) {
	return archive.Members(strings.NewReader(data), int64(len(data)))
}

func TestMembers(t *testing.T) {
	for format, data := range archives {
		list, err := members(data)
		var got []string
		for _, m := range list {
			got = append(got, m.Name, data[m.Offset:][:m.Size])
		}
		if want := []string{"a.o", "odd", longName, "even"}; err != nil || !slices.Equal(got, want) || !archive.Sniff([]byte(data)) {
			t.Errorf("%s: got %q and %v, want %q", format, got, err, want)
		}
	}
}

func TestThinMembersArePaths(t *testing.T) {
	header := func(name string) string { return entry(name, "1234")[:60] }
	list, err := members("!<thin>\n" + entry("/", "symbols") + entry("//", "../a.o/\nsub/b.o/\n") + header("/0") + header("/8             /"))
	if err != nil || len(list) != 2 || list[0].Name != "../a.o" || list[1].Name != "sub/b.o" || !list[0].Thin || !list[1].Thin {
		t.Errorf("got %+v, %v", list, err)
	}
}

func TestBadInput(t *testing.T) {
	whole := "!<arch>\n" + entry("a.o/", "contents")
	for says, data := range map[string]string{
		"byte 8: the archive is cut":  whole[:40],
		"longer than the rest":        whole[:len(whole)-1],
		"no member starts here":       strings.Replace(whole, "`", "'", 1),
		"not in the table of names":   "!<arch>\n" + entry("//", "b.o/\n") + entry("/99", ""),
		"name is longer than the mem": "!<arch>\n" + entry("#1/99", "b.o"),
	} {
		_, err := members(data)
		faulttest.Want(t, err, says)
	}
}

func FuzzMembers(f *testing.F) {
	for _, data := range archives {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data string) {
		list, err := members(data)
		if err != nil {
			faulttest.Want(t, err)
		}
		var end int64
		for _, m := range list {
			if m.Offset < end || m.Size < 0 || m.Offset+m.Size > int64(len(data)) {
				t.Errorf("%+v overlaps another member or lies outside the archive", m)
			}
			end = m.Offset + m.Size
		}
	})
}
