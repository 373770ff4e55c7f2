package draw

import (
	"strings"
	"testing"
)

func TestCaptionIsWrappedText(t *testing.T) {
	const dot = "digraph {\n}\n"
	long := strings.Repeat("x", 78)
	got := Captioned(dot, []string{"in f<int>", "", long + " y zz"})
	if want := "digraph {\n  label=<<br/>in f&lt;int&gt;<br/>" + long + " y<br/>zz>\n}\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := Captioned(dot, []string{""}); got != dot {
		t.Errorf("with nothing to say, got %q", got)
	}
}
