package flags

import (
	"strings"
	"testing"
)

func expectOptions(t *testing.T, step Step, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		spell := strings.NewReplacer("NEW", "optimize-existing-hot-cold-new", "AGE", "memprof-ave-lifetime-cold-threshold").Replace
		f, err := Read(spell(text), step)
		if err != nil || strings.Join(f.Options, " ") != spell(want) {
			t.Errorf("%s gives %+v, %v, want %q", text, f, err, want)
		}
	}
}

func TestLinkFlags(t *testing.T) {
	expectOptions(t, Link, map[string]string{
		"-Wl,-mllvm,-NEW":                          "-NEW",
		`"-Wl,-mllvm,-NEW"` + "\r\n":               "-NEW",
		`-Wl,'-mllvm',\-NEW=1`:                     "-NEW",
		"-Wl,--mllvm=--NEW=True":                   "-NEW",
		"-Wl,-plugin-opt=-NEW":                     "-NEW",
		"-Wl,--gc-sections,-plugin-opt,-NEW,-O2":   "-NEW",
		"-Wl,-mllvm -Wl,-NEW":                      "-NEW",
		"-Xlinker -mllvm -Xlinker -NEW":            "-NEW",
		"--mllvm=-NEW -mllvm -inline-threshold=-5": "-NEW -inline-threshold=-5",
		"-Wl,-mllvm,-NEW -Wl,-mllvm,-NEW=0":        "-NEW=false",
		"-Wl,-mllvm,-NEW=0 -Wl,-plugin-opt=-NEW":   "-NEW=false",
		"-mllvm -NEW":                              "",
		"-Wl,-NEW":                                 "",
		"-Wl,-mllvm,-x=/home/y -L/home":            "",
		"-Wl,-mllvm,-AGE=1":                        "",
		"-Wl,--lto-O0 -O2":                         "-O0",
		"-Wl,-mllvm,-cold-new-hint-value=0x10":     "-cold-new-hint-value=16",
		"-Wl,-mllvm,-import-instr-limit=010":       "-import-instr-limit=8",
	})
}

func TestCompileFlags(t *testing.T) {
	expectOptions(t, Compile, map[string]string{
		"-mllvm -AGE=3 -mllvm=--AGE=4":                       "-AGE=4",
		"-Xclang -mllvm -Xclang -AGE=4":                      "-AGE=4",
		"-mllvm -AGE -mllvm 4":                               "-AGE=4",
		"-mllvm -NEW -Wl,-mllvm,-AGE=4 -DKEY=1":              "",
		"-fnew-infallible -fno-new-infallible":               "-fno-new-infallible",
		"-fmemory-profile-use=/home/a -mllvm -opt-disable=x": "-opt-disable=x",
	})
}

func TestWhatDoesNotReachTheLinker(t *testing.T) {
	f, err := Read("@more -mllvm -import-instr-limit=9 -mllvm -supports-hot-cold-new -Wl,-mllvm,-supports-hot-cold-new=1", Link)
	if err != nil || strings.Join(f.ForBackends, " ") != "-import-instr-limit=9" || strings.Join(f.Nested, " ") != "more" {
		t.Errorf("got %+v, %v", f, err)
	}
}

func TestBadFlags(t *testing.T) {
	for text, want := range map[string]string{
		"-O2\n\n'-Wl,\n-x":                          "line 3: a quote is never closed",
		"\n-Wl,-mllvm,-supports-hot-cold-new=yes":   `line 2: the option -supports-hot-cold-new has the value "yes"`,
		"-Wl,-mllvm,-cold-new-hint-value=256":       "from 0 to 255",
		"-Wl,-mllvm,-import-instr-limit,-mllvm,100": "a whole number",
	} {
		if _, err := Read(text, Link); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}
