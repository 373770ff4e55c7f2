package html

import (
	"strings"
	"testing"
)

func TestAHoleWithoutAValueIsAnError(t *testing.T) {
	var w htmlWriter
	if got := w.fill("paragraph", holes{"text": "<a>"}); got != "<p>&lt;a&gt;</p>" || w.err != nil {
		t.Fatalf("got %q and %v", got, w.err)
	}
	w.fill("paragraph", holes{"txet": "a"})
	if w.err == nil || !strings.Contains(w.err.Error(), `no value for "text"`) {
		t.Errorf("got %v", w.err)
	}
}

func TestAFlagInASentenceStaysWhole(t *testing.T) {
	var w htmlWriter
	const want = `<p>Add <span class="flag">-fnew-infallible</span> to not-cold &lt;code&gt;</p>`
	if got := w.fill("paragraph", holes{"text": "Add -fnew-infallible to not-cold <code>"}); got != want {
		t.Errorf("got %s", got)
	}
}
