package extract

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"reflect"
	"strings"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/built"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/load/link"
	"ccgview/ccg/profile"
)

// sample uses every field. Its paths start with folder.
func sample(folder string) *Data {
	d := sampleOfVersion2(folder)
	d.Profile.Contexts[0].Run, d.Profile.Contexts[0].Accesses = 2, 9
	d.Program.LLVM, d.Program.OldestLLVM = 23, 19
	d.Outlook.Functions[0].AsStatic = 13
	d.Build.ColdValue, d.Build.HasTCMalloc = 1, true
	d.Program.Functions[0].Copying = ccg.DefinesSymbol
	d.Program.Functions[0].Shared = true
	d.Symbols[99] = profile.Symbol{Name: "run", Copying: ccg.ComputedGoto}
	return d
}

// sampleOfVersion2 is what the fixture of that version stands for. Add new fields to sample, not here.
func sampleOfVersion2(folder string) *Data {
	d := sampleOfVersion1(folder)
	d.Program.Functions[0].BodyLine, d.Program.Functions[1].External = 4, true
	d.Program.Calls[2].Flags = ccg.Shadowed | ccg.Unoptimized
	d.Flags = []string{"-fnew-infallible"}
	d.Outlook = &link.Outlook{
		HasPGO: true,
		Functions: []link.Placed{
			{GUID: 12, Module: 2, FirstUser: 1, Size: 1<<32 - 1, Shared: true, Local: true, Target: 7, KnownIn: []uint32{1, 3}},
		},
	}
	d.QuietNotes = []string{"A quiet note."}
	d.Profile.Instructions = profile.Instructions{{Place: 1 << 63, Callee: 9, Name: "malloc", Flags: ccg.Invoke | ccg.Imported}}
	clone := built.Name{Function: 12, Copy: 1}
	d.Build = &built.Program{
		HasHints: true,
		Clones:   []built.Name{clone},
		Functions: []built.Function{{Names: []built.Name{clone}, Calls: []built.Call{
			{
				Frames: []built.Frame{{Name: clone, Line: 301, Column: 9, FunctionLine: 300}},
				Callee: built.Allocator,
				Flags:  ccg.New,
				Hint:   ccg.ColdHint,
			},
		}}},
	}
	d.Plan = &built.Listed{
		Copies: []ccg.FunctionCopy{{Func: 0, Copy: 1}, {Func: 1, Copy: 1}}, Bodies: []int32{1, 0},
		Decisions: []ccg.Decision{{Call: 1, Copy: 1, Hint: ccg.Cold}, {Call: 2, Copy: 1, Target: 1}},
	}
	return d
}

// sampleOfVersion1 is what the fixture of that version stands for. Add new fields to sample, not here.
func sampleOfVersion1(folder string) *Data {
	return &Data{
		Files: []File{{Name: folder + "app.ll", Format: "LLVM IR", Size: 5 << 30}},
		Notes: []string{"A note.", ""},
		Program: &ccg.Program{
			Origin:   ccg.FromSummaries,
			StackIDs: []uint64{1<<64 - 1, 7},
			Functions: []ccg.Function{
				{Name: "make", Aliases: []string{"create", "né\x00"}, AliasGUIDs: []uint64{5, 6}, File: folder + "app.cpp", Line: 300},
				{GUID: 1 << 63, Dead: true},
			},
			Calls: []ccg.Call{
				{Func: 1, Callee: 0, Alias: 2, Flags: ccg.Tail | ccg.Promoted | ccg.New, Hint: ccg.Cold, Stack: []ccg.Frame{1}},
				{Func: 0, Callee: ccg.NoFunc, Flags: ccg.New, Source: []ccg.Location{
					{Function: "make", File: folder + "app.cpp", Line: 301, Column: 9, FunctionLine: 300}, {Line: 2, Relative: true},
				}},
				{Func: 0, Callee: 1},
			},
			Contexts: []ccg.Context{
				{Alloc: 1, Kind: ccg.Cold, Callers: []ccg.Frame{1, 0}, Sizes: []ccg.Size{{Hash: 1<<64 - 2, Bytes: 1 << 40}}},
				{Alloc: 1, Kind: ccg.NotCold},
			},
		},
		Profile: &profile.Profile{
			Frames: []profile.Frame{{Function: 11, LineOffset: 1, Column: 13}, {Function: 12, Inline: true}},
			Nodes:  []profile.Node{{Frame: 0, Caller: profile.NoNode}, {Frame: 1, Caller: 0}, {Frame: 0, Caller: 0}},
			Contexts: []profile.Context{
				{Stack: 2, Counters: profile.Counters{Count: 3, Bytes: 1<<64 - 1, Lifetime: 200_000, Density: 4}}, {Stack: 1},
			},
		},
		Symbols: profile.Symbols{11: {Name: "main", File: folder + "main.cpp", Line: 1}, 12: {Name: "make"}},
	}
}

