package ir

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"ccgview/ccg/load/fault"
)

// withCall is a module that has the instruction on line 2, and more text from line 5.
func withCall(instruction, more string) string {
	return "define void @f() {\n" + instruction + "\nret void\n}\n" + more
}

func TestBadText(t *testing.T) {
	const alloc = "call void @f(), !callsite !{i64 1}, !memprof "
	for _, c := range []struct{ text, want string }{
		{withCall(`call void @f(), !memprof !{!{!{i64 1}, !"cold"}}`, ""), "line 2: this allocation has !memprof but no !callsite"},
		{withCall(alloc+"!{}", ""), "line 2: an operand in this call's MemProf metadata is not a list of contexts"},
		{withCall(alloc+"!{!1}", "!1 = !{!{i64 1}}"), "line 2: !1 in this call's MemProf metadata is not a stack with"},
		{withCall(alloc+`!{!{!{i64 1}, !"tepid"}}`, ""), `line 2: the allocation type "tepid"`},
		{withCall(alloc+`!{!{!{i64 1}, !"cold", !1}}`, "!1 = !{i64 1}"), "!1 in this call's MemProf metadata is not a hash with a size"},
		{withCall(alloc+`!{!{!7, !"cold"}}`, "!9 = !{!9}"), "line 2: the metadata !7 is needed here but never defined"},
		{withCall("call void @f(), !callsite !1", "!1 = !{i64 1, null}"), "is not a list of stack ids"},
		{withCall("call void @f(), !callsite !1", "!1 = !DILocation(line: 1, column: 2)"), "is not a list of stack ids"},
		{withCall("call void @f(), !callsite !{i64 18446744073709551616}", ""), "line 2: expected a number of at most 64 bits"},
		{withCall("call void @f(), !callsite !{i64 12x4}", ""), "line 2: expected a comma"},
		{withCall("call void @f(), !callsite !4294967296", ""), "line 2: the id 4294967296 is too large"},
		{withCall("ca11 void @f(), !callsite !1", "!1 = !{i64 1}"), "line 2: !callsite is attached to an instruction that is not a call"},
		{withCall("\x00\x00\x00", ""), "line 2: expected LLVM IR"},
		{withCall("tail call void @g()", ""), `line 2: "g" is used but never declared`},
		{withCall("call void @f(ptr null", "declare void @g()"), "line 5: the statement or function before this line is not finished"},
		{withCall("", "declare void @f()"), `line 5: "f" is already defined on line 1`},
		{withCall("", "!1 = !{}\n!2 = !{}\n!1 = !{}"), "line 7: the metadata !1 is defined twice"},
		{withCall("", "warning: something"), `line 5: expected a function, a global or metadata, found "warning: something"`},
		{withCall("", "!1 = !{!\"cold}\n"), "line 5: a string is not closed"},
		{withCall("", "!1 = "+strings.Repeat("!{", 100_000)), "line 5: metadata is nested deeper than the limit"},
		{withCall("tail call void @f(), !dbg !1", "!1 = !DILocation(line: 1, scope: !1, inlinedAt: !1)"), "line 2: this call's debug location is circular"},
		{withCall("tail call void @f(), !dbg !DILocation(scope: !1)", "!1 = !DILexicalBlock(scope: !1)"), "is circular"},
		{"define void @f() {\nret void\n", "line 3: the text ends in the middle of a statement or function"},
	} {
		for _, size := range []int{1, chunkSize} {
			_, err := read(strings.NewReader(c.text), Options{}, size)
			var f *fault.Error
			if !errors.As(err, &f) || !strings.Contains(err.Error(), c.want) || f.Next == "" {
				t.Errorf("%.200q in chunks of %d\ngives %v\nwant  %s", c.text, size, err, c.want)
			}
		}
	}
}

func TestSharedNodesCannotExhaustMemory(t *testing.T) {
	text := withCall(strings.Repeat("call void @f(), !callsite !1, !memprof !2\n", 1000),
		"!1 = !{i64 1}\n!2 = !{"+strings.Repeat("!3, ", 999)+"!3}\n!3 = !{!1, !\"cold\"}")
	if _, err := Read(strings.NewReader(text), Options{}); err == nil || !strings.Contains(err.Error(), "would not fit in memory") {
		t.Errorf("got %v", err)
	}
}

// A module is printed with its metadata last, so every cut loses something that is referred to.
func TestEveryCutIsNoticed(t *testing.T) {
	text := strings.TrimSpace(fixture(t, "debug.ll"))
	for end := strings.Index(text, "define") + 1; end < len(text); end++ {
		if _, err := Read(strings.NewReader(text[:end]), Options{}); err == nil {
			t.Errorf("no error for the text that ends in %q", text[end-20:end])
		}
	}
}

func TestErrorOfTheReaderIsPassedOn(t *testing.T) {
	broken := io.MultiReader(strings.NewReader(fixture(t, "debug.ll")), iotest.ErrReader(io.ErrUnexpectedEOF))
	if _, err := Read(broken, Options{}); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v", err)
	}
}

func TestDeepContext(t *testing.T) {
	var stack strings.Builder
	for id := range 50_000 {
		fmt.Fprintf(&stack, ", i64 %d", id+2)
	}
	p := mustRead(t, withCall(`call void @f(), !callsite !{i64 1}, !memprof !{!{!1, !"cold"}}`, "!1 = !{i64 1"+stack.String()+"}")).Program
	if ids := idsOf(p, p.Contexts[0].Callers); len(ids) != 50_000 || ids[0] != 2 || ids[49_999] != 50_001 {
		t.Errorf("got %d frames", len(ids))
	}
}

// FuzzRead checks that any text gives a fault or a valid program, and the same in chunks of any size.
func FuzzRead(f *testing.F) {
	f.Add(fixture(f, "spellings.ll"), uint8(0))
	f.Add(fixture(f, "debug.ll"), uint8(50))
	f.Add(withCall(`call void @f() #0, !callsite !1, !memprof !{!{!1, !"cold", i64 5}}`, "!1 = !{i64 1}"), uint8(9))
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		whole, err := read(strings.NewReader(text), Options{CallText: true}, len(text)+1)
		chunked, _ := read(strings.NewReader(text), Options{CallText: true}, int(size)+1)
		if !reflect.DeepEqual(whole.Built(), chunked.Built()) {
			t.Fatalf("the chunks change the result; read whole, the error is %v", err)
		}
		var problem *fault.Error
		if err == nil {
			err = whole.Program.Validate()
		}
		if err != nil && !errors.As(err, &problem) {
			t.Fatal(err)
		}
	})
}
