package elfbin

import (
	"encoding/hex"
	"strings"
	"testing"
)

func bytesOf(t *testing.T, text string) []byte {
	t.Helper()
	data, err := hex.DecodeString(strings.Join(strings.Fields(text), ""))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Each piece of code ends at 0x1010. The encodings are those of Intel's manual.
func TestCallBefore(t *testing.T) {
	local, imported := Target{Address: 0x2000, Name: "local"}, Target{Name: "_Znwm", Imported: true}
	for _, c := range []struct {
		what, code string
		want       Target
	}{
		{"direct", "e8 f00f0000", local},
		{"through the PLT", "e8 f01f0000", imported},
		{"through the PLT, with endbr64", "e8 00200000", imported},
		{"through the GOT", "ff15 f02f0000", imported},
		{"through the GOT, to the binary's own", "ff15 f82f0000", local},
		{"through a global pointer", "ff15 00300000", Target{}},
		{"virtual, after bytes that look direct", "488b45e8 90 ff5010", Target{}},
		{"through a register", "41ffd3", Target{}},
		{"through a retpoline", "e8 00100000", Target{}},
	} {
		code := bytesOf(t, c.code)
		b := &Binary{
			functions: []function{
				{name: "__interceptor_local", start: 0x2000},
				{name: "local", start: 0x2000},
				{name: "__llvm_retpoline_r11", start: 0x2010},
			},
			code: &machineCode{
				text:  []region{{0x1010 - uint64(len(code)), code}},
				stubs: []region{{0x3000, bytesOf(t, "ff25 fa0f0000")}, {0x3010, bytesOf(t, "f30f1efa f2ff25 e50f0000")}},
				slots: map[uint64]slot{0x4000: {name: "_Znwm"}, 0x4008: {address: 0x2000}},
			},
		}
		if got, found := b.CallBefore(0x1010); !found || got != c.want {
			t.Errorf("%s: got %+v, %t", c.what, got, found)
		}
		if got, found := b.CallBefore(0x100f); found {
			t.Errorf("%s: a byte earlier there is %+v", c.what, got)
		}
	}
}

func TestLandingPads(t *testing.T) {
	// A common entry "zPLR", and one for 0x40 bytes at 0x1000 whose table is at 0x6000.
	unwinding := bytesOf(t, `1c000000 00000000 01 7a504c5200 01 78 10 07 9b00000000 1b 1b 00000000000000
		14000000 24000000 d8bfffff 40000000 04 cf0f0000 000000 00000000`)
	// No handler for the first 16 bytes, and one at 0x30 for the next 5.
	table := bytesOf(t, "ff ff 01 08  00 10 00 00  10 05 30 00")
	handlersOf := func(unwinding, table []byte) *Handlers {
		return (&Binary{code: &machineCode{unwinding: region{0x5000, unwinding}, handlers: region{0x6000, table}}}).Handlers()
	}
	for address, want := range map[uint64]uint64{0xfff: 0, 0x100f: 0, 0x1010: 0x1030, 0x1014: 0x1030, 0x1015: 0, 0x1040: 0} {
		if got := handlersOf(unwinding, table).LandingPad(address); got != want {
			t.Errorf("%#x lands at %#x, want %#x", address, got, want)
		}
	}
	for end := range len(unwinding) - 4 {
		if got := handlersOf(unwinding[:end], table[:end%len(table)]).LandingPad(0x1010); got != 0 {
			t.Errorf("cut at %d, it lands at %#x", end, got)
		}
	}
}
