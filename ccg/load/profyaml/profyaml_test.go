package profyaml_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg/load/fault/faulttest"
	"ccgview/ccg/load/profyaml"
	"ccgview/ccg/profile"
	"ccgview/ccg/profile/profiletest"
)

func TestDumps(t *testing.T) {
	for name, symbols := range map[string]int{"raw.yaml": 4, "indexed.yaml": 0} {
		data := profiletest.File(t, name)
		p, names, err := profyaml.Read(bytes.NewReader(data))
		if err != nil || len(names) != symbols || !profyaml.Sniff(data) {
			t.Fatalf("%s: names %v, error %v", name, names, err)
		}
		profiletest.Want(t, p, profiletest.TinySymbols(), profiletest.Tiny)
	}
}

// A dump repeats itself, so a cut may lose nothing. It must never change the result.
func TestDumpCutAnywhere(t *testing.T) {
	kinds := func(p *profile.Profile) []any {
		model := p.Spliced().Model(nil)
		thresholds := profile.DefaultThresholds()
		thresholds.AveLifetimeColdThreshold = 0
		return []any{model.Len(), model.Measure(0), model.Measure(model.Len() - 1), len(model.Match(thresholds, false).Program.Contexts)}
	}
	for _, name := range []string{"raw.yaml", "indexed.yaml"} {
		data := profiletest.File(t, name)
		whole, _, _ := profyaml.Read(bytes.NewReader(data))
		for size := range data {
			if p, _, err := profyaml.Read(bytes.NewReader(data[:size])); err != nil {
				faulttest.Want(t, err)
			} else if !slices.Equal(kinds(p), kinds(whole)) {
				t.Fatalf("%s, cut at byte %d, reads as %v", name, size, kinds(p))
			}
		}
	}
}

const typed = `HeapProfileRecords:
  - GUID: make
    AllocSites:
      - Callstack:
          - { Function: make, LineOffset: 1, Column: 2, IsInlineFrame: true }
          - { Function: main, LineOffset: 3, Column: 4, IsInlineFrame: false }
        MemInfoBlock:
          AllocCount: 2
          TotalSize: 64
          TotalLifetime: 5000
          TotalLifetimeAccessDensity: 0
    CallSites: []
`

var forms = map[string]string{
	"plain":           typed,
	"Windows, untidy": strings.ReplaceAll(typed, "\n", " \t\r\n\r\n"),
	"commented":       "%YAML 1.2\n--- # mine\n" + strings.ReplaceAll(typed, "\n", " # a note: [\n # more\n") + "...\n",
	"all indented":    "   " + strings.ReplaceAll(typed, "\n", "\n   "),
	"pasted":          "```yaml\n" + strings.ReplaceAll(typed, ": ", ":\u00a0") + "```\n",
	"tabs":            strings.ReplaceAll(typed, "  ", "\t\t"),
	"two documents":   "---\n" + typed + "...\n---\n" + typed,
	"data accesses": "DataAccessProfiles:\n  SampledRecords:\n  - Symbol: x\n  KnownColdSymbols: [a,\n    b]\n" +
		typed + "DataAccessProfiles: {a: [{b: ']'}]}",
	"quotes and bases": strings.NewReplacer(
		"make",
		`"m\x61ke"`,
		"main",
		"'main'",
		"64",
		"0x40",
		"Column",
		`"Column" `,
		"true",
		"Yes",
	).Replace(
		typed,
	),
	"block, other order": `HeapProfileRecords:
- CallSites:
  - Frames:
    - {Function: main, LineOffset: 3, Column: 4, IsInlineFrame: false}
    CalleeGuids: [ 0x10, other ]
  AllocSites: ~
  GUID: main
-
     AllocSites:
     -    MemInfoBlock: {TotalSize: 64, AllocCount: 2, MinSize: 32,
             TotalLifetime: 5000, }
          Callstack:
           - IsInlineFrame: true
             Column: 2
             LineOffset:
               1
             Function: make
           -
             {Function: 0xDB956436E78DD5FA, LineOffset: 3, Column: 4}
     CallSites:
`,
	"JSON": `{"HeapProfileRecords":[{"GUID":"make","AllocSites":[{"Callstack":[{"Function":"make","LineOffset":1,"Column":2,"IsInlineFrame":true},
{"Function":"main","LineOffset":3,"Column":4,"IsInlineFrame":false}],"MemInfoBlock":{"AllocCount":2,"TotalSize":64,"TotalLifetime":5000}}]}]}`,
	"raw form": `MemprofProfile:
  Records:
  - FunctionGUID: make
    AllocSites:
    - Callstack: [{Function: 1, SymbolName: make, LineOffset: 1, Column: 2, Inline: 1}, {Function: main, LineOffset: 3, Column: 4, Inline: 0}]
      MemInfoBlock: {AllocCount: 2, TotalSize: 64, TotalLifetime: 5000}
`,
}

