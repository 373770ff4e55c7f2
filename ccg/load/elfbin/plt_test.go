package elfbin

import "testing"

func TestEachLinkersStubLeadsToItsSlot(t *testing.T) {
	// The stub is at 0x1000, and each displacement counts from the end of its instruction.
	for name, stub := range map[string]string{
		"plain":           "\xff\x25\xfa\x0f\x00\x00",
		"branch tracking": "\xf3\x0f\x1e\xfa\xf2\xff\x25\xf5\x0f\x00\x00",
		"retpoline":       "\x4c\x8b\x1d\xf9\x0f\x00\x00\xe8\x00\x00\x00\x00",
		"index first":     "\xf3\x0f\x1e\xfa\x41\xbb\x07\x00\x00\x00\xff\x25\xf0\x0f\x00\x00",
	} {
		code := machineCode{stubs: []region{{0x1000, []byte(stub)}}, slots: map[uint64]slot{0x2000: {name: "_Znwm"}}}
		if s, isStub := code.slotOfStub(0x1000); !isStub || s.name != "_Znwm" {
			t.Errorf("%s: got %+v", name, s)
		}
	}
}
