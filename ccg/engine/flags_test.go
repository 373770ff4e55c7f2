package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg/engine"
	"ccgview/ccg/load"
	"ccgview/ccg/view"
)

func withFlagFiles(compile, link string) (*engine.Engine, error) {
	files := exampleFiles(shopProfile, shopNames)
	for name, text := range map[string]string{load.CompileFlags: compile, load.LinkFlags: link} {
		files = append(files, load.File{Name: name, Size: int64(len(text)), Data: strings.NewReader(text)})
	}
	e := engine.New(nil)
	_, err := e.Load(files, true)
	return e, err
}

func TestFilesOfFlagsSetEveryOptionOfLLVM(t *testing.T) {
	own := []string{
		"verify",
		"prefer-code",
		"inline-at-link",
		"best-plan",
		"max-clones",
		"as-compiled",
		view.AccessBudgetOption,
		view.LiveOption,
	}
	var compile, link string
	want := view.Options{"inline-at-link": true}
	for _, setting := range engine.Settings() {
		var value any = 7.0
		if setting.Type == view.Bool {
			value = setting.Default == false
		}
		option := strings.Replace(fmt.Sprintf("-memprof-%s=%v", setting.Name, value), "-memprof-optimize", "-optimize", 1)
		switch {
		case slices.Contains(own, setting.Name):
			continue
		case setting.ProfileOnly:
			compile += " -mllvm " + option
		default:
			link += " '-Wl,--mllvm=" + option + "'"
		}
		want[setting.Name] = value
	}
	e := must(withFlagFiles(compile, link+" -Wl,-plugin-opt=-inline-threshold=1000"))
	want[view.LifetimeOption] = 3.0
	overview := must(e.Analyse(engine.AnalyseRequest{Options: view.Options{view.LifetimeOption: 3.0}}))
	for name, value := range want {
		if overview.Options[name] != value {
			t.Errorf("%s is %v, want %v", name, overview.Options[name], value)
		}
	}
	if notes := fmt.Sprint(must(latest(e).Summary(0))); strings.Contains(notes, "Not used") {
		t.Errorf("the flags are said to be unused: %s", notes)
	}
}

func TestALinkWithoutHintsIsNotPredicted(t *testing.T) {
	if _, err := withFlagFiles("", "-Wl,-mllvm,-optimize-hot-cold-new=0"); err == nil || !strings.Contains(err.Error(), "nothing to predict") {
		t.Errorf("got %v", err)
	}
}
