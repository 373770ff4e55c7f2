package llvm_test

import (
	"bytes"
	"embed"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/ccgtest"
	"ccgview/ccg/load/bitcode"
	"ccgview/ccg/load/ir"
	"ccgview/ccg/load/link"
	"ccgview/ccg/load/summary"
	"ccgview/ccg/report/llvm"
)

//go:embed testdata
var llvmFixtures embed.FS

func llvmFixture(t *testing.T, name string) []byte {
	t.Helper()
	data, err := llvmFixtures.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func llvmText(t *testing.T, program *ccg.Program, lines llvm.Lines) string {
	t.Helper()
	options := ccg.DefaultOptions()
	options.CloningColdThreshold = 80
	result, err := ccg.Run(program, options, ccg.Observer{})
	var text strings.Builder
	if err == nil {
		err = llvm.Write(&text, result, lines)
	}
	if err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func wantLLVMText(t *testing.T, got, want string) {
	t.Helper()
	unstable := regexp.MustCompile(`0x[0-9a-f]*| [#!]\d+`)
	if got, want = unstable.ReplaceAllString(got, ""), unstable.ReplaceAllString(want, ""); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestLLVMLinesOfModuleAreThoseOfOpt(t *testing.T) {
	module, err := ir.Read(bytes.NewReader(llvmFixture(t, "app.ll")), ir.Options{CallText: true})
	if err != nil {
		t.Fatal(err)
	}
	got := llvmText(t, module.Program, llvm.Lines{Remarks: true, HintedSizes: true, Dump: true, CallText: module.CallText})
	wantLLVMText(t, got, string(llvmFixture(t, "module.txt")))
}

func TestLLVMLinesOfObjectAreThoseOfTheLinker(t *testing.T) {
	object := llvmFixture(t, "app.bc")
	module, err := bitcode.Read(bytes.NewReader(object), int64(len(object)))
	if err != nil {
		t.Fatal(err)
	}
	linked, err := link.Link([]*summary.Module{module}, link.Options{})
	if err != nil {
		t.Fatal(err)
	}
	got := llvmText(t, linked.Program, llvm.Lines{Remarks: true, HintedSizes: true, Dump: true})
	wantLLVMText(t, got, string(llvmFixture(t, "thinlto.txt")))
}

func wantBackendRemarks(t *testing.T, program *ccg.Program, want ...string) {
	t.Helper()
	program.Origin = ccg.FromSummaries
	text := regexp.MustCompile(`(?m)^\S+ `).ReplaceAllString(llvmText(t, program, llvm.Lines{Remarks: true}), "")
	got := strings.Split(text, "\n")
	for _, line := range want {
		if !slices.Contains(got, line) {
			t.Errorf("%q is not in\n%s", line, text)
		}
	}
}

func TestLLVMPromotesAllTargetsOfACall(t *testing.T) {
	program := ccgtest.Parse(`
		main calls f at a
		main calls g at a
		other calls f at b
		f allocates at n
		  cold 1 via a
		  notcold 1 via b`)
	program.Calls[0].Flags, program.Calls[1].Flags = ccg.Promoted, ccg.Promoted
	wantBackendRemarks(t, program,
		"call in clone main promoted and assigned to call function clone f.memprof.1",
		"call in clone main promoted and assigned to call function clone g")
}

// The copies of f redirect different calls, each to a first clone, which LLVM 22 takes for the same thing.
func TestLLVMFoldsClonesWithOneFingerprint(t *testing.T) {
	wantBackendRemarks(t, ccgtest.Parse(`
		main calls f at a
		main calls f at b
		f calls p at c
		f calls q at d
		p allocates at n
		  cold 1 via c a
		  notcold 1 via c b
		q allocates at m
		  notcold 1 via d a
		  cold 1 via d b`),
		"created clone alias f.memprof.1", "created clone p.memprof.1", "created clone q.memprof.1")
}

func TestLLVMLinesKeepNamesWholeAndHarmless(t *testing.T) {
	program := ccgtest.Parse(`
		main calls f at a
		main calls f at b
		f allocates at n
		  cold 1 via a
		  notcold 1 via b`)
	long := strings.Repeat("é", 20000)
	for i := range program.Functions {
		program.Functions[i].Name += long + "\x1b[2J\r\nremark: forged"
		program.Functions[i].File = "a\x07.c"
	}
	for _, program.Origin = range []ccg.Origin{ccg.FromModule, ccg.FromSummaries} {
		text := llvmText(t, program, llvm.Lines{Remarks: true, Dump: true})
		if strings.ContainsAny(text, "\x1b\r\x07") || strings.Contains(text, "\nremark: forged") || !strings.Contains(text, "clone f"+long) {
			t.Errorf("origin %d: a name was cut, or reached the output with its controls", program.Origin)
		}
	}
}
