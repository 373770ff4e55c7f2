package main

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestJSONEscapesWhatWouldNotShowAsItself(t *testing.T) {
	const name = "a\u009b31m\u202eb\x7f\x1b\U000e0041 größe<日>"
	var out strings.Builder
	var back string
	if err := printJSON(&out, name); err != nil || out.String() != `"a\u009b31m\u202eb\u007f\u001b\udb40\udc41 größe<日>"`+"\n" {
		t.Errorf("got %s, %v", &out, err)
	}
	if err := json.Unmarshal([]byte(out.String()), &back); err != nil || back != name {
		t.Errorf("it reads back as %q, %v", back, err)
	}
}

func TestJSONIsIndentedAsByTheStandardLibrary(t *testing.T) {
	value := map[string]any{
		"empty": []any{[]int{}, map[string]int{}, ""}, "nested": []any{[]any{1.5, nil}, map[string]bool{"a": true}},
		`a "key": [\`: `{"looks": ["like", "JSON"]}\`,
	}
	want, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := printJSON(&out, value); err != nil || out.String() != string(want)+"\n" {
		t.Errorf("got %s, %v; want %s", &out, err, want)
	}
}
