package main

import "testing"

func TestSevenBitText(t *testing.T) {
	for _, test := range []struct{ data, want string }{
		{"", ""},
		{"\xff", "\x7f\x40"},
		{"\xff\xff\xff\xff\xff\xff\xff", "\x7f\x7f\x7f\x7f\x7f\x7f\x7f\x7f"},
		{"\x00", "\u0080\u0080"},
		{"\x1b", "\u008d\x40"}, // 0001101 is a carriage return.
		{"\x79", "\u00bc\x40"}, // 0111100 is "<".
	} {
		if got := sevenBitText([]byte(test.data)); got != test.want {
			t.Errorf("sevenBitText(%q) = %q, want %q", test.data, got, test.want)
		}
	}
}
