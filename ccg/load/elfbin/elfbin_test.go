package elfbin_test

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg/load/elfbin"
	"ccgview/ccg/load/fault/faulttest"
	"ccgview/ccg/profile"
	"ccgview/ccg/profile/profiletest"
)

func open(data []byte) (*elfbin.Binary, error) {
	return elfbin.Open("tiny", bytes.NewReader(data), int64(len(data)))
}

var guids = slices.Collect(maps.Keys(profiletest.TinySymbols()))

func TestSymbols(t *testing.T) {
	for name, want := range map[string]profile.Symbols{
		"tiny.debug":      profiletest.TinySymbols(),
		"histogram.debug": profiletest.TinySymbols(),
		"dwarf64.debug":   profiletest.TinySymbols(),
		"object.debug":    profiletest.TinySymbols(),
		"object64.debug":  profiletest.TinySymbols(),
		"stripped.debug":  {profile.GUID("main"): {Name: "main"}, profile.GUID("_Z4makem"): {Name: "_Z4makem"}},
	} {
		data := profiletest.File(t, name)
		b, err := open(data)
		if err != nil || !elfbin.Sniff(data) {
			t.Fatal(name, err)
		}
		clear(data) // Open keeps nothing that points into the file.
		if got, err := b.Symbols(guids); err != nil || !maps.Equal(got, want) {
			t.Errorf("%s: got %v, %v; want %v", name, got, err, want)
		}
	}
}

func TestBuildIDIsTheOneThatLLVMPrints(t *testing.T) {
	b, err := open(profiletest.File(t, "tiny.debug"))
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Contains(profiletest.File(t, "raw.yaml"), []byte("BuildId: "+b.BuildID+"\n")) {
		t.Errorf("build id %q is not in the profile", b.BuildID)
	}
}

func TestCutShort(t *testing.T) {
	data := profiletest.File(t, "tiny.debug")
	for size := 4; size < len(data); size += 61 {
		_, err := open(data[:size])
		faulttest.Want(t, err, "ends too early")
	}
}

func sectionOf(t *testing.T, data []byte, name string) *elf.Section {
	t.Helper()
	file, err := elf.NewFile(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return file.Section(name)
}

func TestDecompressedSizeIsLimited(t *testing.T) {
	data := profiletest.File(t, "histogram.debug")
	binary.LittleEndian.PutUint64(data[sectionOf(t, data, ".debug_info").Offset+8:], elfbin.MaxSectionBytes+1)
	_, err := open(data)
	faulttest.Want(t, err, "limit of 8 GiB")
}

func TestDamagedDebugInfo(t *testing.T) {
	const firstEntry, unknownAbbreviation, unfinishedNumber = 12, 99, 0x80
	info := sectionOf(t, profiletest.File(t, "tiny.debug"), ".debug_info")
	for at, value := range map[uint64]byte{firstEntry: unknownAbbreviation, info.Size - 1: unfinishedNumber} {
		data := profiletest.File(t, "tiny.debug")
		data[info.Offset+at] = value
		b, err := open(data)
		if err == nil {
			_, err = b.Symbols(guids)
		}
		faulttest.Want(t, err, ".debug_info", "damaged")
	}
}

// A count of billions at any place in a line table's header must not be believed.
func TestDamagedLineTableHeader(t *testing.T) {
	const fixedPart = 30 // of a version 5 header, up to its list of folders
	refused := 0
	for at := range uint64(24) {
		data := profiletest.File(t, "tiny.debug")
		binary.PutUvarint(data[sectionOf(t, data, ".debug_line").Offset+fixedPart+at:], 1<<40)
		b, err := open(data)
		if err == nil {
			_, err = b.Symbols(guids)
		}
		if err != nil && strings.Contains(err.Error(), "more files than it has room for") {
			faulttest.Want(t, err, ".debug_line")
			refused++
		}
	}
	if refused < 2 {
		t.Errorf("%d counts were refused, but there is one of folders and one of files", refused)
	}
}

// The places are those in the line tables and entries that llvm-dwarfdump prints.
func TestLocate(t *testing.T) {
	const makeStart = 0xb2410
	b, err := open(profiletest.File(t, "tiny.debug"))
	if err != nil {
		t.Fatal(err)
	}
	want := map[uint64]string{
		0: "", makeStart - 1: "", makeStart: "_Z4makem:8:0", makeStart + 5: "_Z4grabm:8:0 _Z4makem:9:17",
		makeStart + 6: "_Z4grabm:5:10 _Z4makem:9:17", makeStart + 0x14: "_Z4grabm:5:10 _Z4makem:9:17",
		makeStart + 0x15: "_Z4makem:9:15", makeStart + 0x3d: "", makeStart + 0xbb: "main:24:1", makeStart + 0xbc: "",
	}
	addresses := slices.Sorted(maps.Keys(want))
	places, err := b.Locate(addresses)
	if err != nil {
		t.Fatal(err)
	}
	for i, place := range places {
		var frames []string
		for _, f := range place.Frames {
			frames = append(frames, fmt.Sprintf("%s:%d:%d", f.Function.Name, f.Line, f.Column))
		}
		if got := strings.Join(frames, " "); got != want[addresses[i]] {
			t.Errorf("%#x is at %q, want %q", addresses[i], got, want[addresses[i]])
		}
	}
}

func TestEveryDamagedByteIsSurvived(t *testing.T) {
	for _, name := range []string{"tiny.debug", "dwarf64.debug"} {
		data := profiletest.File(t, name)
		addresses := mainAndAround(data)
		for _, section := range []string{".debug_info", ".debug_abbrev", ".debug_line"} {
			header := sectionOf(t, data, section)
			for at := header.Offset; at < header.Offset+header.Size; at++ {
				for _, value := range []byte{0, 0x7f, 0xff} {
					damaged := bytes.Clone(data)
					damaged[at] = value
					b, err := open(damaged)
					if err == nil {
						_, err = b.Locate(addresses)
					}
					if err != nil {
						faulttest.Want(t, err, "damaged")
					}
				}
			}
		}
	}
}

func FuzzOpen(f *testing.F) {
	for _, name := range []string{"tiny.debug", "histogram.debug", "object.debug"} {
		f.Add(profiletest.File(f, name))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		b, err := open(data)
		if err == nil {
			_, err = b.Symbols(guids)
		}
		if err == nil {
			_, err = b.Locate(mainAndAround(data))
		}
		if err != nil {
			faulttest.Want(t, err)
		}
	})
}

// mainAndAround gives addresses in tiny.cpp's code, which the linker puts together.
func mainAndAround(data []byte) (addresses []uint64) {
	file, err := elf.NewFile(bytes.NewReader(data))
	if err != nil {
		return nil
	}
	symbols, _ := file.Symbols()
	if at := slices.IndexFunc(symbols, func(s elf.Symbol) bool { return s.Name == "main" }); at >= 0 {
		for address := symbols[at].Value - 256; address < symbols[at].Value+256 && len(addresses) < 128; address += 4 {
			addresses = append(addresses, address)
		}
	}
	return addresses
}
