package text

import "testing"

func TestATinyPartHasABar(t *testing.T) {
	if shareBar(1, 1e9) == "" {
		t.Error("a tiny part has no bar")
	}
}

func TestProseWrapsUnderItsPrefix(t *testing.T) {
	p := &printer{terminal: Terminal{Columns: 16}}
	p.prose(plainStyle, "Note: ", "one two three a_name_longer_than_the_line")
	if got, want := p.text.String(), "Note: one two\n      three\n      a_name_longer_than_the_line\n"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestColourLeavesColumnsAligned(t *testing.T) {
	p := &printer{terminal: Terminal{Color: true}}
	p.table("rl", [][]textCell{{{"1", wrongStyle}, {text: "é\x1b"}}, {{text: "100"}, {text: "b"}}})
	if got, want := p.text.String(), "    \x1b[1;31m1\x1b[0m  é\uFFFD\n  100  b\n"; got != want {
		t.Errorf("got %q", got)
	}
}
