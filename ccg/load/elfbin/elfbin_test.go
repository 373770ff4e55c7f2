package elfbin_test

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"maps"
	"slices"
	"testing"

	"ccgview/ccg/load/elfbin"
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
		profiletest.WantFault(t, err, "ends too early")
	}
}

func debugInfoOffset(t *testing.T, data []byte) uint64 {
	t.Helper()
	file, err := elf.NewFile(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return file.Section(".debug_info").Offset
}

func TestDecompressedSizeIsLimited(t *testing.T) {
	data := profiletest.File(t, "histogram.debug")
	binary.LittleEndian.PutUint64(data[debugInfoOffset(t, data)+8:], elfbin.MaxSectionBytes+1)
	_, err := open(data)
	profiletest.WantFault(t, err, "limit of 8 GiB")
}

func TestDamagedDebugInfo(t *testing.T) {
	const firstEntry = 12
	data := profiletest.File(t, "tiny.debug")
	data[debugInfoOffset(t, data)+firstEntry] = 99
	b, err := open(data)
	if err == nil {
		_, err = b.Symbols(guids)
	}
	profiletest.WantFault(t, err, ".debug_info", "damaged")
}

func FuzzOpen(f *testing.F) {
	for _, name := range []string{"tiny.debug", "histogram.debug"} {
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
			profiletest.WantFault(t, err)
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