func decompress(t testing.TB, compressed []byte) []byte {
	t.Helper()
	r, err := gzip.NewReader(bytes.NewReader(compressed))
	if err != nil {
		t.Fatal(err)
	}
	plain, err := io.ReadAll(r)
	if err != nil {
		t.Fatal(err)
	}
	return plain
}

func encode(t testing.TB, d *Data) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := Write(&out, d); err != nil {
		t.Fatal(err)
	}
	return decompress(t, out.Bytes())
}

func expectData(t *testing.T, data []byte, want *Data) {
	t.Helper()
	if got, err := Read(data); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestKeepsAllButFolders(t *testing.T) {
	for _, folder := range []string{"/home/user/src/", `C:\src\`} {
		d := sample(folder)
		expectData(t, encode(t, d), sample(""))
		if !reflect.DeepEqual(d, sample(folder)) {
			t.Error("writing changed the data")
		}
	}
}

// Each fixture was written by its release, the first without the flag New and without FunctionLine. Never write one again.
func TestOlderVersionsOpenWhole(t *testing.T) {
	for name, want := range map[string]*Data{"version1": sampleOfVersion1(""), "version2": sampleOfVersion2("")} {
		data, err := os.ReadFile("testdata/" + name + ".ccgview")
		if err != nil {
			t.Fatal(err)
		}
		expectData(t, decompress(t, data), want)
		expectData(t, encode(t, want), want)
	}
}

// A field that is added to the program or the profile must be added to the sample, and so to the format.
func TestSampleUsesEveryField(t *testing.T) {
	used := map[string]bool{
		"ccg.Call.Trace":         true, // made anew when a profile is bound
		"ccg.Program.Recursions": true, // likewise
		"ccg.Program.MergedInto": true, // likewise
		"ccg.Program.FileNames":  true, // holds paths
	}
	var visit func(reflect.Value)
	visit = func(v reflect.Value) {
		switch v = reflect.Indirect(v); v.Kind() {
		case reflect.Struct:
			for field, value := range v.Fields() {
				name := v.Type().String() + "." + field.Name
				used[name] = used[name] || !value.IsZero()
				visit(value)
			}
		case reflect.Slice, reflect.Map:
			for _, item := range v.Seq2() {
				visit(item)
			}
		}
	}
	visit(reflect.ValueOf(sample("")))
	for name, isUsed := range used {
		if !isUsed {
			t.Errorf("the sample leaves %s empty", name)
		}
	}
}

func TestBadExtracts(t *testing.T) {
	expectFault := func(data []byte, want string) {
		t.Helper()
		var f *fault.Error
		if _, err := Read(data); !errors.As(err, &f) || !strings.Contains(f.Problem, want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	good := encode(t, sample(""))
	for end := len(magic); end < len(good); end++ {
		expectFault(good[:end], "cut off")
	}
	expectFault(append(good, 0), "more after the end")
	expectFault([]byte(magic+"\x04"), "has version 4")
	expectFault([]byte(magic+"\x01\xff\xff\xff\xff\x0f"), "cut off or damaged")
	expectFault([]byte(magic+"\x01\x01\x05"), "before it is spelled out")
	for want, damage := range map[string]func(*Data){
		"neither a program nor":   func(d *Data) { d.Program, d.Profile = nil, nil },
		"function 0 of the build": func(d *Data) { d.Build.Functions[0].Calls[0].Callee = 1 },
		"the plan names a":        func(d *Data) { d.Plan.Decisions[0].Copy = 2 },
		"unknown origin":          func(d *Data) { d.Program.Origin = 9 },
		"alias without a GUID":    func(d *Data) { d.Program.Functions[0].AliasGUIDs = nil },
		"listed twice":            func(d *Data) { d.Program.StackIDs[0] = 7 },
		"call 0 names a":          func(d *Data) { d.Program.Calls[0].Callee = 2 },
		"a frame that does not ":  func(d *Data) { d.Profile.Nodes[1].Caller = 1 },
	} {
		d := sample("")
		damage(d)
		expectFault(encode(t, d), want)
	}
}

// FuzzRead checks that any data gives a fault, or something that can be written and read again.
func FuzzRead(f *testing.F) {
	f.Add(encode(f, sample("")))
	f.Fuzz(func(t *testing.T, data []byte) {
		d, err := Read(data)
		var problem *fault.Error
		if errors.As(err, &problem) {
			return
		}
		once := encode(t, d)
		if d, err = Read(once); err != nil || !bytes.Equal(encode(t, d), once) {
			t.Fatalf("the extract changes when it is written again; error %v", err)
		}
	})
}
