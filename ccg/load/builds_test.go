package load

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ccgview/ccg/load/fault/faulttest"
	"ccgview/ccg/profile"
)

func inFolder(files ...File) []File {
	for i := range files {
		files[i].InFolder = true
	}
	return files
}

func thinArchive(member string) []byte {
	const header = "%-48s%-10d`\n"
	names := member + "/\n" + "\n"[:len(member)%2]
	return fmt.Appendf(nil, "!<thin>\n"+header+"%s"+header, "//", len(names), names, "/0", 1234)
}

func TestThinArchives(t *testing.T) {
	const want = "link cold:1000 notcold:48"
	thin, object := thinArchive("../obj/matched.o"), fixture(t, "matched.o")
	in := mustLoad(t, inFolder(fileOf("lib/libthin.a", thin), fileOf("obj/matched.o", object))...)
	if outline(in) != want || len(in.Notes) > 0 {
		t.Errorf("beside its object: %s, %q", outline(in), in.Notes)
	}
	_, err := loadAll(fileOf("libthin.a", thin))
	expectFault(t, err, `"../obj/matched.o" is missing`)

	root := t.TempDir()
	for name, data := range map[string][]byte{"lib/libthin.a": thin, "obj/matched.o": object} {
		path := filepath.Join(root, name)
		if os.Mkdir(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, data, 0o600) != nil {
			t.Fatal("cannot write", name)
		}
	}
	files, closeAll, err := Open([]string{filepath.Join(root, "lib", "libthin.a")}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer closeAll()
	if got := outline(mustLoad(t, files...)); got != want {
		t.Errorf("alone on a disk: %s", got)
	}
}

func TestABuildFolderIsTitledAfterItsProgramAndWarnsOfNothing(t *testing.T) {
	program, archive, object := fixture(t, "tiny.debug"), fixture(t, "libmatched.a"), fixture(t, "matched.o")
	in := mustLoad(t, inFolder(
		fileOf("CMakeFiles/3.25.1/CMakeDetermineCompilerABI_C.bin", fixture(t, "dwarf64.debug")),
		fileOf("CMakeFiles/3.25.1/CompilerIdC/a.out", fixture(t, "histogram.debug")),
		fileOf("CMakeFiles/app.dir/matched.o", object), fileOf("Makefile", fixture(t, "README")),
		fileOf("words", []byte("apple\n")), fileOf("z/words", []byte("apple\n")),
		fileOf("libmatched.a", archive), fileOf("tiny", program), fileOf("z/libmatched.a", thinArchive("matched.o")),
	)...)
	if len(in.Files) != 5 || in.Files[0].Name != "tiny" || len(in.Notes) > 0 || outline(in) != "link cold:1000 notcold:48" {
		t.Errorf("got %s from %v, with %q", outline(in), in.Files, in.Notes)
	}
}

func TestAWideZstdWindowIsNotCalledDamage(t *testing.T) {
	// A frame without a size, with a window of 2^31 bytes, and one block that is stored as it is.
	size := len(otherProgram)<<3 | 1
	frame := append([]byte{0x28, 0xb5, 0x2f, 0xfd, 0, (31 - 10) << 3, byte(size), byte(size >> 8), 0}, otherProgram...)
	_, err := loadAll(fileOf("wide.zst", frame))
	expectFault(t, err, "needs a window of more than the limit of 512 MiB. Decompress it with zstd -d --long=31")
	frame[5] = (20 - 10) << 3
	mustLoad(t, fileOf("narrow.zst", frame))
}

func TestYAMLCutInsideALineSaysSo(t *testing.T) {
	for _, name := range []string{"raw.yaml", "indexed.yaml"} {
		data := fixture(t, name)
		want := mustLoad(t, fileOf(name, data))
		for end := bytes.Index(data, []byte("GUID:")); end < len(data); end++ {
			if data[end-1] == '\n' {
				continue
			}
			got, err := loadAll(fileOf(name, data[:end]))
			if err != nil {
				faulttest.Want(t, err, "cut off")
			} else if outline(got) != outline(want) {
				t.Errorf("%s is misread when cut at byte %d", name, end)
			}
		}
	}
}

func TestAnExtractHasNoFolderInAName(t *testing.T) {
	const name = `call<(lambda at /home/Jane Doe (work)/a.cpp:8:12)>`
	yaml := strings.ReplaceAll(typed["stranger.yaml"], "apple", `"`+name+`"`)
	module := strings.Replace(otherProgram, `!callsite`, `!dbg !DILocation(line: 1, scope: !0), !callsite`, 1) +
		`!0 = distinct !DISubprogram(name: "` + name + `")` + "\n"
	for _, text := range []string{yaml, module} {
		in := mustLoad(t, fileOf("input", []byte(text)))
		nameIn := func(in *Inputs) string {
			if in.Program != nil {
				return in.Program.Calls[0].Source[0].Function
			}
			return in.Symbols[profile.GUID(name)].Name
		}
		got := nameIn(mustLoad(t, extractOf(t, in)))
		if !strings.HasPrefix(got, "call<(lambda at a.cpp:8:12)>") || profile.GUID(got) != profile.GUID(name) || nameIn(in) != name {
			t.Errorf("the extract has %q, and the inputs %q", got, nameIn(in))
		}
	}
}