func TestTypedForms(t *testing.T) {
	for form, text := range forms {
		t.Run(form, func(t *testing.T) {
			p, names, err := profyaml.Read(strings.NewReader(text))
			if err != nil || !profyaml.Sniff([]byte(text)) {
				t.Fatal(err)
			}
			profiletest.Want(t, p, names, []string{"make:1:2* main:3:4 = 2 allocations, 64 bytes, cold"})
		})
	}
}

func TestTypingMistakes(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"TotalLifetime:", "TotalLifeTime:", `line 10: unknown key "TotalLifeTime"`},
		{"5000", "5,000", `line 10: "5,000" is not a number`},
		{"5000", "-1", "line 10"},
		{"5000", "", "line 10: a value is missing"},
		{"LineOffset: 1", "LineOffset: 4294967296", "line 5"},
		{"LineOffset: 1,", "", "line 5: this frame lacks"},
		{"LineOffset: 1,", "LineOffset: 1", "line 5"},
		{"LineOffset: 1", "LineOffset:1", "line 5: expected a key, a colon and a space"},
		{"true }", "true", "line 6: expected a comma or }"},
		{"true", "maybe", "neither true nor false"},
		{"main", "0xZ", "neither a name nor a GUID"},
		{"main", `"main`, "line 6: a quote is not closed"},
		{"main", "*main", "aliases"},
		{"- { Function: main", "{ Function: main", "line 6"},
		{"  TotalSize", "   TotalSize", "line 9: this line's indentation"},
		{"  TotalSize", "TotalSize", "line 9: unknown key"},
		{"AllocCount: 2", "", "line 4: this allocation lacks"},
		{"TotalSize: 64", "AllocCount: 3", `line 9: the key "AllocCount" is repeated`},
		{"    CallSites: []", "        Callstack: []", `line 12: the key "Callstack" is repeated`},
		{"[]", "[", "the profile ends where"},
		{typed, "HeapProfileRecords: []", "no allocations"},
	} {
		_, _, err := profyaml.Read(strings.NewReader(strings.Replace(typed, c.old, c.new, 1)))
		faulttest.Want(t, err, c.want)
	}
}

func TestDepth(t *testing.T) {
	const frame = "          - { Function: main, LineOffset: 3, Column: 4, IsInlineFrame: false }\n"
	p, _, err := profyaml.Read(strings.NewReader(strings.Replace(typed, frame, strings.Repeat(frame, 50_000), 1)))
	if err != nil || len(p.Nodes) != 50_001 {
		t.Fatal(err)
	}
	_, _, err = profyaml.Read(strings.NewReader("DataAccessProfiles: " + strings.Repeat("[", 100_000)))
	faulttest.Want(t, err, "closing bracket")
}

func FuzzRead(f *testing.F) {
	f.Add(profiletest.File(f, "raw.yaml"))
	for _, text := range forms {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		p, _, err := profyaml.Read(bytes.NewReader(data))
		profiletest.WantUsable(t, p, err)
	})
}
