package elfbin

import (
	"debug/dwarf"
	"slices"
	"testing"
)

// The fixtures use only some of DWARF's encodings. These bytes are written after the standard.

func TestListsOfRanges(t *testing.T) {
	const base = 100
	addresses := []byte{0, 0, 10, 0, 20, 0}
	for _, c := range []struct {
		name    string
		version uint64
		ranges  encoded
		list    []byte
		want    [][2]uint64
	}{
		{"pairs", 4, encoded{2, formSecOffset}, []byte{9, 9, 1, 0, 2, 0, 255, 255, 0, 1, 0, 0, 4, 0, 0, 0, 0, 0}, [][2]uint64{{101, 102}, {256, 260}}},
		{"offsets", 5, encoded{0, formSecOffset}, []byte{4, 1, 0x80, 1, 1, 1, 4, 1, 2, 5, 0, 1, 4, 1, 2, 0}, [][2]uint64{{101, 228}, {21, 22}, {257, 258}}},
		{"indexes", 5, encoded{0, formSecOffset}, []byte{2, 0, 1, 3, 1, 5, 0}, [][2]uint64{{10, 20}, {20, 25}}},
		{"addresses", 5, encoded{1, formRnglistx}, []byte{0, 0, 0, 0, 8, 0, 0, 0, 6, 1, 0, 2, 0, 7, 3, 0, 4, 0}, [][2]uint64{{1, 2}, {3, 7}}},
	} {
		read := func(list []byte) ([][2]uint64, error) {
			l := layout{version: c.version, offsetSize: 4, addressSize: 2}
			r := codeReader{addresses: cursor{data: addresses, layout: l}, lists: cursor{data: list, layout: l}, base: base, addressTable: 2}
			return r.rangesOf(extent{ranges: c.ranges}), r.err()
		}
		if got, err := read(c.list); err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, %v; want %v", c.name, got, err, c.want)
		}
		for end := range c.list {
			if _, err := read(c.list[:end]); err == nil {
				t.Errorf("%s: no error when cut at %d", c.name, end)
			}
		}
	}
}

func TestValuesAreReadAndSkippedWhole(t *testing.T) {
	for _, c := range []struct {
		form form
		data []byte
		want int64
	}{
		{formFlagPresent, nil, 0},
		{formAddrx3, []byte{1, 2, 3}, 0x010203},
		{formRefAddr, []byte{0, 0, 1, 0}, 256},
		{formUdata, []byte{0xb9, 0x64}, 12857},
		{formSdata, []byte{0xff, 0x7e}, -129},
		{formString, []byte("ab\x00"), 0},
		{formBlock2, []byte{0, 1, 9}, 0},
		{formExprloc, []byte{2, 9, 9}, 0},
		{formIndirect, []byte{byte(formData2), 1, 0}, 256},
	} {
		reading := cursor{data: append(c.data, 0xff), layout: layout{bigEndian: true, version: 4, offsetSize: 4, addressSize: 8}}
		skipping := reading
		var a abbreviation
		a.add(field{attr: dwarf.AttrCallLine, form: c.form, size: reading.size(c.form)})
		got := reading.value(&a.fields[0]).value
		skipping.skipEntry(&a)
		if int64(got) != c.want || reading.at != uint64(len(c.data)) || skipping.at != reading.at {
			t.Errorf("form %#x: got %d, and ended at %d and %d", c.form, int64(got), reading.at, skipping.at)
		}
	}
}
