package flags

import "testing"

func TestAConfigurationServesBothSteps(t *testing.T) {
	file, err := ReadConfig(`# It's a comment, with -mllvm -memprof-matching-cold-threshold=50
-fmemory-profile-use=<CFGDIR>/tuned.memprofdata -mllvm -memprof-ave-lifetime-cold-threshold=3
-Xthinlto-distributor=--best-plan $-Wl,-mllvm,-import-instr-limit=7
$-Wl,-mllvm,-cold-new-hint-value=0
-mllvm -optimize-existing-hot-cold-new
`)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]any{
		"memprof-ave-lifetime-cold-threshold": 3.0, "best-plan": true, "import-instr-limit": 7.0, "cold-new-hint-value": 0.0,
		"memprof-matching-cold-threshold": nil, "optimize-existing-hot-cold-new": nil,
	} {
		if got := Value(file.Options, name); got != want {
			t.Errorf("%s is %v, want %v", name, got, want)
		}
	}
}

func TestTheConfigurationOfAProfiledBuildHasNoOptions(t *testing.T) {
	if file, err := ReadConfig("-fmemory-profile=<CFGDIR> -O2\n"); err != nil || len(file.Options) > 0 {
		t.Errorf("got %v, %v", file, err)
	}
}

func TestARecordedCommandLineHasTheLinksOptionsToo(t *testing.T) {
	options := ReadRecorded(
		`clang -fmemory-profile-use=/my\ build/p -mllvm -import-instr-limit=7 -Xthinlto-distributor=--max-clones=9 -c a.cpp`,
	)
	if Value(options, "import-instr-limit") != 7.0 || Value(options, "max-clones") != 9.0 {
		t.Errorf("got %q", options)
	}
}
